"""A share's fundamental value, beside the payments that add up to it."""

import numpy as np

from gems_and_gold.bubbles import Asset
from gems_and_gold.common.colours import BLUE, GREEN, ORANGE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import plural

from ..base.plot import Plot
from ..labs.lab import Lab, slider

_PERIODS = 15
_ALL = (0.4, _PERIODS + 0.6)


class ValueLab(Lab):
    """Change what a share pays, and see its value in each of 15 periods.

    `dividend` and `redemption` are in dollars, and `interest` and `survival` in percent.
    """

    def __init__(
        self, *, dividend: int = 24, redemption: int = 0, interest: int = 0, survival: int = 100
    ) -> None:
        super().__init__()
        self._period = slider("Today's period", "period", 1, 1, _PERIODS)
        self._dividend = slider("Mean dividend ($)", "dividend", dividend, 0, 40)
        self._redemption = slider("Paid at the end ($)", "redemption", redemption, 0, 600, 10)
        self._interest = slider("Interest (%)", "interest", interest, 0, 20)
        self._survival = slider("Survival (%)", "survival", survival, 50, 100)
        self._path = path = Plot(
            x="Period", y="Fundamental value ($)", x_range=_ALL, y_range=(0, 400)
        )
        path.line("values", BLUE, "Value")
        path.dots("today", ORANGE, "Today")
        self._parts = parts = Plot(
            x="Paid after period", y="Worth today ($)", x_range=_ALL, y_range=(0, 30)
        )
        parts.bars("dividends", BLUE, "Dividend")
        parts.dots("redemption", GREEN, "Paid at the end", "diamond")
        amounts = [self._dividend, self._redemption, self._interest, self._survival]
        self._lay_out([self._period, *amounts], [path, parts])

    def _draw(self) -> None:
        today = self._period.value
        asset = Asset(
            periods=_PERIODS,
            dividends=[self._dividend.value],
            redemption=self._redemption.value,
            interest=self._interest.value / 100,
            survival=self._survival.value / 100,
        )
        values, waits = asset.fundamental_values(), np.arange(_PERIODS - today + 1)
        kept = asset.survival / (1 + asset.interest)
        dividends = asset.dividends[0] / (1 + asset.interest) * kept**waits
        redemption = asset.redemption * kept ** len(waits)
        self._path.draw("values", np.arange(1, _PERIODS + 1), values)
        self._path.draw("today", today, values[today - 1])
        self._parts.draw("dividends", today + waits, dividends)
        self._parts.draw("redemption", _PERIODS, redemption)
        self._path.figure.y_range.end = max(400, 1.1 * values.max())
        self._parts.figure.y_range.end = max(30, 1.1 * dividends[0], 1.1 * redemption)

        change = round(asset.redemption - values[0], 2)
        trend = "rises" if change > 0 else "falls" if change else "stays flat"
        self._tell(
            f"In period {today} a share is worth {dollars(values[today - 1], 2)}.",
            f"That is {dollars(dividends.sum(), 2)} for {plural(len(waits), 'dividend')}, and "
            f"{dollars(redemption, 2)} for the payment at the end. Its value {trend} over time.",
        )
