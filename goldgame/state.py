"""A Black Friday position, and the first one."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from gems_and_gold.common.checks import whole
from gems_and_gold.common.svg import standalone
from gems_and_gold.engine.notation import moves_for
from gems_and_gold.engine.state import State as BaseState
from gems_and_gold.engine.state import seat_names

from . import adjustment, deal, legal, turn
from .position import Position
from .rules import COLOURS, PLAYERS, Rules
from .sentences.events import sentence
from .sentences.refusals import refusal
from .setup.facts import arrange, facts_of
from .view import View, view_of

_DRAWS = moves_for("draw", (*COLOURS, "black"))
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


class State(BaseState[Position]):
    """A Black Friday position. Its scores are bars counted in silver: 5 x gold + silver."""

    __slots__ = ()
    SAVED_AS, TITLE = "black-friday", "Black Friday"
    _sentence = staticmethod(sentence)

    if TYPE_CHECKING:

        def view(self, seat: int | None) -> View: ...

    @property
    def rules(self) -> Rules:
        """The rules that it is played by."""
        return self._draft.rules

    @property
    def prices(self) -> dict[str, int]:
        """The share price of each colour."""
        return self._draft.prices()

    @property
    def silver_price(self) -> int:
        """The price of a silver bar."""
        return self._draft.silver_price()

    def facts(self) -> dict[str, Any]:
        """This position in plain values, secrets included: `set_up(**facts, rules=rules)` is it."""
        return facts_of(self._draft, self.view(None))

    def _stored(self) -> dict[str, Any]:
        if set_up(**self.facts(), rules=self.rules) != self:
            raise ValueError("A game cannot be saved from a board that is halfway through a move.")
        return self.facts()

    def _weights(self) -> dict[str, int]:
        cases = (*self._draft.bag, self._draft.black_in_bag)
        return {_DRAWS[colour]: count for colour, count in enumerate(cases) if count}

    def _decisions(self) -> tuple[str, ...]:
        return legal.legal_moves(self._draft)

    def _apply(self, draft: Position, move: str) -> None:
        verb, _, argument = move.partition(" ")
        rule = deal.deal if draft.phase == "deal" else _RULE_FOR[verb]
        rule(draft, argument)

    def _refusal(self, move: str, name: str) -> str:
        return refusal(self._draft, move, name)

    def _view(self, seat: int | None, moves: tuple[str, ...]) -> View:
        return view_of(self._draft, seat, moves, State)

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
        from .picture.board import board  # the rules need no picture until one is asked for

        return standalone(board(self.view(None), seat_names(self.players, names)), repr(self))


def new_state(players: int = 3, *, rules: Rules | None = None) -> State:
    """The table before the first share is dealt."""
    players = whole(
        "The number of players in Black Friday", players, least=PLAYERS[0], most=PLAYERS[-1]
    )
    return State(deal.lay_out(players, Rules._given_or_default(rules)))


def set_up(players: int = 3, *, rules: Rules | None = None, **facts: Any) -> State:
    """Any position, from plain facts. Raises `ValueError`, naming what does not add up.

    The facts are those of `State.facts`, and mean what they do in a `View`. But `shares` has a heap
    for each seat, and `bag` is the heap in the bag. A heap is a count by colour, or a list of them.

    What you leave out is filled in. Each seat has a share of each colour, and the cases left over
    are in the bag, or in the market if you give the bag. A price takes its cell nearest to the
    start's column, unless `markers` says which. The `level` is the one that the markers have
    reached, and the bag has a black case for each level.

    >>> state = set_up(3, cash=[50, 0, 0], prices={"red": 22}, black_in_bag=4)
    >>> state.play("buy red").cash
    (28, 0, 0)
    """
    table = new_state(players, rules=rules)._draft.copy()
    arrange(table, facts)
    return State(table)
