"""What a reserve earns, beside what one more bidder earns."""

from functools import cache
from typing import Any

import ipywidgets
import numpy as np
from scipy import stats

from gems_and_gold.auctions import Auction, optimal_reserve
from gems_and_gold.auctions.numerics.array_types import Floats
from gems_and_gold.auctions.numerics.distributions import Values
from gems_and_gold.auctions.numerics.equilibrium import expected_prices
from gems_and_gold.common.colours import BLUE, GREEN, GREY, ORANGE
from gems_and_gold.common.money import dollars

from ..base.plot import Plot
from .lab import AMOUNTS, TOP, VALUES, Lab, slider

_MOST_BIDDERS = 6
_DISTRIBUTIONS = {
    "Uniform, $0 to $100": VALUES,
    "Uniform, $60 to $100": stats.uniform(60, 40),
    "Exponential, mean $30": stats.expon(scale=30),
    "Lognormal, median $40": stats.lognorm(0.4, scale=40),
}


class ReserveLab(Lab):
    """Set a reserve, and try to beat a seller who has none but one more bidder."""

    def __init__(self, *, bidders: int = 2, reserve: int = 20) -> None:
        super().__init__()
        self._reserve = slider("Reserve", "reserve", reserve, 0, TOP)
        self._bidders = slider("Bidders", "bidders", bidders, 1, _MOST_BIDDERS)
        self._values = ipywidgets.Dropdown(options=list(_DISTRIBUTIONS), description="Values")
        axis: dict[str, Any] = {"y": "Expected revenue ($)", "y_range": (0, TOP)}
        self._by_reserve = curve = Plot(x="Reserve ($)", x_range=(0, TOP), **axis)
        curve.line("curve", BLUE, "Your bidders")
        curve.line("one more", GREEN, "One more, no reserve", "dashed")
        curve.dots("you", ORANGE)
        self._by_bidders = crowd = Plot(x="Bidders", x_range=(0.7, _MOST_BIDDERS + 0.3), **axis)
        crowd.line("none", GREY, "No reserve", "dotted")
        crowd.line("best", BLUE, "Best")
        crowd.line("more", GREEN, "One more", "dashed")
        crowd.dots("you again", ORANGE)
        self._lay_out([self._reserve, self._bidders, self._values], [curve, crowd])

    def _draw(self) -> None:
        name, n, reserve = self._values.value, self._bidders.value, self._reserve.value
        distribution = _DISTRIBUTIONS[name]
        revenues, best = _revenues(name)
        curve, at_best, without = revenues[n - 1, :-1], revenues[:-1, -1], revenues[:, 0]
        self._by_reserve.draw("curve", AMOUNTS, curve)
        self._by_reserve.draw("one more", [0, TOP], without[n])
        self._by_reserve.draw("you", reserve, curve[reserve])
        crowds = np.arange(1, _MOST_BIDDERS + 1)
        self._by_bidders.draw("none", crowds, without[:-1])
        self._by_bidders.draw("best", crowds, at_best)
        self._by_bidders.draw("more", crowds, without[1:])
        self._by_bidders.draw("you again", n, curve[reserve])
        for plot in (self._by_reserve, self._by_bidders):
            plot.figure.y_range.end = 1.05 * without[-1]

        auction = Auction("english", bidders=n, distribution=distribution, reserve=reserve)
        self._tell(
            f"A reserve of {dollars(reserve)} earns {dollars(curve[reserve], 2)}, and leaves "
            f"{1 - auction.efficiency():.0%} of lots unsold.",
            f"The best, {dollars(best)}, earns {dollars(at_best[n - 1], 2)}. "
            f"One more bidder and no reserve earns {dollars(without[n], 2)}.",
        )


@cache
def _revenues(name: str) -> tuple[Floats, float]:
    """Revenue by number of bidders and by reserve, the best coming last; and the best."""
    values, best = Values(_DISTRIBUTIONS[name]), optimal_reserve(_DISTRIBUTIONS[name])
    reserves = np.append(AMOUNTS, best)
    rows = [expected_prices(values, n, n - 1, reserves) for n in range(1, _MOST_BIDDERS + 2)]
    return np.array(rows), best
