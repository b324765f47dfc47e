"""What a Black Friday player knows: everything but the rivals' shares and the bag's colours."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gems_and_gold.common.counts import Counts, merged, named
from gems_and_gold.common.words import field_by_field

from .position import NO_CASES, Cell, Position, sale_table_number
from .rules import COLOURS, Level, Rules

if TYPE_CHECKING:
    from .state import State

_HEAPS = ("market", "purchase_table", "silver_table", "sale_table", "traded", "drawn")


@dataclass(kw_only=True, slots=True)
class View:
    """One seat's own copy of what it may know: changing it does not change the game.

    A heap of cases maps each of the five colours to a count.
    """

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
    _state_class: "type[State]" = field(repr=False)  # what `sample_state` makes

    def legal_moves(self) -> tuple[str, ...]:
        """This seat's choices; none when it is not to move."""
        return self._moves

    @property
    def sale_table_number(self) -> int:
        """Which of the three sale tables is in play."""
        return sale_table_number(self.sale_adjustments)

    def sample_state(self, rng: random.Random) -> "State":
        """A full state that fits this view: the unseen cases are dealt at random to the rivals,
        and the rest are the bag. It does not remember what rivals bought in earlier turns.
        """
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

        facts: dict[str, Any] = {
            name: getattr(self, name) for name in Position.__match_args__ if name != "bag"
        }
        facts |= {name: _counts(getattr(self, name)) for name in _HEAPS}
        facts |= {"shares": tuple(hands), "markers": tuple(self.markers.values())}
        return self._state_class(Position(bag=_tally(pool), **facts))

    def __repr__(self) -> str:
        return field_by_field(self)


def _counts(heap: Mapping[str, int]) -> Counts:
    return tuple(heap.values())


def _tally(cases: list[int]) -> Counts:
    return tuple(map(cases.count, range(len(COLOURS))))


def view_of(
    table: Position, seat: int | None, moves: tuple[str, ...], state_class: "type[State]"
) -> View:
    """A fact is public only if it is listed here."""
    rivals = [hand for other, hand in enumerate(table.shares) if other != seat]
    return View(
        seat=seat,
        rules=table.rules,
        players=table.players,
        phase=table.phase,
        to_move=table.to_move,
        turn=table.turn,
        shares=named(COLOURS, NO_CASES if seat is None else table.shares[seat]),
        share_counts=tuple(map(sum, table.shares)),
        cash=table.cash,
        subsidies=table.subsidies,
        debt=table.debt,
        bars=table.bars,
        cards=table.cards,
        prices=named(COLOURS, table.price_list()),
        markers=named(COLOURS, table.markers),
        silver_price=table.silver_price(),
        silver_field=table.silver_field,
        bars_bought=table.bars_bought,
        level=table.level,
        limits=table.limits(),
        market=named(COLOURS, table.market),
        table_size=table.table_size(),
        purchase_table=named(COLOURS, table.purchase_table),
        purchase_used=table.purchase_used,
        silver_table=named(COLOURS, table.silver_table),
        silver_used=table.silver_used,
        sale_table=named(COLOURS, table.sale_table),
        sale_used=table.sale_used,
        black_on_sale_table=table.black_on_sale_table,
        sale_adjustments=table.sale_adjustments,
        adjustments=table.adjustments,
        crashes=table.crashes,
        idle_turns=table.idle_turns,
        unseen=named(COLOURS, merged(table.bag, *rivals)),
        bag_size=table.bag_size(),
        black_in_bag=table.black_in_bag,
        black_in_supply=table.black_in_supply,
        subsidised=table.subsidised,
        special=table.special,
        action=table.action,
        traded=named(COLOURS, table.traded),
        to_place=table.to_place,
        trigger=table.trigger,
        to_draw=table.to_draw,
        drawn=named(COLOURS, table.drawn),
        black_drawn=table.black_drawn,
        _moves=moves,
        _state_class=state_class,
    )
