"""A weak bidder against a strong one, where revenue equivalence fails."""

import ipywidgets
import numpy as np
from scipy import stats

from gems_and_gold.auctions import asymmetric_first_price
from gems_and_gold.common.colours import BLUE, ORANGE
from gems_and_gold.common.money import dollars

from ..base.plot import Plot
from .lab import AMOUNTS, TOP, VALUES, Lab

_STRONG_TOPS = (100, 125, 150, 200, 250, 300, 400)
_FORMATS = ["First-price", "Second-price"]


class AsymmetryLab(Lab):
    """One bidder's value is up to $100. Stretch the other's, and compare the two formats."""

    def __init__(self) -> None:
        super().__init__()
        # Solved now, because a solution takes longer than a slider should.
        self._solved = {
            top: asymmetric_first_price([VALUES, stats.uniform(0, top)]) for top in _STRONG_TOPS
        }
        self._top = ipywidgets.SelectionSlider(
            options=_STRONG_TOPS, value=200, description="Strong bidder's highest value"
        )
        self._bids = bids = Plot(
            x="Value ($)",
            y="First-price bid ($)",
            width=540,
            x_range=(0, _STRONG_TOPS[-1]),
            y_range=(0, 0.85 * TOP),
        )
        bids.line("weak", BLUE, "Weak bidder")
        bids.line("strong", ORANGE, "Strong bidder", "dashed")
        self._revenue = revenue = Plot(
            x="Format", y="Expected revenue ($)", width=340, x_range=_FORMATS, y_range=(0, 65)
        )
        revenue.bars("revenue", BLUE)
        self._lay_out([self._top], [bids, revenue])

    def _draw(self) -> None:
        found, stronger = self._solved[self._top.value], np.linspace(0, self._top.value, 101)
        first, second = found.expected_revenue(), found.second_price_revenue()
        self._bids.draw("weak", AMOUNTS, found.bid(0, AMOUNTS))
        self._bids.draw("strong", stronger, found.bid(1, stronger))
        self._revenue.draw("revenue", _FORMATS, [first, second])
        self._tell(
            f"First-price earns {dollars(first, 2)}, second-price {dollars(second, 2)}.",
            f"At a value of $80, weak bids {dollars(found.bid(0, 80), 2)} and strong "
            f"{dollars(found.bid(1, 80), 2)}. The lower value wins "
            f"{abs(1 - found.efficiency()):.1%} of first-price auctions.",
        )
