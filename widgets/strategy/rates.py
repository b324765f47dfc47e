"""Win rates with their confidence intervals, beside a fair share."""

import math
from collections.abc import Mapping, Sequence

import ipywidgets
import pandas as pd

from gems_and_gold import win_rates
from gems_and_gold.common.checks import impossible
from gems_and_gold.common.colours import DASHES, INK, MARKERS, SEATS
from gems_and_gold.common.words import listed, plural

from ..base.plot import Plot, plain
from ..labs.lab import Lab


class RatePlot:
    """A dot and a 95 % interval for each bot or seat, in one series for each of the `labels`."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.plot = plot = Plot(
            x="Bot", y="Win rate (%)", x_range=["-"], y_range=(0, 100), width=800, height=340
        )
        self.figure = plot.figure
        self.figure.xgrid.visible = False
        self._series = [f"rates {i}" for i in range(len(labels))]
        tips = [("win rate", "@y{0.0} %"), ("interval", "@low{0.0} to @high{0.0} %")]
        for i, (name, label) in enumerate(zip(self._series, labels, strict=True)):
            plot.intervals(name, SEATS[i], line_width=4)
            plot.hover([plot.dots(name, SEATS[i], plain(label), MARKERS[i], size=16)], tips)
        plot.line("fair share", INK, "Fair share", DASHES[1], line_width=2)
        plot.legend.ncols = 5

    def show(self, tables: Sequence[pd.DataFrame], players: int) -> None:
        """`tables` come from `win_rates`. Any series beyond them is emptied."""
        names = list(dict.fromkeys(plain(str(name)) for table in tables for name in table.index))
        self.figure.x_range.factors = names
        is_crowded = max(map(len, names)) * len(names) > 75
        self.figure.xaxis.major_label_orientation = 0.3 if is_crowded else 0.0
        self.figure.xaxis.axis_label = str(tables[0].index.name).capitalize()
        highest = max(1 / players, *(table["high"].max() for table in tables))
        self.figure.y_range.end = min(20 * math.ceil(highest * 5 + 0.1), 104)
        self.plot.draw("fair share", [(names[0], -0.5), (names[-1], 0.5)], 100 / players)
        for i, series in enumerate(self._series):
            table = tables[i] if i < len(tables) else tables[0][:0]
            offset = 0.13 * (i - (len(tables) - 1) / 2)
            places = [(plain(str(name)), offset) for name in table.index]
            rate, low, high = (100 * table[column] for column in ("win_rate", "low", "high"))
            self.plot.draw(series, places, rate, low=low, high=high)


def verdict(table: pd.DataFrame, players: int) -> tuple[str, str]:
    """Who leads, and whose interval leaves out a fair share."""
    prefix = "seat " if table.index.name == "seat" else ""
    named = table.rename(index=lambda name: f"{prefix}{name}")
    leader, best = next(named.nlargest(1, "win_rate").iterrows())
    headline = (
        f"Top is {leader}, with {100 * best['win_rate']:.0f} % "
        f"({100 * best['low']:.0f} to {100 * best['high']:.0f} %) "
        f"of {plural(int(best['games']), 'game')}."
    )
    sides = {"above": named["low"] > 1 / players, "below": named["high"] < 1 / players}
    clear = [
        f"Clearly {side} a fair share: {listed(named.index[is_clear])}."
        for side, is_clear in sides.items()
        if is_clear.any()
    ]
    return headline, " ".join(clear) or "Every interval holds a fair share, so it could be luck."


class WinRateChart(Lab):
    """The win rates of a tournament, or of up to six under their names, by "bot" or by "seat".

    A slider counts fewer deals, to show what a shorter run would have said. `figure` is the Bokeh
    figure.
    """

    def __init__(
        self, results: pd.DataFrame | Mapping[str, pd.DataFrame], *, by: str = "bot"
    ) -> None:
        named = results if isinstance(results, Mapping) else {"Win rate, 95 % interval": results}
        if not 1 <= len(named) <= len(SEATS):
            raise ValueError(f"The chart shows 1 to {len(SEATS)} tournaments, not {len(named)}.")
        if by not in ("bot", "seat"):
            raise impossible("by", by, "'bot' or 'seat'")
        for frame in named.values():
            win_rates(frame, by="bot"), win_rates(frame, by="seat")  # refuses any other table
        sizes = {int(frame["seat"].max()) + 1 for frame in named.values()}
        if len(sizes) > 1:
            raise ValueError("The tournaments must have the same number of players, to compare.")

        super().__init__()
        self._results = {str(label): frame.copy() for label, frame in named.items()}
        self._players = sizes.pop()
        most = max(frame["deal"].nunique() for frame in named.values())
        self._deals = ipywidgets.IntSlider(most, 1, most, description="Deals counted")
        self._by = ipywidgets.Dropdown(options=["bot", "seat"], value=by, description="By")
        self._rates = RatePlot(list(self._results))
        self.figure = self._rates.figure
        self._lay_out([self._deals, self._by], [self._rates.plot])

    def _draw(self) -> None:
        tables = []
        for frame in self._results.values():
            counted = frame[frame["deal"].isin(frame["deal"].unique()[: self._deals.value])]
            table = win_rates(counted, by=self._by.value)
            tables.append(table.sort_index() if self._by.value == "seat" else table)
        self._rates.show(tables, self._players)
        headline, detail = verdict(tables[0], self._players)
        label = f"{next(iter(self._results))}. " if len(tables) > 1 else ""
        self._tell(label + headline, detail)
