"""Hundreds of bubbles laid over each other, and one of them taken apart."""

from typing import Any

import ipywidgets
import pandas as pd

from gems_and_gold.common.checks import impossible
from gems_and_gold.common.colours import BLUE, GREY, INK, ORANGE, RED
from gems_and_gold.common.money import dollars

from ..base.plot import Plot
from ..labs.lab import Lab

_NEEDED = "game adjustment draws coloured black crash_odds crash price_before price"
_START, _CRASH = "the start", "the first crash"


class BubbleLab(Lab):
    """Every game's average share price, and the odds of a crash in the one that you pick.

    `forecasts` is the table from `goldgame.odds.forecasts`.
    """

    def __init__(self, forecasts: pd.DataFrame) -> None:
        if not isinstance(forecasts, pd.DataFrame) or set(_NEEDED.split()) - set(forecasts):
            raise impossible("forecasts", forecasts, "the table of goldgame.odds.forecasts(games)")
        if forecasts.empty:
            raise ValueError("forecasts holds no adjustment yet: play further into the games.")
        super().__init__()
        self._table = forecasts.copy()
        self._first_crash = forecasts[forecasts["crash"]].groupby("game")["adjustment"].min()
        numbers = forecasts["game"].unique().tolist()
        self._game = ipywidgets.SelectionSlider(options=numbers, description="Game")
        self._zero = ipywidgets.Dropdown(
            options=[_START, _CRASH] if len(self._first_crash) else [_START],
            description="Line up at",
        )

        self._prices = prices = Plot(x="Adjustment", y="Average share price ($)", width=480)
        prices.many_lines("all", GREY, alpha=min(0.6, 3.5 / len(numbers) ** 0.5))
        prices.line("median", BLUE, "Median", "dashed")
        prices.line("price", ORANGE, "This game")
        prices.dots("crashes", RED, "Crash", "inverted_triangle")
        self._odds = odds = Plot(
            x="Adjustment", y="Chance of a crash (%)", y_range=(0, 105), width=400
        )
        odds.bars("odds", ORANGE, "This game")
        odds.line("mean odds", BLUE, "Mean of all", "dashed")
        odds.dots("crash odds", RED, marker="inverted_triangle", line_color=INK)
        prices.figure.y_range.start = 0
        for plot in (prices, odds):
            plot.figure.xaxis.ticker.min_interval = 1
        self._lined_up = None
        self._lay_out([self._game, self._zero], [prices, odds])

    def _draw(self) -> None:
        if self._lined_up != self._zero.value:
            self._draw_all_games()
        own = self._table[self._table["game"] == self._game.value]
        self._describe(own)
        own = own.dropna(subset="x")  # a game with no crash cannot be lined up at one
        crashes = own[own["crash"]]
        self._prices.draw("price", *_path(own))
        self._prices.draw("crashes", crashes["x"], crashes["price"])
        self._odds.draw("odds", own["x"], 100 * own["crash_odds"])
        self._odds.draw("crash odds", crashes["x"], 100 * crashes["crash_odds"])

    def _draw_all_games(self) -> None:
        self._lined_up, table = self._zero.value, self._table
        at_crash = self._lined_up == _CRASH
        table["x"] = table["adjustment"] - (table["game"].map(self._first_crash) if at_crash else 0)
        paths = [_path(own) for _, own in table.dropna(subset="x").groupby("game")]
        self._prices.draw_lines("all", paths)
        by_step = table.groupby("x")
        common = by_step.size() >= len(paths) / 4  # a few long games say little about the rest
        median, mean = by_step["price"].median()[common], by_step["crash_odds"].mean()[common]
        self._prices.draw("median", median.index, median)
        self._odds.draw("mean odds", mean.index, 100 * mean)
        for plot in (self._prices, self._odds):
            plot.figure.xaxis.axis_label = (
                "Adjustments since the first crash" if at_crash else "Adjustment"
            )

    def _describe(self, own: pd.DataFrame) -> None:
        crashes = own[own["crash"]].to_dict("records")
        if not crashes:
            self._tell(f"Game {self._game.value} had no crash.")
            return
        first = crashes[0]
        self._tell(
            f"Game {self._game.value} first crashed at adjustment {first['adjustment']}, "
            f"when the chance was {100 * first['crash_odds']:.0f} %.",
            f"{first['draws']} cases were drawn from {first['coloured']} coloured and "
            f"{first['black']} black. The average price went from "
            f"{dollars(first['price_before'])} to {dollars(first['price'])}.",
        )


def _path(own: pd.DataFrame) -> tuple[list[Any], list[Any]]:
    """A game's prices after each adjustment, starting from just before the first."""
    start = own.head(1)
    return [*(start["x"] - 1), *own["x"]], [*start["price_before"], *own["price"]]
