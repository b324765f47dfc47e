"""Many games between bots, on one core, on several, or on a cluster."""

import pickle
import warnings
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gems_and_gold.common.checks import flag, whole

from .bot_games import BotError, NewGame, check_entries, play_out
from .search import Bot
from .state import seat_names

if TYPE_CHECKING:
    import pandas as pd

_MOST_GAMES = 10**9
COLUMNS = ("game", "seat", "bot", "score", "win", "deal")
Rows = list[tuple[object, ...]]


def tournament(
    game: ModuleType,
    bots: Mapping[str, Bot],
    *,
    games: int = 1200,
    rules: Any = None,
    seed: int = 0,
    workers: int = 1,
    rotate: bool = True,
    progress: bool = True,
) -> "pd.DataFrame":
    """Seat one bot for each entry, and play each deal in every rotation of the seats.

    `games` is rounded up to whole deals. With `rotate=False`, the bots keep their seats and every
    game is a new deal. `workers=-1` uses every core, and the result does not depend on it.

    There is one row for each game and seat: `game`, `seat`, `bot`, `score`, `win` (a shared win is
    split) and `deal`, which is that game's seed. Raises `BotError`.
    """
    new_game = check_entries(game, bots)
    try:
        new_game(seat_names(len(bots), None), seed=0)  # only their number can be wrong here
    except ValueError as error:
        raise ValueError(f"{error} league() takes any number of bots above one.") from None
    new_game(list(bots), rules=rules, seed=0)  # refuses bad names or rules
    rotations = len(bots) if flag("rotate", rotate) else 1
    schedule = _Rotation(new_game, dict(bots), rules, first_deal(seed), rotations)
    return play_all(schedule, COLUMNS, games, workers, progress)


class Schedule(Protocol):
    """A game's number alone decides its deal and its seating, whichever worker plays it."""

    @property
    def bots(self) -> Mapping[str, Bot]: ...

    @property
    def games_per_deal(self) -> int: ...

    def play(self, number: int) -> Rows: ...


def first_deal(seed: int) -> int:
    """No two seeds share a deal."""
    return whole("seed", seed, least=-(10**10), most=10**10) * _MOST_GAMES


def play_all(
    schedule: Schedule, columns: Sequence[str], games: int, workers: int, progress: bool
) -> "pd.DataFrame":
    """The rows of at least `games` games, in whole deals."""
    import pandas as pd
    from tqdm.auto import tqdm

    games = whole("games", games, least=1, most=_MOST_GAMES)
    games += -games % schedule.games_per_deal
    if workers != -1:
        whole("workers, unless it is -1 for all cores,", workers, least=1, most=100_000)

    rows: Rows = []
    with (
        _results(schedule, games, workers) as results,
        tqdm(total=games, unit="game", leave=False, disable=not flag("progress", progress)) as bar,
    ):
        for number, result in enumerate(results):
            if isinstance(result, BotError):
                if result.__traceback__ is None:  # it came from a worker: fail here, with one
                    schedule.play(number)
                raise result
            rows += result
            bar.update()
    return pd.DataFrame(rows, columns=list(columns))


class _Rotation(NamedTuple):
    new_game: NewGame
    bots: dict[str, Bot]
    rules: Any
    first_deal: int
    games_per_deal: int

    def play(self, number: int) -> Rows:
        deal, shift = divmod(number, self.games_per_deal)
        entries = list(self.bots.items())
        seated = dict(entries[-shift:] + entries[:-shift])
        game = self.new_game(list(seated), rules=self.rules, seed=self.first_deal + deal)
        _, end = play_out(game, seated)
        winners = end.winners()
        return [
            (number, seat, name, score, (seat in winners) / len(winners), game.seed)
            for seat, (name, score) in enumerate(zip(seated, end.scores(), strict=True))
        ]


def _attempt(schedule: Schedule, number: int) -> Rows | BotError:
    """A failure is returned, so that the one reported is the first in order, not in time."""
    try:
        return schedule.play(number)
    except BotError as error:
        return error


@contextmanager
def _results(schedule: Schedule, games: int, workers: int) -> Iterator[Iterator[Rows | BotError]]:
    """Each game's result, in order. Leaving the block early, for any reason, stops the workers."""
    import joblib

    if joblib.effective_n_jobs(workers) != 1:
        for name, bot in schedule.bots.items():
            _check_can_travel(name, bot)
    results: Generator[Rows | BotError] = joblib.Parallel(workers, return_as="generator")(
        joblib.delayed(_attempt)(schedule, number) for number in range(games)
    )
    try:
        yield results
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib would warn of the unplayed games
            results.close()


def _check_can_travel(name: str, bot: Bot) -> None:
    import joblib

    try:
        pickle.loads(pickle.dumps(joblib.wrap_non_picklable_objects(bot)))
    except Exception as error:
        raise ValueError(
            f"The bot {name!r} cannot be sent to another process ({error}). Does it refer to a "
            "widget, a lock or an open file? Remove that, or use workers=1."
        ) from None
