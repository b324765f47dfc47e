"""Share prices and silver over a game of Black Friday, with a fan for the next adjustment."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

import ipywidgets

import goldgame
from gems_and_gold.common import colours
from goldgame import COLOURS, odds
from goldgame.picture.pieces import SHARES
from goldgame.picture.timeline import market_rows

from ..base.chart import Chart
from ..base.plot import Plot
from .live import GameChart, Row

_SERIES = SHARES | {"silver": colours.GREY}
_FIELDS = ("turn", *_SERIES, "level", "black_in_bag")
_FAN = ("name", "colour", "marker", "x", "low", "middle", "high", "xs", "ys")


class PricePlot:
    """The figure itself, which the tables and steppers also use."""

    def __init__(self, *, width: int, height: int, title: str = "") -> None:
        self._plot = plot = Plot(
            x="turn", y="price", title=title, width=width, height=height, compact=True
        )
        self.figure = figure = plot.figure
        is_narrow = width < 560

        fan = plot.source("fan", _FAN)
        figure.patches("xs", "ys", source=fan, color="colour", alpha=0.15, line_width=0)
        plot.intervals("fan", "colour", line_width=2)
        odds_marks = plot.dots("fan", "colour", marker="marker", y="middle", size=7)
        plot.source("prices", _FIELDS)
        plot.source("latest", _FIELDS)
        for i, (name, colour) in enumerate(_SERIES.items()):
            label = name[0].upper() if is_narrow and name in COLOURS else name
            dash, thickness = colours.DASHES[i], 4 if name == "silver" else 2.5
            line = plot.line("prices", colour, label, dash, x="turn", y=name, line_width=thickness)
            plot.dots("latest", colour, label, colours.MARKERS[i], x="turn", y=name, size=10)
        # Any thicker, and the legend's small cross is a blot.
        plot.dots("crashes", colours.INK, "crash", "x", size=16, line_width=1.75)

        tips = [(name.replace("_", " "), f"@{name}") for name in _FIELDS]
        plot.hover([line], tips, mode="vline")
        tips = [("after the next adjustment", "@name"), ("median", "@middle")]
        plot.hover([odds_marks], [*tips, ("10th to 90th percentile", "@low to @high")])
        if is_narrow:
            plot.legend.update(spacing=1, label_standoff=1, glyph_width=16, label_width=8)
        plot.count_along_x(5)
        plot.dollars_along_y()

    def show(self, states: Sequence[goldgame.State], outlook: odds.Odds | None) -> None:
        rows = market_rows(states)
        self._plot.draw_rows("prices", rows)
        self._plot.draw_rows("latest", rows[-1:])
        crashes = [row for row in rows if row["crash"]]
        heights = [1.1 * max(row[name] for name in _SERIES) for row in crashes]
        self._plot.draw("crashes", [row["turn"] for row in crashes], heights)
        self._plot.draw_rows("fan", _fan(rows[-1], outlook) if outlook else [])


def _fan(now: Row, outlook: odds.Odds) -> list[Row]:
    """Side by side to the right of now: the next adjustment's turn is not known."""
    rows, stride = [], max(now["turn"], 8) * 0.035
    for i, (name, chances) in enumerate({**outlook.prices, "silver": outlook.silver}.items()):
        low, middle, high = (_percentile(chances, Fraction(p, 100)) for p in (10, 50, 90))
        x = now["turn"] + stride * (i + 3)
        values = (name, _SERIES[name], colours.MARKERS[i], x, low, middle, high)
        wedge = ([now["turn"], x, x], [now[name], low, high])
        rows.append(dict(zip(_FAN, (*values, *wedge), strict=True)))
    return rows


def _percentile(chances: Mapping[int, Fraction], share: Fraction) -> int:
    prices = sorted(chances)
    totals = accumulate(chances[price] for price in prices)
    return next(price for price, total in zip(prices, totals, strict=True) if total >= share)


def odds_for(position: Any) -> odds.Odds | None:
    """The odds for a view or a state, or none once the game is over."""
    is_over = position.phase == "over" if isinstance(position, goldgame.View) else position.is_over
    return None if is_over else odds.next_adjustment(position)


class PriceChart(GameChart):
    """The five share prices and silver, live. Crashes are marked, and hovering gives details.

    With `odds`, a fan shows the spectator's 10th to 90th percentile for the next adjustment.
    `data()` has one row for each turn.
    """

    _ENGINE, _WIDTH = goldgame, 760

    def __init__(self, game: Any, *, odds: bool = True) -> None:
        super().__init__(game)
        self._plot = PricePlot(width=self._WIDTH, height=300)
        self.figure = self._plot.figure
        self._odds = ipywidgets.Checkbox(
            odds, description="Odds for the next adjustment", indent=False
        )
        self._watch(self._odds, self._redraw)
        self._show(Chart(self.figure), self._odds)
        self._follow(game)

    def _rows(self) -> list[Row]:
        return market_rows(self.game.states)

    def _redraw(self) -> None:
        states = self.game.states
        self._plot.show(states, odds_for(states[-1].view(None)) if self._odds.value else None)
