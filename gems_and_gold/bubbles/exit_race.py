"""Why those who know of a bubble stay in it, after Abreu and Brunnermeier (2003)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gems_and_gold.common import checks


@dataclass(frozen=True, kw_only=True)
class ExitRace:
    """A price that keeps growing after its value has stopped, until enough traders have sold.

    The price grows at the rate `growth`, net of interest. The value stops growing at a random time,
    which comes at the rate `arrival`. Traders learn of it one by one, evenly over the time
    `window`, and none knows their place in the line. Once the fraction `share` of them has sold,
    the price falls to the value.

    >>> race = ExitRace(growth=0.05, arrival=0.01, window=20, share=0.5)
    >>> round(race.wait(), 2), round(race.size(), 2)
    (2.92, 0.48)
    """

    growth: float
    arrival: float
    window: float
    share: float

    def __post_init__(self) -> None:
        for name in ("growth", "arrival", "window", "share"):
            given = getattr(self, name)
            if checks.number(name, given) <= 0:
                raise checks.impossible(name, given, "above 0")
            checks.settle(self, **{name: float(given)})
        checks.share("share", self.share)

    @property
    def _lag(self) -> float:
        """The time from the first sale to the crash, if all wait equally long."""
        return self.window * self.share

    def wait(self) -> float:
        """How long each trader knowingly rides the bubble, in equilibrium.

        A trader leaves when the growth just pays for the risk: growth = hazard × size.
        Raises `ValueError` if growth pays for any risk, so that selling never bursts the bubble.
        """
        hazard = self.arrival / -math.expm1(-self.arrival * self._lag)
        size = self.growth / hazard
        if size >= 1:
            raise ValueError(
                f"Selling never bursts this bubble: a growth of {self.growth:g} pays even for the "
                f"risk of losing everything. It takes a growth below {hazard:.4g}, a shorter "
                "window, a smaller share or a faster arrival."
            )
        return max(-math.log1p(-size) / self.growth - self._lag, 0.0)

    def size(self) -> float:
        """The part of the price that is lost in the crash, in equilibrium."""
        return -math.expm1(-self.growth * (self._lag + self.wait()))

    def expected_gain(self, waits: ArrayLike, *, others: float | None = None) -> Any:
        """What you expect to gain by each of `waits`, for a dollar that you could take out at once.

        You have just learned of the bubble, and it still stands. The `others` wait that long after
        they learn: by default, the equilibrium's wait.
        """
        own = checks.numbers("waits", waits)
        if (own < 0).any():
            raise checks.impossible("waits", waits, "at least 0")
        others = self.wait() if others is None else checks.number("others", others, least=0)

        # The bubble bursts at the age `life`. Its age as you learn of it is at most `oldest`, with
        # a density in proportion to exp(arrival × age). You get out if that age is below `safe`.
        life = self._lag + others
        oldest = min(self.window, life)
        own = np.minimum(own, life)  # by then it has surely burst
        safe = np.minimum(life - own, oldest)

        def total(rate: float, start: Any, end: Any, scale: Any) -> Any:
            """The integral of exp(rate × age + scale) over ages, with no overflow on the way."""
            peak = np.maximum(rate * start, rate * end) + scale - self.arrival * oldest
            span = -np.expm1(-abs(rate) * (end - start)) / abs(rate) if rate else end - start
            return np.exp(peak) * span

        sold = total(self.arrival, 0, safe, self.growth * own)  # at the price, exp(growth × wait)
        caught = total(self.arrival - self.growth, safe, oldest, 0)  # at exp(-growth × age)
        gain = (sold + caught) / total(self.arrival, 0, oldest, 0) - 1
        return float(gain) if gain.ndim == 0 else gain
