"""What a Kollier player knows, which is everything but the order of the deck."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gems_and_gold.counts import Counts, named
from gems_and_gold.state import check_seat

from .necklace import necklace_value
from .position import Position
from .rules import Rules

if TYPE_CHECKING:
    from .state import State

_SAME = (
    "rules players phase to_move cash bank second_deck round auctioneer format price buyer passed"
)
_HEAPS = ("deck", "set_aside", "bank_gems", "given")


@dataclass(frozen=True, kw_only=True)
class View:
    """A snapshot for one seat. A heap of gems maps every gem's name to a count."""

    seat: int | None  # whose view it is; None for the spectator
    rules: Rules
    players: int
    phase: str  # reveal, format, bidding, offer, refusal, payment, commission or over
    to_move: int | None
    round: int  # from 1
    auctioneer: int
    cash: tuple[int, ...]  # by seat
    gems: tuple[Mapping[str, int], ...]  # by seat
    bank: int  # its balance, which may be negative
    bank_gems: Mapping[str, int]
    deck: Mapping[str, int]
    set_aside: Mapping[str, int]
    second_deck: bool  # whether it has been made
    lot: tuple[str, ...]
    lot_value: int  # its base value
    format: str | None  # "open" or "falling", once chosen
    price: int  # the reserve, the high bid or the falling offer
    buyer: int | None  # the high bidder, or whoever said "buy"
    passed: tuple[int, ...]  # the seats that are out of an open auction
    given: Mapping[str, int]  # the gems that the buyer has handed over so far
    _moves: tuple[str, ...] = field(repr=False)

    def legal_moves(self) -> tuple[str, ...]:
        """This seat's choices; none when it is not to move."""
        return self._moves

    def lot_gain(self, seat: int) -> int:
        """What the lot would add to that seat's necklace, in dollars."""
        check_seat(seat, self.players)
        hand = self.gems[seat]
        with_lot = tuple(count + self.lot.count(name) for name, count in hand.items())
        return necklace_value(with_lot, self.rules) - necklace_value(_counts(hand), self.rules)

    def sample_state(self, rng: random.Random) -> "State":
        """The full state. Kollier hides nothing, so `rng` is not used."""
        from .state import State

        position = Position(
            **{name: getattr(self, name) for name in _SAME.split()},
            **{name: _counts(getattr(self, name)) for name in _HEAPS},  # type: ignore[arg-type]
            gems=tuple(map(_counts, self.gems)),
            lot=tuple(map(self.rules._names.index, self.lot)),
        )
        return State(position)


def _counts(heap: Mapping[str, int]) -> Counts:
    return tuple(heap.values())


def view_of(p: Position, seat: int | None, moves: tuple[str, ...]) -> View:
    facts = {name: getattr(p, name) for name in _SAME.split()}
    facts |= {name: named(p.rules._names, getattr(p, name)) for name in _HEAPS}
    return View(
        seat=seat,
        gems=tuple(named(p.rules._names, hand) for hand in p.gems),
        lot=p.lot_names(),
        lot_value=p.lot_value(),
        _moves=moves,
        **facts,
    )
