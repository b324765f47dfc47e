"""The charts of several rounds. An earlier class is laid over them in hollow markers."""

from typing import Any

import numpy as np
import pandas as pd
from bokeh.models import FixedTicker

from gems_and_gold.common.colours import BLUE, GREEN, GREY, INK, ORANGE

from ..base.plot import Plot, plain
from .charts import DebriefChart, debrief_plot


class _Comparison(DebriefChart):
    """This class with its 95 % intervals, over places 0, 1, 2, ... that have names."""

    def __init__(self, plot: Plot) -> None:
        plot.intervals("class", INK, line_width=2)
        plot.dots("class", BLUE, "The class (95 %)", size=15)
        hollow = {"size": 15, "fill_color": None, "line_width": 3}
        plot.dots("earlier", ORANGE, "Earlier class", "square", **hollow)
        plot.figure.xgrid.visible = False
        plot.figure.xaxis.ticker = FixedTicker(ticks=[])
        super().__init__(plot)

    def _place(
        self, names: list[str], now: pd.DataFrame, measure: str, then: Any, others: Any = ()
    ) -> None:
        x, y, margin = np.arange(len(names)), now[measure], now[f"{measure}_margin"]
        self._plot.draw("class", x, y, low=y - margin, high=y + margin)
        self._plot.draw("earlier", x + 0.12, then)
        self.figure.xaxis.ticker.ticks = x.tolist()
        self.figure.xaxis.major_label_overrides = dict(enumerate(map(plain, names)))
        self.figure.x_range.start, self.figure.x_range.end = -0.5, len(names) - 0.5
        marks = [*y, *then, *others]
        low, high = np.nanmin(marks), np.nanmax(marks)
        reach = high - low  # the interval of two or three auctions must not flatten the rest
        ends = np.clip([*y - margin, *y + margin], low - reach, high + reach)
        self._plot.fit_y([low, high, *ends])


class LearningChart(_Comparison):
    """How far bids were from the equilibrium, round by round."""

    def __init__(self) -> None:
        plot = debrief_plot("Round", "Distance from equilibrium ($)", height=270)
        plot.line("learning", BLUE, line_width=2)
        super().__init__(plot)

    def draw(self, rounds: pd.DataFrame, earlier: Any) -> None:
        """`earlier` has a distance, or NaN, for each round."""
        is_mixed = rounds["format"].nunique() > 1 and len(rounds) <= 6
        names = [
            f"{number}\n{_stacked(name)}" if is_mixed else str(number)
            for number, name in rounds["format"].items()
        ]
        self._place(names, rounds, "distance", earlier, [0])
        places = rounds.reset_index(drop=True)
        x: list[float] = []
        y: list[float] = []
        for _, alike in places.groupby("format"):  # one line for each format
            x, y = [*x, *alike.index, np.nan], [*y, *alike["distance"], np.nan]
        self._plot.draw("learning", x, y)


class FormatsChart(_Comparison):
    """Each format's revenue, beside the theory."""

    def __init__(self) -> None:
        plot = debrief_plot("", "Revenue per auction ($)", height=270)
        plot.dots("same values", GREEN, "Theory, same values", "diamond", size=17)
        plot.dots("long run", GREY, "Long run", "triangle", size=15)
        super().__init__(plot)

    def draw(self, formats: pd.DataFrame, earlier: Any, takings: str) -> None:
        """`takings` is the word for what changed hands: a revenue, or in procurement a price."""
        self.figure.yaxis.axis_label = f"{takings} per auction ($)"
        x = np.arange(len(formats))
        same, long = formats["equilibrium_revenue"], formats["predicted_revenue"]
        self._plot.draw("same values", x - 0.12, same)
        self._plot.draw("long run", x - 0.24, long)
        self._place([*map(_stacked, formats.index)], formats, "revenue", earlier, [*same, *long])


def _stacked(name: str) -> str:
    return name.replace(", ", "\n")
