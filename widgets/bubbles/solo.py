"""The market experiment for one student, against simulated traders."""

import random
import secrets

import ipywidgets
import pandas as pd

from gems_and_gold.bubbles import Asset
from gems_and_gold.bubbles.ledger import LEDGER, ledger_rows, outcome, statement
from gems_and_gold.bubbles.orders import close_period, submit_typed
from gems_and_gold.bubbles.report import MarketReport
from gems_and_gold.bubbles.traders import kind_of
from gems_and_gold.bubbles.trading import Floor, Terms
from gems_and_gold.classroom.typed_numbers import typed_number
from gems_and_gold.common import checks
from gems_and_gold.common.money import price_text
from gems_and_gold.common.svg import Drawing, safe, stack, tag

from ..base.chart import Chart
from ..base.markup import Markup, button, quiet, row
from ..base.panel import discard
from ..base.static_picture import drawing_of
from ..labs.lab import Lab
from .debrief import MarketDebrief
from .market_plot import MarketPlot

_SIMULATED = "The other traders are simulated, and are no evidence about people."
_FIRST_STEP = "There is no price yet. Offer to buy, to sell or both, and guess what it will be."
_LABELS = {
    "buy_quantity": "Buy up to",
    "buy_limit": "at no more than $",
    "sell_quantity": "Sell up to",
    "sell_limit": "at no less than $",
    "forecast": "Forecast $",
}


class SoloMarket(Lab):
    """Trade in a call market against simulated value traders, trend followers and guessers.

    The options are those of `classroom.Market`. You have the first of the `traders` seats. The
    fundamental value is drawn in the debrief, which follows the last period.
    """

    def __init__(
        self,
        asset: Asset | None = None,
        *,
        traders: int = 10,
        cash: float = 1000,
        shares: int = 4,
        borrowing: float = 0,
        show_value: bool = False,
        seed: int | None = None,
    ) -> None:
        asset = Asset() if asset is None else asset
        terms = Terms(
            asset=asset, cash=cash, shares=shares, borrowing=borrowing, show_value=show_value
        )
        traders = checks.whole("traders", traders, least=2, most=100)
        seed = secrets.randbelow(10**9) if seed is None else checks.whole("seed", seed, least=0)
        super().__init__()
        self._floor = Floor.opening(terms, traders, seed)
        self._form = Markup(on_click=self._guarded(self._act))
        self._markets = MarketPlot(height=270)
        self._charts = ipywidgets.HBox([Chart(self._markets.prices), Chart(self._markets.volumes)])
        self._rules = Markup()
        self._trading = ipywidgets.VBox([self._verdict, self._form, self._charts, self._rules])
        self._ending = Markup(on_click=self._guarded(self._act))
        self._after = ipywidgets.VBox([self._ending])
        self._show(self._trading, self._after)
        self._draw()

    def report(self) -> MarketReport:
        """The tables of the periods played so far. You are seat 0."""
        floor = self._floor
        traders = [
            {"seat": seat, "kind": f"simulated {kind_of(seat)}" if seat else "you"}
            | outcome(floor, seat)
            for seat in range(len(floor.cash))
        ]
        ledger = pd.DataFrame(ledger_rows(floor), columns=list(LEDGER))
        return MarketReport(ledger.assign(market=1), pd.DataFrame(traders).assign(market=1))

    def _picture(self) -> Drawing:
        """With no chart to draw, the picture is of the words."""
        if self._charts.layout.display != "none":
            return super()._picture()
        words = (drawing_of(part, saving=True) for part in (self._verdict, self._rules))
        return stack([drawing for drawing in words if drawing])

    def _do_send(self, texts: str) -> None:
        """The boxes' texts come with the click, so an order is never sent half typed."""
        if not texts.strip():
            self._say("Type an order or a forecast first, or sit this period out.")
            return
        typed = dict(zip(_LABELS, texts.split("\n"), strict=True))
        try:
            self._floor = submit_typed(self._floor, 0, typed, typed_number)
        except ValueError as error:
            self._say(str(error))
        else:
            self._close_period()

    def _do_skip(self, _: str) -> None:
        self._close_period()

    def _do_again(self, _: str) -> None:
        floor = self._floor
        self._floor = Floor.opening(floor.terms, len(floor.cash), floor.seed + 1)
        self._draw()

    def _close_period(self) -> None:
        floor = self._floor
        kinds = [None, *map(kind_of, range(1, len(floor.cash)))]
        rng = random.Random(f"traders in period {floor.period} of {floor.seed}")
        self._floor = close_period(floor, kinds, rng)
        self._draw()

    def _draw(self) -> None:
        floor = self._floor
        seen = statement(floor, 0)
        self._form.stamp += 1
        self._ending.stamp += 1
        self._form.html = _order_form(floor.period)
        facts = " ".join(f"{name}: {value}." for name, value in seen["facts"])
        self._tell(f"{seen['title']}. {facts}", seen["news"] or _FIRST_STEP)
        rules = [*seen["rules"], _SIMULATED]
        if floor.history or floor.terms.show_value:
            self._charts.layout.display, self._rules.html = None, quiet(" ".join(rules))
        else:  # with nothing to draw yet, the rules take the charts' place
            points = (tag("li", safe(rule)) for rule in rules)
            self._charts.layout.display = "none"
            self._rules.html = tag("ul", *points, class_="gg-verdict gg-terms")
        self._markets.show(
            {1: [past.price for past in floor.history]},
            {1: [past.volume for past in floor.history]},
            chosen=1,
            periods=floor.terms.asset.periods,
            values=floor.terms.values[:-1] if floor.terms.show_value else (),
        )
        self._trading.layout.display = "none" if floor.is_over else None
        for old in self._after.children[1:]:
            discard(old)
        self._after.children, self._ending.html = [self._ending], ""
        if floor.is_over:
            self._debrief(seen["title"])

    def _debrief(self, farewell: str) -> None:
        report = self.report()
        gain = report.traders["trading_gain"][0]
        result = f"Your trades {'lost' if gain < 0 else 'gained'} {price_text(abs(gain))}."
        words = tag("b", safe(f"{farewell} {result}"), class_="gg-prompt")
        self._ending.html = row(words, button("Play again", "again", data_once=""))
        labels = {(1, seat): kind for seat, kind in enumerate(report.traders["kind"])}
        debrief = MarketDebrief(report, labels=labels, note=_SIMULATED)
        self._after.children = [self._ending, debrief]


def _order_form(period: int) -> str:
    """Each period has its own boxes, which start empty."""
    boxes = []
    for name, label in _LABELS.items():
        hint = "shares" if name.endswith("quantity") else "price"
        box = tag("input", name=name, placeholder=hint, autocomplete="off", class_="gg-input")
        boxes.append(tag("label", safe(label), box))
    sends = " ".join(_LABELS)
    return tag("div", *boxes, class_="gg-row gg-order", data_key=period) + row(
        button(
            "Send, and close the period", "send ", kind="primary", data_input=sends, data_once=""
        ),
        button("Sit this period out", "skip", data_once=""),
    )
