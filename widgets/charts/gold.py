"""Black Friday's charts side by side: prices, wealth, and the black cases in the bag."""

from typing import Any

import goldgame
from gems_and_gold.common import colours
from gems_and_gold.engine.beside_board import has_stand_ins
from goldgame.picture.timeline import market_rows, wealth_rows

from ..base.chart import Chart
from ..base.plot import Plot
from .live import ChartRow, GameChart, Row, SeatLines
from .prices import PriceChart


class _NarrowPriceChart(PriceChart):
    _WIDTH = 420


class WealthChart(GameChart):
    _ENGINE = goldgame

    def __init__(self, game: Any, *, reveal: bool) -> None:
        super().__init__(game)
        self._reveal = reveal
        plot = Plot(x="turn", y="wealth", width=380, height=300, compact=True)
        self.figure = plot.figure
        self._lines = SeatLines(plot, "turn", "wealth", markers=False)
        plot.count_along_x(5)
        self.figure.y_range.update(start=float("nan"), min_interval=20)  # debt goes below 0
        self._show(Chart(self.figure))
        self._follow(game)

    def _shows_shares(self) -> bool:
        return (self._reveal or self.game.state.is_over) and not has_stand_ins(self.game)

    def _rows(self) -> list[Row]:
        states = self.game.states
        if self.game.state.is_over and has_stand_ins(self.game):  # the final count is made up
            states = states[:-1]
        return wealth_rows(states, self.game.players, reveal=self._shows_shares())

    def _redraw(self) -> None:
        label = "wealth" if self._shows_shares() else "wealth, less secret shares"
        self.figure.yaxis[0].axis_label = label
        self._lines.show(self._rows(), self.game.players)


class BagChart(GameChart):
    _ENGINE = goldgame
    _COLUMNS = ("turn", "black_in_bag", "crash")

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._plot = plot = Plot(
            x="turn", y="black cases in the bag", width=280, height=300, compact=True
        )
        self.figure = plot.figure
        look = {"source": plot.source("bag", self._COLUMNS), "color": colours.INK}
        self.figure.step("turn", "black_in_bag", mode="after", line_width=2.5, **look)
        dots = plot.dots("bag", colours.INK, x="turn", y="black_in_bag", size=3)
        plot.hover([dots], [("turn", "@turn"), ("black cases", "@black_in_bag")])
        plot.count_along_x(5)
        self.figure.yaxis.ticker.min_interval = 1
        self.figure.y_range.update(start=-0.2, min_interval=3)
        self._show(Chart(self.figure))
        self._follow(game)

    def _rows(self) -> list[Row]:
        return market_rows(self.game.states)

    def _redraw(self) -> None:
        self._plot.draw_rows("bag", self._rows())


class GoldCharts(ChartRow):
    """Three live charts of a game or a table: `prices`, `wealth` and `bag`.

    Each has `figure`, `data()` and `save(path)`. Wealth leaves out the players' secret shares
    until the game is over, or `reveal` is set.
    """

    def __init__(self, game: Any, *, reveal: bool = False) -> None:
        self.prices = _NarrowPriceChart(game)
        self.wealth = WealthChart(game, reveal=reveal)
        self.bag = BagChart(game)
        super().__init__(self.prices, self.wealth, self.bag)
