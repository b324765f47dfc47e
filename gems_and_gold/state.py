"""A game's rules as a pure function from a position and a move to the next position."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Generic, Self, TypeVar

from .events import Basis, Event
from .words import dollars, listed, tidy


class IllegalMove(ValueError):
    """A move that the rules forbid. The message says which rule, and what is allowed."""


@dataclass(slots=True)
class Story:
    """Collects the events of one move, each with the position just after it."""

    names: Sequence[str]
    told: list[tuple[Event, Any]] = field(default_factory=list)
    context: dict[str, Any] = field(default_factory=dict)  # added to each event's data


@dataclass(slots=True)
class Draft:
    """The facts of a position. A move copies them once, and the rule code edits the copy.

    Every field holds an immutable value, so a shallow copy shares nothing that can change.
    `story` is None unless somebody asked for an explanation, so playouts write no sentences.
    """

    BASES: ClassVar[Mapping[str, Basis]]

    rules: Any
    players: int
    phase: str
    to_move: int | None
    cash: tuple[int, ...]
    story: Story | None = field(default=None, kw_only=True)

    def facts(self) -> tuple[Any, ...]:
        return _reader(self.__class__)(self)  # type: ignore[arg-type]

    def copy(self) -> Self:
        return self.__class__(*self.facts())

    @property
    def mover(self) -> int:
        assert self.to_move is not None
        return self.to_move

    def scores(self) -> tuple[int, ...]:
        raise NotImplementedError

    def leaders(self) -> tuple[int, ...]:
        """Both games go by the score, then by cash, and share a tie after that."""
        standings = list(zip(self.scores(), self.cash, strict=True))
        return tuple(seat for seat, own in enumerate(standings) if own == max(standings))

    def name(self, seat: int) -> str:
        return self.story.names[seat] if self.story else f"Seat {seat}"

    def tell(self, kind: str, rule: str, text: str, **data: Any) -> None:
        assert self.story
        source, note = self.BASES[rule].under(self.rules)
        event = Event(kind, rule, source, text, data | self.story.context | {"note": note})
        self.story.told.append((event, self.copy()))

    def tell_winners(self, why_over: str, best_score: str) -> None:
        winners, scores = self.leaders(), self.scores()
        is_tied = scores.count(max(scores)) > 1
        verb = "wins" if len(winners) == 1 else "share the win"
        cash = f", and {dollars(self.cash[winners[0]])} in cash" if is_tied else ""
        text = f"{why_over} {listed(map(self.name, winners))} {verb} with {best_score}{cash}."
        self.tell("end", "tie" if is_tied else "end", text, winners=winners, scores=scores)


@cache
def _reader(draft: Any) -> Callable[[Any], tuple[Any, ...]]:
    reader: Any = attrgetter(*draft.__match_args__)
    return reader  # type: ignore[no-any-return]


_fraction = cache(Fraction)  # there are few different odds, and a Fraction is slow to make
D = TypeVar("D", bound=Draft)


class State(ABC, Generic[D]):
    """One position: immutable, hashable and picklable. Chance is a move like any other."""

    __slots__ = ("_draft", "_legal")
    _GAME: ClassVar[str]  # its name in a saved file
    _TITLE: ClassVar[str]

    def __init__(self, draft: D) -> None:
        self._draft = draft
        self._legal: tuple[str, ...] | None = None

    @property
    def players(self) -> int:
        return self._draft.players

    @property
    def to_move(self) -> int | None:
        """The seat that decides next, or None at a chance move and at the end."""
        return self._draft.to_move

    @property
    def is_over(self) -> bool:
        return self._draft.phase == "over"

    @property
    def is_chance(self) -> bool:
        return self._draft.to_move is None and self._draft.phase != "over"

    @property
    def cash(self) -> tuple[int, ...]:
        """Each seat's cash in dollars."""
        return self._draft.cash

    def legal_moves(self) -> tuple[str, ...]:
        """Every legal move, in notation."""
        if self._legal is None:
            self._legal = tuple(self._weights()) if self.is_chance else self._decisions()
        return self._legal

    def chance_outcomes(self) -> tuple[tuple[str, Fraction], ...]:
        """Each chance move with its exact probability; none when a player is to move."""
        weights = self._weights() if self.is_chance else {}
        total = sum(weights.values())
        return tuple((move, _fraction(weight, total)) for move, weight in weights.items())

    def play(self, move: str) -> Self:
        """The position after `move`. Raises `IllegalMove`."""
        if move not in self.legal_moves():
            move = checked(self, move)
        draft = self._draft.copy()
        self._apply(draft, move)
        return self.__class__(draft)

    def explain(self, move: str, *, names: Sequence[str] | None = None) -> tuple[Event, ...]:
        """What `move` would do, event by event. `names` stand in for "Seat 0" and so on."""
        return tuple(event for event, _ in trace(self, move, names))

    def winners(self) -> tuple[int, ...]:
        """The seats with the best score and then the most cash; none before the end."""
        return self._draft.leaders() if self.is_over else ()

    def view(self, seat: int | None) -> Any:
        """What `seat` may know. `view(None)` is the spectator's."""
        check_seat(seat, self.players)
        is_asked = seat is not None and seat == self.to_move
        return self._view(seat, self.legal_moves() if is_asked else ())

    def scores(self) -> tuple[int, ...]:
        """Each seat's score, without tie-breaks."""
        return self._draft.scores()

    @abstractmethod
    def _weights(self) -> dict[str, int]:
        """The possible chance moves, with integer weights, in an order that never changes."""

    @abstractmethod
    def _decisions(self) -> tuple[str, ...]:
        """The legal moves, when it is not a chance move."""

    @abstractmethod
    def _apply(self, draft: D, move: str) -> None:
        """Make a legal move on the draft."""

    @abstractmethod
    def _refusal(self, move: str, name: str) -> str:
        """Why the player to move, who has that name, may not make `move`, and what they may do."""

    @abstractmethod
    def _view(self, seat: int | None, moves: tuple[str, ...]) -> Any: ...

    @abstractmethod
    def _columns(self, before: Self) -> dict[str, object]:
        """This game's own columns of `Game.history`, for the move that led here."""

    @abstractmethod
    def _repr_svg_(self, names: Sequence[str] | None = None) -> str: ...

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._draft.facts() == other._draft.facts()

    def __hash__(self) -> int:
        return hash(self._draft.facts())

    def __repr__(self) -> str:
        mover = "chance" if self.to_move is None else f"seat {self.to_move}"
        status = "over" if self.is_over else f"{mover} to move"
        return f"<{self._TITLE}, {self.players} players, {status}>"


