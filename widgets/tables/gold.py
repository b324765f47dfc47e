"""Play Black Friday by clicking."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import ipywidgets

import goldgame
from gems_and_gold import Event, Game
from gems_and_gold.search import Bot
from goldgame.rules import PLAYERS

from ..base.chart import Chart
from ..base.markup import Markup, button
from ..base.svg import safe, tag
from ..boards.gold import board, cases_drawn
from ..charts.gauge import crash_gauge
from ..charts.prices import PricePlot, outlook_for
from .table import Table

_QUESTIONS = {
    "opening": "place a case from the market on the purchase table.",
    "turn": "choose one action.",
    "buying": "end your purchase by placing a case on the purchase table.",
    "selling": "end your sale by choosing the price that drops.",
    "taking": "which case goes from the sale table to the market?",
    "placing": "place a case from the market on the silver table.",
}
_TIPS = {
    "subsidy": "Cash now, and interest at every adjustment. Your action still follows.",
    "special": "Spend a card to raise that action's limit by 1. The action must follow.",
    "buy": "Buy one share at its price.",
    "sell": "Sell one share at its price.",
    "silver": "Buy this many bars. The most bars wins.",
    "pass": "Do nothing but move a case to the silver table.",
    "place": "A table's cases go in the bag, and make their colour likelier to be drawn.",
    "drop": "That colour's marker steps left.",
}


class GoldTable(Table):
    """A table for a whole game of Black Friday. `bots` maps seats to bots; people play the others.

    With no game, it opens on a form that starts one. `game` is always the game being played.
    `odds` shows the crash gauge and the chart's fan at first; players can switch them.
    """

    _ENGINE, _PLAYERS = goldgame, PLAYERS
    _QUESTIONS, _TIPS = _QUESTIONS, _TIPS

    def __init__(
        self,
        game: Game[goldgame.State] | None = None,
        *,
        bots: Mapping[int, Bot] | None = None,
        odds: bool = True,
    ) -> None:
        self._odds = odds
        self._peek: tuple[object, ...] | None = None  # the turn whose player asked to see
        super().__init__(game, bots)

    def _extras(self) -> list[ipywidgets.Widget]:
        self._gauge, self._plot = Markup(), PricePlot(width=390, height=200)
        chart = Chart(self._plot.figure)
        chart.layout.flex = "none"
        return [self._gauge, chart]

    def _tools(self) -> str:
        return button(f"Odds: {'on' if self._odds else 'off'}", "odds")

    def _do_odds(self, _: str) -> None:
        self._odds = not self._odds
        self._redraw()

    def _do_peek(self, _: str) -> None:
        self._peek = None if self._peek else self._this_turn()
        self._redraw()

    def _this_turn(self) -> tuple[object, ...]:
        return self.game, self.game.state.to_move, self.game.state.view(None).turn

    def _people(self) -> list[int]:
        return [seat for seat in range(len(self.game.players)) if seat not in self._bots]

    def _shown_seat(self) -> int | None:
        """A lone person always sees their shares. In company, they show on request, for a turn."""
        if self._peek != self._this_turn() or self.game.state.to_move in self._bots:
            self._peek = None
        people = self._people()
        return people[0] if len(people) == 1 else self.game.state.to_move if self._peek else None

    def _offer(self, moves: Sequence[str]) -> tuple[Sequence[str], str]:
        moves, hint = super()._offer(moves)
        if len(self._people()) == 1:
            return moves, hint
        if self._shown_seat() is not None:
            return moves, hint + button("Hide my shares", "peek")
        public = [move for move in moves if not move.startswith("sell ")]
        return public, button("Show my shares, to sell", "peek")

    def _aside(self, view: goldgame.View, verbs: Collection[str]) -> str:
        if "subsidy" in verbs:
            return "You may take subsidies first."
        if view.phase == "turn" and not view.special and "pass" not in verbs:
            return "With debt and a share, you may not pass."
        if view.action in verbs:
            return f"You may {view.action} more first."
        return ""

    def _is_news(self, event: Event) -> bool:
        is_single_step = event.kind == "marker" and event.data.get("stage") == 3
        return not is_single_step and event.kind not in ("deal", "stock", "draw", "nothing")

    def _draw_board(self) -> None:
        view = self.game.state.view(self._shown_seat())
        events = list(chain.from_iterable(self.game.events()))
        drawing = board(view, self.game.players, drawn=cases_drawn(events))
        self._board.draw(drawing, "The Black Friday board")
        if latest := next((event for event in reversed(events) if event.kind == "summary"), None):
            look = "gg-notice" if latest.data["crash"] else None
            self._board.html += tag("div", safe(latest.text), class_=look)
        outlook = outlook_for(view) if self._odds else None
        self._gauge.html = crash_gauge(outlook) if outlook else ""
        self._plot.show(self.game.states, outlook)
