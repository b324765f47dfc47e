"""The debrief's charts. Each is built once, and then given new data."""

from typing import Any

import numpy as np
import pandas as pd
from bokeh.core.properties import value
from bokeh.models import ColumnDataSource, LinearAxis, NumeralTickFormatter

from gems_and_gold.auctions.bids.debrief import Debrief
from gems_and_gold.auctions.bids.notes import Note
from gems_and_gold.auctions.playable_models import play_of
from gems_and_gold.engine.colours import BLUE, GREEN, GREY, INK, ORANGE, RED

from ..base.chart import Chart
from ..base.style import new_figure
from .parts import overbid_word, takings_word

MOST_POINTS = 3000


def ranged_figure(x: str, y: str, height: int = 350, x_range: Any = (0, 1)) -> Any:
    """Its ranges are set by hand, because Bokeh cannot find them while it has no data."""
    plot = new_figure(x=x, y=y, width=570, height=height, x_range=x_range, y_range=(0, 1))
    for axis in plot.select(LinearAxis):
        axis.formatter = NumeralTickFormatter(format="0.[0000]a")  # 20m, not 2.000e+7
    return plot


def empty_source(name: str, *columns: str) -> Any:
    return ColumnDataSource({column: [] for column in columns or ("x", "y")}, name=name)


def set_range(axis: Any, low: float, high: float) -> None:
    padding = (high - low) * 0.04 or 1
    axis.start, axis.end = float(low - padding), float(high + padding)


class BidsChart(Chart):
    """Bids against values, with the equilibrium and the fitted line."""

    def __init__(self) -> None:
        plot = ranged_figure("Value ($)", "Bid ($)")
        self._points, self._over, self._off = (
            empty_source("bids"),
            empty_source("over"),
            empty_source("off"),
        )
        self._theory, self._fit = (
            empty_source("equilibrium"),
            empty_source("fit", "x", "y", "low", "high"),
        )
        plot.varea("x", "low", "high", source=self._fit, color=ORANGE, alpha=0.3)
        plot.line(
            "x",
            "x",
            source=self._theory,
            color=GREY,
            line_dash="dotted",
            line_width=2,
            legend_label="Bid = value",
        )
        plot.scatter(source=self._points, size=9, color=BLUE, alpha=0.8, legend_label="Bid")
        plot.scatter(
            source=self._over,
            size=11,
            marker="triangle",
            color=RED,
            alpha=0.8,
            legend_label="Overbid",
        )
        plot.scatter(source=self._off, size=14, marker="x", color=RED, line_width=3)
        plot.line(source=self._theory, color=GREEN, line_width=4, legend_label="Equilibrium")
        plot.line(
            source=self._fit, color=ORANGE, line_width=3, line_dash="dashed", legend_label="Fit"
        )
        self._words = "Bid = value", "Overbid"
        super().__init__(plot)

    def draw(self, debrief: Debrief, role: str) -> list[Note]:
        """The bids of one role. Returns notes on whatever could not be drawn as it is."""
        play = play_of(debrief.auction)
        table = debrief.table[debrief.table["role"] == role] if play.has_roles else debrief.table
        rows = table[(table["observed"] | table.index.isin(debrief.overbids.index))]
        rows, notes = rows.dropna(subset="value"), []
        if len(rows) > MOST_POINTS:
            notes.append(Note(f"The chart shows {MOST_POINTS:,} of the {len(rows):,} bids."))
            rows = rows.sample(MOST_POINTS, random_state=0)
        low, high = play.span
        left, right = np.min([low, *rows["value"]]), np.max([high, *rows["value"]])
        is_off = rows["bid"] > 1.5 * right  # one joker must not flatten everybody else
        top = np.max([right, *rows["bid"][~is_off]])
        if is_off.any():
            notes.append(Note(f"Bids above the chart, marked ×: {is_off.sum()}."))
        is_over = rows.index.isin(debrief.overbids.index)
        for source, which in [(self._points, ~is_over), (self._over, is_over)]:
            source.data = {
                "x": rows["value"][which & ~is_off].tolist(),
                "y": rows["bid"][which & ~is_off].tolist(),
            }
        self._off.data = {"x": rows["value"][is_off].tolist(), "y": [top] * is_off.sum()}

        grid = np.linspace(low, high, 101)
        self._theory.data = {"x": grid, "y": play.bids(grid, role)}
        self._fit.data = {"x": [], "y": [], "low": [], "high": []}
        if fit := debrief.fit_for(role):
            x = np.linspace(rows["value"].min(), rows["value"].max(), 41)
            below, above = fit.band(x)
            self._fit.data = {"x": x, "y": (below + above) / 2, "low": below, "high": above}
        set_range(self.figure.x_range, left, right)
        set_range(
            self.figure.y_range, np.nanmin([left, *rows["bid"], *self._theory.data["y"]]), top
        )
        self.figure.xaxis.axis_label = f"{play.private.capitalize()} ($)"
        if self._words != (words := (f"Bid = {play.private}", overbid_word(play))):
            diagonal, _, overbid, *_ = self.figure.legend.items
            diagonal.label, overbid.label = map(value, words)  # which redraws the whole chart
            self._words = words
        if play.reacts:
            notes.append(Note("The green line is for the first drop-out."))
        return notes


