"""The price and volume of some markets, period by period."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import Any

from gems_and_gold.common.colours import BLUE, GREEN, GREY, ORANGE, PURPLE

from ..base.plot import Plot

Series = Sequence[float | None]


class MarketPlot:
    """`prices` and `volumes` are two figures. One market stands out, and any others are grey."""

    def __init__(self, *, height: int = 350) -> None:
        options: dict[str, Any] = {"height": height, "x_range": (0.5, 15.5), "y_range": (0, 1)}
        self._prices = prices = Plot(x="Period", y="Price ($)", width=560, **options)
        prices.many_lines("all prices", GREY, alpha=0.6)
        prices.dots("all dots", GREY, size=5)
        prices.line("value", GREEN, "Value", "dashed")
        prices.line("median", BLUE, "Median price", "dotdash")
        prices.line("forecast", PURPLE, "Forecast", "dotted")
        prices.line("price", ORANGE, "Price")
        prices.dots("price", ORANGE, size=10)
        self._volumes = volumes = Plot(x="Period", y="Shares traded", width=320, **options)
        volumes.many_lines("all volumes", GREY, alpha=0.6)
        volumes.bars("volume", ORANGE, alpha=0.8)
        self.prices, self.volumes = prices.figure, volumes.figure
        for axis in (self.prices.xaxis, self.volumes.xaxis, self.volumes.yaxis):
            axis.ticker.min_interval = 1

    def show(
        self,
        prices: Mapping[Any, Series],
        volumes: Mapping[Any, Series],
        *,
        chosen: Any,
        periods: int,
        values: Series = (),
        forecasts: Series = (),
    ) -> None:
        """Each series starts at period 1, and has None or NaN where there is nothing to draw."""
        others = [market for market in prices if market != chosen]
        medians = [_median(period) for period in zip(*prices.values(), strict=False)]
        self._prices.draw("value", *_points(values))
        self._prices.draw("median", *_points(medians if others else ()))
        self._prices.draw("forecast", *_points(forecasts))
        self._prices.draw("price", *_points(prices[chosen]))
        self._volumes.draw("volume", *_points(volumes[chosen]))

        lines = [_points(prices[market]) for market in others]
        self._prices.draw_lines("all prices", lines)
        self._prices.draw(
            "all dots", [x for xs, _ in lines for x in xs], [y for _, ys in lines for y in ys]
        )
        self._volumes.draw_lines("all volumes", [_points(volumes[market]) for market in others])

        # A wild forecast may leave the chart, but may not flatten it.
        self.prices.y_range.end = 1.15 * (_highest([values, *prices.values()]) or 100)
        self.volumes.y_range.end = 1.1 * max(_highest(volumes.values()), 5)
        self.prices.x_range.end = self.volumes.x_range.end = periods + 0.5


def _points(series: Series) -> tuple[list[int], list[float]]:
    known = {period: y for period, y in enumerate(series, 1) if y is not None and y == y}
    return list(known), list(known.values())


def _median(series: Series) -> float | None:
    _, known = _points(series)
    return median(known) if known else None


def _highest(many: Iterable[Series]) -> float:
    return max((y for series in many for y in _points(series)[1]), default=0)
