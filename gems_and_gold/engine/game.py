"""The record of a game: the names, the seed and every move so far."""

import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from gems_and_gold.common import files
from gems_and_gold.common.checks import impossible, sequence, whole
from gems_and_gold.common.svg import embedded
from gems_and_gold.common.words import plural

from .chance import seeded_move
from .events import Event
from .state import S, State, check_seat, checked

if TYPE_CHECKING:
    import pandas as pd

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eli", "Fay")
_COLUMNS = ["step", "seat", "player", "move", "text"]
R = TypeVar("R", covariant=True)


class _HasRules(Protocol[R]):
    @property
    def rules(self) -> R: ...


class _HasState(Protocol[R]):
    @property
    def state(self) -> R: ...


class Game(Generic[S]):
    """A game in progress. Make one with `new_game` or `load` of `kolliergame` or `goldgame`, or
    from any position as `Game(state, names, seed)`. With no seed, one is picked and recorded.

    `state`, `states` and `moves` are the referee's, and hide nothing.
    """

    def __init__(self, start: S, players: Sequence[str], seed: int | None = None) -> None:
        if not isinstance(start, State):
            raise impossible("The position", start, "a State, such as game.state")
        seed = secrets.randbelow(10**9) if seed is None else seed
        self._players = _names(players, start.players)
        self._seed = whole("seed", seed, least=-(2**64), most=2**64)
        self._seats: tuple[str, ...] | None = None
        self._states = [start]
        self._moves: list[str] = []
        self._events: list[tuple[Event, ...]] = []  # by move, worked out when first asked for
        self._observers: dict[object, Callable[[Game[S]], object]] = {}
        self._lock = threading.RLock()
        self._chance_moves = 0
        self._play_chance_moves()

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return self._players

    def rename(self, names: Sequence[str]) -> None:
        """Give the seats other names, also in the events so far."""
        with self._lock:
            self._players, self._events = _names(names, len(self._players)), []
        self._notify()

    @property
    def seats(self) -> tuple[str, ...] | None:
        """Who plays each seat, such as "person" or a bot's name, if that was set. It is saved."""
        return self._seats

    @seats.setter
    def seats(self, seats: Sequence[str] | None) -> None:
        before = self._seats
        self._seats = None if seats is None else _texts("seats", seats, len(self._players))
        if self._seats != before:  # who may see which secret has changed
            self._notify()

    @property
    def seed(self) -> int:
        """The number from which every chance move follows."""
        return self._seed

    @property
    def rules(self: _HasState[_HasRules[R]]) -> R:
        """The game's `Rules`."""
        return self.state.rules

    @property
    def state(self) -> S:
        """The present position."""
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
            self._push(checked(self._states[-1], move, self._players))
            self._play_chance_moves()
        self._notify()

    def undo(self, *, decisions: int = 1) -> None:
        """Take back the last decisions and the chance moves after them, but never the set-up."""
        with self._lock:
            made = self._undoable()
            if not made:
                raise ValueError("There is nothing to undo: nobody has moved yet.")
            kept = made[-whole("decisions", decisions, least=1, most=len(made))]
            del self._moves[kept:], self._events[kept:], self._states[kept + 1 :]
            self._chance_moves = sum(state.is_chance for state in self._states[:-1])
        self._notify()

    def observe(self, callback: Callable[["Game[S]"], object]) -> Callable[[], None]:
        """Call `callback(game)` after each change. Returns the function that unsubscribes."""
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
                self._events.append(self._explain(i))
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
        return pd.DataFrame(rows, columns=None if rows else _COLUMNS).astype({"seat": "Int64"})

    def save(self, path: files.FilePath) -> None:
        """Write the game as JSON. If that fails, an existing file stays as it was."""
        from .saves import dumps  # which builds games, and so imports this module

        with self._lock:
            files.write(path, dumps(self))

    def _beside_board(self) -> dict[str, list[int]] | None:
        return None

    def _undoable(self) -> list[int]:
        return [i for i, state in enumerate(self._states[:-1]) if not state.is_chance]

    def _explain(self, index: int) -> tuple[Event, ...]:
        return self._states[index].explain(self._moves[index], names=self._players)

    def _push(self, move: str) -> None:
        state = self._states[-1]
        self._states.append(state.play(move))
        state._legal = None  # a long record of long lists of bids would fill the memory
        self._moves.append(move)

    def _play_chance_moves(self) -> None:
        while (state := self._states[-1]).is_chance:
            self._push(seeded_move(state, self._seed, self._chance_moves))
            self._chance_moves += 1

    def _notify(self) -> None:
        if not self._observers:
            return
        with ExitStack() as calls:  # an observer that raises does not silence the others
            for callback in reversed(list(self._observers.values())):
                calls.callback(callback, self)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the same moves, and no observers."""
        with self._lock:
            record = {name: list(vars(self)[name]) for name in ("_states", "_moves", "_events")}
            return vars(self) | record | {"_observers": {}, "_lock": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _lock=threading.RLock())

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_(self._players)

    def _repr_html_(self) -> str:
        return embedded(self._repr_svg_(), repr(self))

    def __repr__(self) -> str:
        names = ", ".join(self._players)
        return (
            f"<{self.state.TITLE}: {names}; seed {self._seed}; {plural(len(self._moves), 'move')}>"
        )


def seen_by(seat: int | None, event: Event) -> Event:
    """An event as `seat` saw it. One with a `cover` story is known only to its own seat."""
    if "cover" not in event.data or event.data["seat"] == seat:
        return event
    data = {"seat": event.data["seat"], "note": event.data["note"], "hidden": True}
    return replace(event, text=event.data["cover"], data=data)


def seated(start: Callable[[int], S], players: object) -> tuple[S, Sequence[str]]:
    """The first position and the names, for some names or a number of players."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        state = start(players)  # type: ignore[arg-type]
        return state, NAMES[: state.players]
    names = tuple(players)
    return start(len(names)), names


def sit_down(start: Callable[[int], S], players: object, seed: int | None) -> Game[S]:
    """A new game for some names or a number of players, given `start(number of players)`."""
    return Game(*seated(start, players), seed)


def _texts(name: str, given: object, seats: int) -> tuple[str, ...]:
    is_listed = isinstance(given, Iterable) and not isinstance(given, str)
    texts = sequence(name, [*given] if is_listed else given, seats, seats)  # type: ignore[misc]
    for text in texts:
        if not isinstance(text, str):
            raise impossible("Each player's name" if name == "players" else "A seat", text, "text")
    return texts


def _names(given: object, seats: int) -> tuple[str, ...]:
    names = _texts("players", given, seats)
    for seat, name in enumerate(names):
        if name in names[:seat]:
            raise ValueError(f"Two players are called {name!r}: each needs a different name.")
    return names
