"""A Black Friday position, and the first one."""

from collections.abc import Callable, Sequence
from typing import Self

import gems_and_gold
from gems_and_gold.house_rules import whole
from gems_and_gold.state import seat_names

from . import adjustment, deal, legal, turn
from .position import Position
from .rules import COLOURS, PLAYERS, Rules
from .view import View, view_of

_DRAWS = tuple(f"draw {colour}" for colour in (*COLOURS, "black"))
_RULE_FOR: dict[str, Callable[[Position, str], None]] = {
    "subsidy": turn.take_subsidies,
    "special": turn.play_special,
    "buy": turn.buy_share,
    "sell": turn.sell_share,
    "drop": turn.drop,
    "take": turn.take,
    "silver": turn.buy_silver,
    "pass": turn.pass_,
    "place": turn.place,
    "draw": adjustment.draw,
}


class State(gems_and_gold.State[Position]):
    """A Black Friday position. Its scores are bars counted in silver: 5 x gold + silver."""

    __slots__ = ()
    _GAME, _TITLE = "black-friday", "Black Friday"

    @property
    def rules(self) -> Rules:
        return self._draft.rules

    @property
    def prices(self) -> dict[str, int]:
        """The share price of each colour."""
        return self._draft.prices()

    @property
    def silver_price(self) -> int:
        return self._draft.silver_price()

    def _weights(self) -> dict[str, int]:
        cases = (*self._draft.bag, self._draft.black_in_bag)
        return {move: count for move, count in zip(_DRAWS, cases, strict=True) if count}

    def _decisions(self) -> tuple[str, ...]:
        return legal.legal_moves(self._draft)

    def _apply(self, draft: Position, move: str) -> None:
        verb, _, argument = move.partition(" ")
        rule = deal.deal if draft.phase == "deal" else _RULE_FOR[verb]
        rule(draft, argument)

    def _refusal(self, move: str, name: str) -> str:
        return legal.refusal(self._draft, move, name)

    def _view(self, seat: int | None, moves: tuple[str, ...]) -> View:
        return view_of(self._draft, seat, moves)

    def _columns(self, before: Self) -> dict[str, object]:
        p = self._draft
        return {
            "turn": before._draft.turn,
            "adjustments": p.adjustments,
            **p.prices(),
            "silver": p.silver_price(),
            "level": p.level,
            "black_in_bag": p.black_in_bag,
            "crash": p.crashes > before._draft.crashes,
        }

    def _repr_svg_(self, names: Sequence[str] | None = None) -> str:
        from widgets.base.svg import standalone
        from widgets.boards.gold import board

        return standalone(board(self.view(None), seat_names(self.players, names)), repr(self))


def new_state(players: int = 3, *, rules: Rules | None = None) -> State:
    """The table before the first share is dealt."""
    players = whole("The number of players in Black Friday", players, PLAYERS[0], PLAYERS[-1])
    return State(deal.lay_out(players, Rules._given_or_default(rules)))
