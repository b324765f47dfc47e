"""A Kollier position, and the first one."""

from collections.abc import Callable, Sequence
from typing import Self

import gems_and_gold
from gems_and_gold.house_rules import whole
from gems_and_gold.state import seat_names

from . import auction, legal, payment, rounds
from .position import Position
from .rules import BILL, PLAYERS, Rules
from .view import View, view_of

_RULE_FOR: dict[str, Callable[[Position, str], None]] = {
    "reveal": rounds.reveal,
    "open": auction.open_auction,
    "falling": auction.falling_auction,
    "bid": auction.bid,
    "pass": auction.pass_,
    "buy": auction.buy,
    "sell": auction.sell,
    "preempt": auction.preempt,
    "give": payment.give,
    "pay": payment.pay,
    "commission": payment.take_commission,
}


class State(gems_and_gold.State[Position]):
    """A Kollier position. Its scores are necklace values in dollars."""

    __slots__ = ()
    _GAME, _TITLE = "kollier", "Kollier"

    @property
    def rules(self) -> Rules:
        return self._draft.rules

    def _weights(self) -> dict[str, int]:
        cards = zip(self.rules._names, self._draft.deck, strict=True)
        return {f"reveal {name}": count for name, count in cards if count}

    def _decisions(self) -> tuple[str, ...]:
        return legal.legal_moves(self._draft)

    def _apply(self, draft: Position, move: str) -> None:
        verb, _, argument = move.partition(" ")
        _RULE_FOR[verb](draft, argument)

    def _refusal(self, move: str, name: str) -> str:
        return legal.refusal(self._draft, move, name)

    def _view(self, seat: int | None, moves: tuple[str, ...]) -> View:
        return view_of(self._draft, seat, moves)

    def _columns(self, before: Self) -> dict[str, object]:
        # The move that ends a round belongs to that round, though the table is cleared by now.
        p = self._draft if self._draft.lot else before._draft
        price = p.price if p.format else None
        return {"round": p.round, "lot_value": p.lot_value(), "format": p.format, "price": price}

    def _repr_svg_(self, names: Sequence[str] | None = None) -> str:
        from widgets.base.svg import standalone
        from widgets.boards.kollier import board

        return standalone(board(self.view(None), seat_names(self.players, names)), repr(self))


def new_state(players: int = 3, *, rules: Rules | None = None) -> State:
    """The table before the first card is turned up."""
    players = whole("The number of players in Kollier", players, PLAYERS[0], PLAYERS[-1])
    rules = Rules._given_or_default(rules)
    share = rules.money // (players * BILL) * BILL
    none = (0,) * len(rules.gems)
    position = Position(
        rules=rules,
        players=players,
        phase="reveal",
        to_move=None,
        cash=(share,) * players,
        bank=rules.money - share * players,
        gems=(none,) * players,
        deck=tuple(0 if gem.name in rules.set_aside else gem.cards for gem in rules.gems),
        set_aside=tuple(gem.cards if gem.name in rules.set_aside else 0 for gem in rules.gems),
        bank_gems=none,
        given=none,
    )
    rounds.fill_lot(position)
    return State(position)
