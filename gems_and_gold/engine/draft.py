"""The table that rule code works on: its facts, the players' verbs, and what it reports."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Self

from gems_and_gold.common.counts import added
from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import listed

from .events import Basis, Event

BANK = "bank"
Place = int | str  # a seat, or a place like the bank
Payment = tuple[Place, Place, int]  # from, to and dollars


@dataclass(slots=True)
class Story:
    """Collects the events of one move, each with the position just after it."""

    names: Sequence[str]
    sentence: Callable[[Any, tuple[Any, ...], dict[str, Any]], str]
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
        kind: type = type(self)
        return _all_fields(kind)(self)

    def copy(self) -> Self:
        return type(self)(*self.facts())

    @property
    def mover(self) -> int:
        assert self.to_move is not None
        return self.to_move

    def scores(self) -> tuple[int, ...]:
        raise NotImplementedError

    def places(self) -> tuple[int, ...]:
        """Seats rank by their score, then by cash, and share a place after that."""
        standings = list(zip(self.scores(), self.cash, strict=True))
        return tuple(1 + sum(other > own for other in standings) for own in standings)

    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places()) if place == 1)

    def pay(self, payer: Place, payee: Place, amount: int) -> Payment:
        """Move money between two seats, or a seat and the bank, which always pays in full."""
        if isinstance(payer, int):
            self.cash = added(self.cash, payer, -amount)
        if isinstance(payee, int):
            self.cash = added(self.cash, payee, amount)
        return payer, payee, amount

    def end(self) -> None:
        """The game is over, and the leaders have won."""
        self.phase, self.to_move = "over", None
        if self.story:
            self.report("end", self._ending(), winners=self.leaders(), scores=self.scores())

    def report(self, *what: Any, **facts: Any) -> None:
        """Say what happened: its kind, its rule, any details for the sentence, and the facts."""
        if self.story:
            text = self.story.sentence(self, what, facts)
            self.tell(what[0], what[1], text, **facts)

    def tell(self, kind: str, rule: str, text: str, **data: Any) -> None:
        """Add an event, already worded, to the story."""
        assert self.story
        source, note = self.BASES[rule].under(self.rules)
        event = Event(kind, rule, source, text, data | self.story.context | {"note": note})
        self.story.told.append((event, self.copy()))

    def name(self, seat: int) -> str:
        return self.story.names[seat] if self.story else f"Seat {seat}"

    def verdict(self, best_score: str) -> str:
        """Who has won, in a sentence."""
        winners = self.leaders()
        verb = "wins" if len(winners) == 1 else "share the win"
        cash = f", and {dollars(self.cash[winners[0]])} in cash" if self._ending() == "tie" else ""
        return f"{listed(map(self.name, winners))} {verb} with {best_score}{cash}."

    def _ending(self) -> str:
        return "tie" if self.scores().count(max(self.scores())) > 1 else "end"


@cache
def _all_fields(kind: type) -> Callable[[Draft], tuple[Any, ...]]:
    """A function that reads every field but the story, in order."""
    return attrgetter(*(each.name for each in fields(kind) if not each.kw_only))
