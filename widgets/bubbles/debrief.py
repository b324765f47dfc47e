"""A market's debrief: prices against value, forecasts against prices, and who gained from whom."""

import math
from collections.abc import Mapping
from typing import Any

import ipywidgets

from gems_and_gold.bubbles.report import MarketReport
from gems_and_gold.common.colours import BLUE, RED
from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import plural

from ..base.chart import Chart
from ..base.html_table import table
from ..base.markup import Markup
from ..base.plot import Plot
from ..labs.lab import Lab
from .market_plot import MarketPlot

_PAGES = ("Prices", "Forecasts", "Gains")
_PAIRS = 7


class MarketDebrief(Lab):
    """Shows a `MarketReport`, a page at a time.

    `labels` name traders, by market and seat. `note` is on every page, and `history` on the first.
    """

    def __init__(
        self,
        report: MarketReport,
        *,
        labels: Mapping[Any, str] | None = None,
        note: str = "",
        history: str = "",
    ) -> None:
        super().__init__()
        self.report, self._labels, self._note = report, labels or {}, note
        self._history = history
        if report.ledger.empty:
            self._tell("The market closed before its first call, so nothing was traded.")
            self._show(self._verdict)
            return
        markets = report.markets.index.tolist()
        self._page = ipywidgets.Dropdown(options=_PAGES, description="Show")
        self._market = ipywidgets.Dropdown(options=markets, description="Market")
        self._market.layout.display = None if len(markets) > 1 else "none"
        self._markets = MarketPlot(height=330)
        self._by_trader = gains = Plot(x="Trader", y="Gain from trading ($)", height=330)
        gains.bars("gains", BLUE, "Gained")
        gains.bars("losses", RED, "Lost")
        gains.figure.xaxis.ticker.min_interval = 1
        self._table = Markup(layout={"flex": "0 0 auto"})
        self._charts = [Chart(self._markets.prices), Chart(gains.figure)]
        self._lay_out([self._page, self._market], [*self._charts, self._table])

    def _draw(self) -> None:
        page, market = self._page.value, self._market.value
        self._charts[0].layout.display = "none" if page == "Gains" else None
        self._charts[1].layout.display = None if page == "Gains" else "none"
        by_market = dict(iter(self.report.periods.groupby("market")))
        own = by_market[market]
        shown = by_market if page == "Prices" else {market: own}
        self._markets.show(
            {number: rows["price"].tolist() for number, rows in shown.items()},
            {number: rows["volume"].tolist() for number, rows in shown.items()},
            chosen=market,
            periods=len(own),
            values=own["value"].tolist(),
            forecasts=own["forecast"].tolist() if page == "Forecasts" else (),
        )
        headline, detail, header, rows = getattr(self, f"_{page.lower()}")(market, own)
        self._tell(headline, f"{detail} {self._note}")
        self._table.html = f'<div class="gg-scrolls">{table(header, rows)}</div>'

    def _prices(self, market: int, _own: Any) -> tuple[str, str, list[str], list[Any]]:
        markets = self.report.markets
        rows = [
            (number, percent(row["rd"]), percent(row["rad"]), int(row["volume"]))
            for number, row in markets.iterrows()
        ]
        rd, rad = markets["rd"][market], markets["rad"][market]
        header = ["Market", "RD", "RAD", "Traded"]
        if math.isnan(rd):
            return "Nobody traded in this market, so it has no price.", "", header, rows
        side = "above" if rd >= 0 else "below"
        return (
            f"On average, the price was {percent(abs(rd))} {side} the fundamental value (RD).",
            f"Counting gaps on both sides, it was off by {percent(rad)} (RAD). {self._history}",
            header,
            rows,
        )

    def _forecasts(self, market: int, own: Any) -> tuple[str, str, list[str], list[Any]]:
        header = ["Period", "Forecast", "Price"]
        rows = [(r.period, dollars(r.forecast, 2), dollars(r.price, 2)) for r in own.itertuples()]
        error = self.report.markets["forecast_error"][market]
        if math.isnan(error):
            return "No period had both a forecast and a price.", "", header, rows
        both = own.dropna(subset=["forecast", "price"])
        return (
            f"A forecast missed the price by {dollars(error, 2)} on average.",
            f"The median forecast was too high in {(both.forecast > both.price).sum()} of "
            f"{len(both)} periods, and too low in {(both.forecast < both.price).sum()}.",
            header,
            rows,
        )

    def _gains(self, market: int, _own: Any) -> tuple[str, str, list[str], list[Any]]:
        traders, transfers = self.report.traders, self.report.transfers
        traders = traders[traders["market"] == market]
        gain = traders["trading_gain"]
        for name, side in ("gains", gain > 0), ("losses", gain < 0):
            self._by_trader.draw(name, traders["seat"][side] + 1, gain[side])
        rows = [
            (
                self._name(market, row["winner"]),
                self._name(market, row["loser"]),
                dollars(row["amount"]),
            )
            for row in transfers[transfers["market"] == market].head(_PAIRS).to_dict("records")
        ]
        broke = traders["unpaid"][traders["unpaid"] > 0]
        debts = f" {len(broke)} went bankrupt, and cost the bank {dollars(broke.sum())}."
        return (
            f"By trading, {plural(int((gain > 0).sum()), 'trader')} gained "
            f"{dollars(gain[gain > 0].sum())} from {plural(int((gain < 0).sum()), 'other')}.",
            "A gain is a sale above the fundamental value, or a purchase below it."
            + (debts if len(broke) else ""),
            ["Gained", "From", "Amount"],
            rows,
        )

    def _name(self, market: int, seat: int) -> str:
        label = self._labels.get((market, seat))
        return f"{seat + 1}. {label}" if label else f"Trader {seat + 1}"


def percent(share: float) -> str:
    return "–" if math.isnan(share) else f"{round(100 * share)} %".replace("-", "−")
