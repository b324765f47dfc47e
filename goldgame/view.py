"""What a Black Friday player knows: everything but the rivals' shares and the bag's colours."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gems_and_gold.counts import Counts, merged, named

from .position import NO_CASES, Cell, Position
from .rules import COLOURS, Level, Rules

if TYPE_CHECKING:
    from .state import State

_HEAPS = ("market", "purchase_table", "silver_table", "sale_table", "traded", "drawn")
_SAME: tuple[str, ...] = tuple(
    name for name in Position.__match_args__ if name not in (*_HEAPS, "shares", "bag", "markers")
)


@dataclass(frozen=True, kw_only=True)
class View:
    """A snapshot for one seat. A heap of cases maps each of the five colours to a count."""

    seat: int | None  # whose view it is; None for the spectator
    rules: Rules
    players: int
    phase: str  # deal, opening, turn, buying, selling, taking, placing, draw or over
    to_move: int | None
    turn: int  # the turns finished so far

    # The players; each tuple is by seat
    shares: Mapping[str, int]  # this seat's own; all 0 for the spectator
    share_counts: tuple[int, ...]
    cash: tuple[int, ...]
    subsidies: tuple[int, ...]
    debt: tuple[int, ...]
    bars: tuple[int, ...]  # counted in silver: a gold bar is 5
    cards: tuple[tuple[str, ...], ...]  # the unused special cards

    # The board
    prices: Mapping[str, int]
    markers: Mapping[str, Cell]  # row and column
    silver_price: int
    silver_field: int  # its index in rules.silver_track
    bars_bought: int  # since the last adjustment
    level: int
    limits: Level  # rules.levels[level]
    market: Mapping[str, int]
    table_size: int  # the used fields at which a table is full
    purchase_table: Mapping[str, int]
    purchase_used: int
    silver_table: Mapping[str, int]
    silver_used: int
    sale_table: Mapping[str, int]
    sale_used: int
    black_on_sale_table: int
    sale_adjustments: int  # how often a sale table has triggered
    adjustments: int  # finished so far
    crashes: int
    idle_turns: int  # idle passes in a row

    # The bag
    unseen: Mapping[str, int]  # in the bag or behind a rival's screen
    bag_size: int  # black cases included
    black_in_bag: int
    black_in_supply: int

    # This turn
    subsidised: bool
    special: str | None  # the action for which a card was played
    action: str | None  # buy, sell, silver or pass, once begun
    traded: Mapping[str, int]  # the shares bought or sold in this action
    to_place: int  # cases still to put on the silver table

    # The deal or the adjustment under way
    trigger: str | None  # purchase, silver or sale
    to_draw: int
    drawn: Mapping[str, int]
    black_drawn: int

    _moves: tuple[str, ...] = field(repr=False)

    def legal_moves(self) -> tuple[str, ...]:
        """This seat's choices; none when it is not to move."""
        return self._moves

    def sample_state(self, rng: random.Random) -> "State":
        """A full state that fits this view: the unseen cases are dealt at random to the rivals,
        and the rest are the bag. It does not remember what rivals bought in earlier turns.
        """
        from .state import State

        hands = [NO_CASES] * self.players
        if self.action == "buy" and self.to_move is not None:
            hands[self.to_move] = _counts(self.traded)
        known = merged(NO_CASES, *(hand for seat, hand in enumerate(hands) if seat != self.seat))
        pool = [c for c, n in enumerate(self.unseen.values()) for _ in range(n - known[c])]
        rng.shuffle(pool)
        for seat, count in enumerate(self.share_counts):
            if seat == self.seat:
                hands[seat] = _counts(self.shares)
            else:
                dealt = [pool.pop() for _ in range(count - sum(hands[seat]))]
                hands[seat] = merged(hands[seat], _tally(dealt))

        facts = {name: getattr(self, name) for name in _SAME}
        facts |= {name: _counts(getattr(self, name)) for name in _HEAPS}
        markers = tuple(self.markers.values())
        return State(Position(shares=tuple(hands), bag=_tally(pool), markers=markers, **facts))


def _counts(heap: Mapping[str, int]) -> Counts:
    return tuple(heap.values())


def _tally(cases: list[int]) -> Counts:
    return tuple(map(cases.count, range(len(COLOURS))))


def view_of(p: Position, seat: int | None, moves: tuple[str, ...]) -> View:
    rivals = [hand for owner, hand in enumerate(p.shares) if owner != seat]
    facts = {name: getattr(p, name) for name in _SAME}
    facts |= {name: named(COLOURS, getattr(p, name)) for name in _HEAPS}
    return View(
        seat=seat,
        shares=named(COLOURS, NO_CASES if seat is None else p.shares[seat]),
        share_counts=tuple(map(sum, p.shares)),
        prices=p.prices(),
        markers=dict(zip(COLOURS, p.markers, strict=True)),
        silver_price=p.silver_price(),
        limits=p.limits(),
        table_size=p.table_size(),
        unseen=named(COLOURS, merged(p.bag, *rivals)),
        bag_size=sum(p.bag) + p.black_in_bag,
        _moves=moves,
        **facts,
    )
