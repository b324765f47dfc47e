"""One sitting of a game: the names, the seed and every move so far."""

import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic

from . import files, saves
from .chance import seeded_move
from .events import Event
from .house_rules import impossible, whole
from .state import S, check_seat, checked

if TYPE_CHECKING:
    import pandas as pd

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eli", "Fay")


class Game(Generic[S]):
    """A game in progress. Make one with `new_game` or `load` of `kolliergame` or `goldgame`.

    `state`, `states` and `moves` are the referee's, and hide nothing.
    """

    def __init__(self, start: S, players: Sequence[str], seed: int) -> None:
        self._players, self._seed = tuple(players), seed
        self._states = [start]
        self._moves: list[str] = []
        self._events: list[tuple[Event, ...]] = []  # by move, worked out when first asked for
        self._observers: dict[object, Callable[[Game[S]], object]] = {}
        self._lock = threading.RLock()
        self._play_chance_moves()

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return self._players

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def rules(self) -> Any:
        return self.state._draft.rules

    @property
    def state(self) -> S:
        return self._states[-1]

    @property
    def states(self) -> tuple[S, ...]:
        """`states[i]` is the position before `moves[i]`, and the last one is `state`."""
        with self._lock:
            return tuple(self._states)

    @property
    def moves(self) -> tuple[str, ...]:
        """Every move so far, chance moves included."""
        with self._lock:
            return tuple(self._moves)

    def play(self, move: str) -> None:
        """Make a move, then any chance moves that follow it. Raises `IllegalMove`."""
        with self._lock:
            self._push(checked(self.state, move, self._players))
            self._play_chance_moves()
        self._notify()

    def undo(self, *, decisions: int = 1) -> None:
        """Take back the last decisions and the chance moves after them, but never the set-up."""
        with self._lock:
            made = [i for i, state in enumerate(self._states[:-1]) if not state.is_chance]
            if not made:
                raise ValueError("There is nothing to undo: nobody has moved yet.")
            kept = made[-whole("decisions", decisions, 1, len(made))]
            del self._moves[kept:], self._events[kept:], self._states[kept + 1 :]
        self._notify()

    def observe(self, callback: Callable[["Game[S]"], object]) -> Callable[[], None]:
        """Call `callback(game)` after each play or undo. Returns the function that unsubscribes."""
        key = object()
        self._observers[key] = callback

        def unsubscribe() -> None:
            self._observers.pop(key, None)

        return unsubscribe

    def events(
        self, *, seat: int | None = None, reveal: bool = False
    ) -> tuple[tuple[Event, ...], ...]:
        """For each move, its events as the spectator saw them, or `seat`, or the referee."""
        check_seat(seat, len(self._players))
        with self._lock:
            for i in range(len(self._events), len(self._moves)):
                self._events.append(self._states[i].explain(self._moves[i], names=self._players))
            if reveal or self.state.is_over:
                return tuple(self._events)
            return tuple(tuple(seen_by(seat, event) for event in told) for told in self._events)

    def history(self, *, seat: int | None = None, reveal: bool = False) -> "pd.DataFrame":
        """One row for each move, as the spectator saw it, or `seat`, or the referee.

        The columns are `step`, `seat`, `player`, `move` and `text`, then the game's own.
        """
        import pandas as pd

        with self._lock:
            states, moves = self.states, self.moves
            events = self.events(seat=seat, reveal=reveal)
        rows = []
        for step, (move, told) in enumerate(zip(moves, events, strict=True)):
            mover = states[step].to_move
            is_hidden = any(event.data.get("hidden") for event in told)
            row = {
                "step": step,
                "seat": mover,
                "player": None if mover is None else self._players[mover],
                "move": f"{move.split()[0]} ?" if is_hidden else move,
                "text": " ".join(event.text for event in told),
            }
            rows.append(row | states[step + 1]._columns(states[step]))
        return pd.DataFrame(rows).astype({"seat": "Int64"})

    def save(self, path: files.FilePath) -> None:
        """Write the game as JSON. If that fails, an existing file stays as it was."""
        with self._lock:
            files.write(path, saves.dumps(self))

    def _push(self, move: str) -> None:
        self._states.append(self.state.play(move))
        self._moves.append(move)

    def _play_chance_moves(self) -> None:
        if self.state.is_chance:
            k = sum(state.is_chance for state in self._states[:-1])
            while self.state.is_chance:
                self._push(seeded_move(self.state, self._seed, k))
                k += 1

    def _notify(self) -> None:
        with ExitStack() as calls:  # an observer that raises does not silence the others
            for callback in reversed(list(self._observers.values())):
                calls.callback(callback, self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the same moves, and no observers."""
        made = zip(self._states, self._moves, strict=False)
        decisions = [move for state, move in made if not state.is_chance]
        return _replayed, (self._states[0], self._players, self._seed, decisions)

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_(self._players)

    def __repr__(self) -> str:
        names = ", ".join(self._players)
        return f"<{self.state._TITLE}: {names}; seed {self._seed}; {len(self._moves)} moves>"


def _replayed(start: S, players: Sequence[str], seed: int, decisions: Iterable[str]) -> Game[S]:
    game = Game(start, players, seed)
    for move in decisions:
        game.play(move)
    return game


def seen_by(seat: int | None, event: Event) -> Event:
    """An event as `seat` saw it. One with a `cover` story is known only to its own seat."""
    if "cover" not in event.data or event.data["seat"] == seat:
        return event
    data = {"seat": event.data["seat"], "note": event.data["note"], "hidden": True}
    return replace(event, text=event.data["cover"], data=data)


def sit_down(start: Callable[[int], S], players: object, seed: object) -> Game[S]:
    """A new game for some names or a number of players, given `start(number of players)`."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        state = start(players)  # type: ignore[arg-type]
        names = NAMES[: state.players]
    else:
        names = tuple(players)
        state = start(len(names))
    for seat, name in enumerate(names):
        if not isinstance(name, str):
            raise impossible("Each player's name", name, "text")
        if name in names[:seat]:
            raise ValueError(f"Two players are called {name!r}: each needs a different name.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    return Game(state, names, whole("seed", seed, -(2**64), 2**64))