S = TypeVar("S", bound=State[Any])


def check_seat(seat: object, players: int) -> None:
    if seat is not None and (isinstance(seat, bool | float) or seat not in range(players)):
        raise ValueError(f"There is no seat {seat!r}: the seats are 0 to {players - 1}.")


def seat_names(players: int, names: Sequence[str] | None) -> Sequence[str]:
    if names is not None and len(names) != players:
        raise ValueError(f"names must hold one name for each of the {players} players.")
    return names or [f"Seat {seat}" for seat in range(players)]


def checked(state: State[Any], move: object, names: Sequence[str] | None = None) -> str:
    """`move` in exact notation, if it is legal."""
    notation = tidy(move)
    if notation in state.legal_moves():
        return notation
    notation = notation[:60]
    if state.is_over:
        raise IllegalMove(f"Cannot play {notation!r}: the game is over.")
    if state.to_move is None:
        possible = ", ".join(state.legal_moves())
        raise IllegalMove(f"Cannot play {notation!r}: chance moves now, with one of {possible}.")
    raise IllegalMove(state._refusal(notation, seat_names(state.players, names)[state.to_move]))


def trace(state: S, move: str, names: Sequence[str] | None = None) -> list[tuple[Event, S]]:
    """The events of a move, each with the board as it lies just then.

    Those boards are for drawing only: most are halfway through the move.
    """
    move = checked(state, move, names)
    draft = state._draft.copy()
    story = draft.story = Story(seat_names(state.players, names))
    state._apply(draft, move)
    return [(event, type(state)(moment)) for event, moment in story.told]
