"""A straight line through bids against values, with honest error bars."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from gems_and_gold.auctions.checks import Floats


@dataclass(frozen=True)
class Fit:
    """bid = intercept + slope * value. ``slope_margin`` is half the slope's 95 % interval."""

    intercept: float
    slope: float
    slope_margin: float
    _covariance: tuple[float, float, float]  # of the intercept, both, the slope; times t squared

    def band(self, values: ArrayLike) -> tuple[Floats, Floats]:
        """The lower and upper edge of the line's 95 % confidence band at each value."""
        x = np.asarray(values, dtype=float)
        line = self.intercept + self.slope * x
        margin = np.sqrt(np.polyval(np.multiply(self._covariance[::-1], [1, 2, 1]), x).clip(0))
        return line - margin, line + margin

    def __repr__(self) -> str:
        slope = f"({self.slope:.2f} ± {self.slope_margin:.2f})"
        return f"bid = {round(self.intercept, 2) + 0.0:.2f} + {slope} × value"


def fit_line(values: Floats, bids: Floats, bidders: ArrayLike) -> Fit | None:
    """Least squares, or None with fewer than three bidders or three different values.

    Bids scatter more at high values, and one student's bids resemble each other. So the errors
    are MacKinnon and White's HC3, with each bidder's rows added up as one cluster.
    """
    people, person = np.unique(np.asarray(bidders, dtype=str), return_inverse=True)
    if len(people) < 3 or len(np.unique(values)) < 3:
        return None
    x = values - values.mean()
    slope_weights = x / (x @ x)
    weights = np.array([1 / len(x) - values.mean() * slope_weights, slope_weights])
    intercept, slope = weights @ bids
    leverage = 1 / len(x) + x * slope_weights
    misses = (bids - intercept - slope * values) / (1 - leverage).clip(1e-12)
    influence = np.array([np.bincount(person, row * misses) for row in weights])
    (a, both), (_, b) = influence @ influence.T * stats.t.ppf(0.975, len(people) - 2) ** 2
    covariance = float(a), float(both), float(b)
    return Fit(float(intercept), float(slope), float(np.sqrt(b)), covariance)