class Histogram(Chart):
    """All that can be drawn of bids whose values are unknown."""

    def __init__(self) -> None:
        plot = ranged_figure("Bid ($)", "Number of bids")
        self._bars = empty_source("histogram", "left", "right", "top")
        plot.quad(left="left", right="right", top="top", bottom=0, source=self._bars, color=BLUE)
        super().__init__(plot)

    def draw(self, bids: "pd.Series[float]") -> list[Note]:
        lower, upper = bids.quantile([0.25, 0.75])
        shown = bids[bids <= upper + 5 * (upper - lower)]
        counts, edges = np.histogram(shown, bins=min(30, len(shown) // 3 + 1))
        self._bars.data = {"left": edges[:-1], "right": edges[1:], "top": counts}
        set_range(self.figure.x_range, edges[0], edges[-1])
        self.figure.y_range.end = 1.05 * float(counts.max())
        beyond = len(bids) - len(shown)
        return [Note(f"Bids beyond the chart's right edge: {beyond:,}.")] if beyond else []


class RevenueChart(Chart):
    _BARS = ("The class", "Theory, same values", "Theory, long run")

    def __init__(self) -> None:
        plot = ranged_figure("", "Revenue per auction ($)", x_range=self._BARS)
        plot.xaxis.major_label_text_font_size = "15px"
        plot.xgrid.visible = False
        self._bars = empty_source("revenue", "x", "y", "colour")
        self._error = empty_source("error", "x", "low", "high")
        plot.vbar(x="x", top="y", width=0.6, color="colour", source=self._bars)
        plot.segment(
            "x",
            "low",
            "x",
            "high",
            source=self._error,
            color=INK,
            line_width=4,
            legend_label="± 2 standard errors",
        )
        super().__init__(plot)

    def draw(self, debrief: Debrief) -> None:
        heights = [debrief.revenue, debrief.equilibrium_revenue, debrief.predicted_revenue]
        low, high = debrief.revenue + np.array([-2, 2]) * debrief.revenue_se
        self._bars.data = {"x": list(self._BARS), "y": heights, "colour": [BLUE, GREEN, GREY]}
        self._error.data = {"x": [self._BARS[0]], "low": [low], "high": [high]}
        self.figure.y_range.end = 1.1 * float(np.nanmax([*heights, high])) or 1
        self.figure.yaxis.axis_label = f"{takings_word(play_of(debrief.auction))} per auction ($)"


class ReplayChart(Chart):
    def __init__(self) -> None:
        plot = ranged_figure("Bid ($)", "Profit ($)", height=315)
        self._curves = empty_source("replay", "bid", "profit", "expected")
        self._made, self._tried = empty_source("made"), empty_source("tried")
        plot.line(
            "bid",
            "profit",
            source=self._curves,
            color=BLUE,
            line_width=4,
            legend_label="This round",
        )
        plot.line(
            "bid",
            "expected",
            source=self._curves,
            color=GREEN,
            line_width=3,
            line_dash="dashed",
            legend_label="On average",
        )
        plot.scatter(
            source=self._made, size=16, marker="square", color=RED, legend_label="Bid made"
        )
        plot.scatter(source=self._tried, size=13, color=ORANGE, legend_label="Bid tried")
        super().__init__(plot)

    def draw(self, replay: pd.DataFrame, bid: float, profit: float) -> None:
        self._curves.data = {name: replay[name].tolist() for name in ("bid", "profit", "expected")}
        self._made.data = {"x": [bid], "y": [profit]}
        profits = replay[["profit", "expected"]]
        set_range(self.figure.x_range, 0, replay["bid"].max())
        set_range(self.figure.y_range, profits.min().min(), profits.max().max())

    def mark(self, bid: float, profit: float) -> None:
        self._tried.data = {"x": [bid], "y": [profit]}
