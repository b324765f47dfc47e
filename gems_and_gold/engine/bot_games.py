"""One game between bots, and what to say when a bot goes wrong."""

import random
import reprlib
from collections.abc import Callable, Mapping
from itertools import count
from types import ModuleType
from typing import Any

from gems_and_gold.common.checks import impossible

from .chance import seeded_move
from .game import Game
from .search import Bot
from .state import IllegalMove, State, checked

NewGame = Callable[..., Game[Any]]


class BotError(RuntimeError):
    """A bot raised an exception or played an illegal move.

    `bot` is its name, and `game` is the game so far, with that bot to move.
    """

    def __init__(self, message: str, bot: str, game: Game[Any]) -> None:
        super().__init__(message)
        self.bot, self.game = bot, game

    def __reduce__(self) -> tuple[Any, ...]:
        return BotError, (str(self), self.bot, self.game)


def play_game(
    game: ModuleType, bots: Mapping[str, Bot], *, rules: Any = None, seed: int = 0
) -> Game[Any]:
    """A finished game of `kolliergame` or `goldgame`, with the named bots seated in order."""
    start = check_entries(game, bots)(list(bots), rules=rules, seed=seed)
    return _continued(start, play_out(start, bots)[0])


def check_entries(game: object, bots: object) -> NewGame:
    """The game's `new_game`, if these are a game and some named bots."""
    if not isinstance(game, ModuleType) or not hasattr(game, "new_game"):
        raise impossible("The game", game, "the module kolliergame or goldgame")
    if not isinstance(bots, Mapping):
        raise impossible("bots", bots, 'a dict of names and bots, like {"mine": my_bot, ...}')
    for name, bot in bots.items():
        if not callable(bot):
            raise impossible(f"The bot {name!r}", bot, "a function of (view, rng)")
    new_game: NewGame = game.new_game
    return new_game


def play_out(game: Game[Any], bots: Mapping[str, Bot]) -> tuple[list[str], State[Any]]:
    """The bots' decisions and the last position. A tournament needs no position on the way, so
    this moves the pieces of one table, and leaves `game` at its start unless a bot fails.
    """
    kind, table = type(game.state), game.state._draft.copy()
    state, seed, draws, seated = kind(table), game.seed, count(len(game.moves)), [*bots.values()]
    rngs = [random.Random(f"bot {seat} of {seed}") for seat in range(len(bots))]
    decisions: list[str] = []
    while table.phase != "over":
        if (seat := table.to_move) is None:
            state._apply(table, seeded_move(state, seed, next(draws)))
            continue
        view = state._view(seat, moves := state._decisions())
        try:
            move = seated[seat](view, rngs[seat])
        except Exception as error:
            why = f"{type(error).__name__}: {error}"
            raise _failure(_continued(game, decisions), "raised an error", why) from error
        try:
            is_exact = type(move) is str and move in moves
            decisions.append(move if is_exact else checked(kind(table), move, game.players))
        except IllegalMove as error:
            advice = " Is a return statement missing?" if move is None else ""
            what = f"played the illegal move {reprlib.repr(move)}"
            raise _failure(_continued(game, decisions), what, f"{error}{advice}") from None
        state._apply(table, decisions[-1])
    return decisions, state


def _continued(game: Game[Any], decisions: list[str]) -> Game[Any]:
    for move in decisions:
        game.play(move)
    return game


def _failure(game: Game[Any], what: str, why: str) -> BotError:
    seat = game.state.to_move
    message = (
        f"The bot {game.players[seat]!r}, in seat {seat}, {what} at move {len(game.moves) + 1} of "
        f"the game with seed {game.seed}. {why}\n"
        "The game so far is this error's .game, which a stepper can show."
    )
    return BotError(message, game.players[seat], game)
