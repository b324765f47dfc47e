"""What a Kollier player knows, which is everything but the order of the deck."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gems_and_gold.common.counts import Counts, named
from gems_and_gold.common.words import field_by_field
from gems_and_gold.engine.state import check_seat

from .necklace import necklace_value, worth
from .position import Position
from .rules import Rules

if TYPE_CHECKING:
    from .state import State

_HEAPS = ("deck", "set_aside", "bank_gems", "given")


@dataclass(kw_only=True, slots=True)
class View:
    """One seat's own copy of what it may know: changing it does not change the game.

    A heap of gems maps every gem's name to a count.
    """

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
    _state_class: "type[State]" = field(repr=False)  # what `sample_state` makes

    def legal_moves(self) -> tuple[str, ...]:
        """This seat's choices; none when it is not to move."""
        return self._moves

    def lot_gain(self, seat: int) -> int:
        """What the lot would add to that seat's necklace, in dollars."""
        check_seat(seat, self.players)
        hand = self.gems[seat]
        with_lot = dict(hand)
        for name in self.lot:
            with_lot[name] += 1
        before, after = _counts(hand), _counts(with_lot)
        return necklace_value(after, self.rules) - necklace_value(before, self.rules)

    @property
    def gems_pay(self) -> bool:
        """Whether gems count as payment now. They never do in a falling auction."""
        return self._position().gems_pay()

    @property
    def given_worth(self) -> int:
        """What the gems `given` so far pay, in dollars."""
        return worth(_counts(self.given), self.rules)

    def means(self, seat: int) -> int:
        """The most that a seat could pay now: its cash, and its gems if they pay."""
        check_seat(seat, self.players)
        return self._position().means(seat)

    def sample_state(self, rng: random.Random) -> "State":
        """The full state. Kollier hides nothing, so `rng` is not used."""
        return self._state_class(self._position())

    def __repr__(self) -> str:
        return field_by_field(self)

    def _position(self) -> Position:
        """The position that this view shows."""
        names = self.rules.gem_names
        facts: dict[str, Any] = {name: getattr(self, name) for name in Position.__match_args__}
        facts |= {name: _counts(facts[name]) for name in _HEAPS}
        facts |= {"gems": tuple(map(_counts, self.gems)), "lot": tuple(map(names.index, self.lot))}
        return Position(**facts)


def _counts(heap: Mapping[str, int]) -> Counts:
    return tuple(heap.values())


def view_of(
    table: Position, seat: int | None, moves: tuple[str, ...], state_class: "type[State]"
) -> View:
    """A fact is public only if it is listed here."""
    names = table.rules.gem_names
    return View(
        seat=seat,
        rules=table.rules,
        players=table.players,
        phase=table.phase,
        to_move=table.to_move,
        round=table.round,
        auctioneer=table.auctioneer,
        cash=table.cash,
        gems=tuple([named(names, hand) for hand in table.gems]),
        bank=table.bank,
        bank_gems=named(names, table.bank_gems),
        deck=named(names, table.deck),
        set_aside=named(names, table.set_aside),
        second_deck=table.second_deck,
        lot=table.lot_names(),
        lot_value=table.lot_value(),
        format=table.format,
        price=table.price,
        buyer=table.buyer,
        passed=table.passed,
        given=named(names, table.given),
        _moves=moves,
        _state_class=state_class,
    )
