"""Many games between bots, on one core, on several, or on a cluster."""

import pickle
import warnings
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from .bot_games import BotError, NewGame, check_entries, play_out
from .house_rules import flag, whole
from .search import Bot

if TYPE_CHECKING:
    import pandas as pd

_MOST_GAMES = 10**9
_COLUMNS = ("game", "seat", "bot", "score", "win", "deal")
Rows = list[tuple[int, int, str, int, float, int]]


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
    import pandas as pd
    from tqdm.auto import tqdm

    new_game = check_entries(game, bots)
    new_game(list(bots), rules=rules, seed=0)  # refuses bad names, rules or numbers of players
    rotations = len(bots) if flag("rotate", rotate) else 1
    games = whole("games", games, 1, _MOST_GAMES)
    games += -games % rotations
    first_deal = whole("seed", seed, -(10**10), 10**10) * _MOST_GAMES  # no two seeds share a deal
    if workers != -1:
        whole("workers, unless it is -1 for all cores,", workers, 1, 100_000)
    schedule = _Schedule(new_game, dict(bots), rules, first_deal, rotations)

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
    return pd.DataFrame(rows, columns=_COLUMNS)


class _Schedule(NamedTuple):
    """A game's number alone decides its deal and its seating, whichever worker plays it."""

    new_game: NewGame
    bots: dict[str, Bot]
    rules: Any
    first_deal: int
    rotations: int

    def play(self, number: int) -> Rows:
        deal, shift = divmod(number, self.rotations)
        entries = list(self.bots.items())
        seated = dict(entries[-shift:] + entries[:-shift])
        game = play_out(self.new_game, seated, self.rules, self.first_deal + deal)
        winners = game.state.winners()
        return [
            (number, seat, name, score, (seat in winners) / len(winners), game.seed)
            for seat, (name, score) in enumerate(zip(seated, game.state.scores(), strict=True))
        ]


def _attempt(schedule: _Schedule, number: int) -> Rows | BotError:
    """A failure is returned, so that the one reported is the first in order, not in time."""
    try:
        return schedule.play(number)
    except BotError as error:
        return error


@contextmanager
def _results(schedule: _Schedule, games: int, workers: int) -> Iterator[Iterator[Rows | BotError]]:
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
