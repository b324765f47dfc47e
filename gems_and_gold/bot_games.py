"""One game between bots, and what to say when a bot goes wrong."""

import random
import reprlib
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from .game import Game
from .house_rules import impossible
from .search import Bot
from .state import IllegalMove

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
    return play_out(check_entries(game, bots), bots, rules, seed)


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


def play_out(new_game: NewGame, bots: Mapping[str, Bot], rules: Any, seed: int) -> Game[Any]:
    game = new_game(list(bots), rules=rules, seed=seed)
    rngs = [random.Random(f"bot {seat} of {game.seed}") for seat in range(len(bots))]
    while (seat := game.state.to_move) is not None:
        try:
            move = bots[game.players[seat]](game.state.view(seat), rngs[seat])
        except Exception as error:
            raise _failure(game, "raised an error", f"{type(error).__name__}: {error}") from error
        try:
            game.play(move)
        except IllegalMove as error:
            advice = " Is a return statement missing?" if move is None else ""
            what = f"played the illegal move {reprlib.repr(move)}"
            raise _failure(game, what, f"{error}{advice}") from None
    return game


def _failure(game: Game[Any], what: str, why: str) -> BotError:
    seat = game.state.to_move
    message = (
        f"The bot {game.players[seat]!r}, in seat {seat}, {what} at move {len(game.moves) + 1} of "
        f"the game with seed {game.seed}. {why}\n"
        "The game so far is this error's .game, which a stepper can show."
    )
    return BotError(message, game.players[seat], game)
