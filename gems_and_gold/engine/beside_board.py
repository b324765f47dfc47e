"""A game beside a real board, whose cards and cases are drawn by people."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gems_and_gold.common.checks import impossible

from .game import NAMES, Game, seated
from .state import S, checked


class EnteredGame(Game[S]):
    """A game that waits at each chance move, until somebody plays what was really drawn.

    Make one with a game's `beside_board`. `undo` takes back draws as well as decisions.
    """

    _shown: frozenset[int] = frozenset()  # the seats whose secrets were entered

    @property
    def guessed(self) -> tuple[int, ...]:
        """The seats whose secrets are partly made up. A result that rests on them is a guess."""
        return ()

    def entries(self) -> tuple[str, ...]:
        """Every move that may be played now."""
        return self.state.legal_moves()

    def state_for(self, move: str) -> S:
        """The present position, with secrets that allow `move`, which is one of `entries()`."""
        checked(self.state, move, self.players)
        return self.state

    def _beside_board(self) -> dict[str, list[int]]:
        return {"shown": sorted(self._shown)}

    def _play_chance_moves(self) -> None:
        pass

    def _undoable(self) -> list[int]:
        return list(range(len(self._moves)))


def has_stand_ins(game: Game[Any]) -> bool:
    """Whether some of the game's secrets are made up, and so must not be shown even at its end."""
    return isinstance(game, EnteredGame) and bool(game.guessed)


def first_position(
    new_state: Callable[..., S], players: int | Sequence[str], rules: object, start: S | None
) -> tuple[S, Sequence[str]]:
    """The position and the names for `beside_board`. A `start` knows its own rules and seats."""
    if start is None:
        return seated(partial(new_state, rules=rules), players)
    if not isinstance(start, type(new_state())):
        raise impossible("start", start, "a State of this game")
    if rules not in (None, start.rules):
        raise ValueError("start has rules of its own, which differ from these. Give only one.")
    return start, NAMES[: start.players] if isinstance(players, int) else players
