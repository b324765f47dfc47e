"""How far prices strayed from value: the measures of Stöckl, Huber and Kirchler (2010)."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gems_and_gold.common import checks


@dataclass(frozen=True)
class Mispricing:
    """`rd` is the relative deviation, and `rad` the relative absolute deviation.

    An `rd` of 0.2 says that shares were 20 % too dear on average. In `rad`, a period that was too
    cheap does not cancel one that was too dear.
    """

    rd: float
    rad: float


def mispricing(prices: ArrayLike, fundamentals: ArrayLike) -> Mispricing:
    """The mean gap between price and fundamental value, as a share of the mean value.

    Give one of each for every period. A period with no trade has the price NaN, None or NA: it
    has no gap, but counts in the mean value. With no trade at all, both measures are NaN.

    >>> mispricing([20, 50, 10], [30, 20, 10])
    Mispricing(rd=0.333..., rad=0.666...)
    """
    values = checks.numbers("fundamentals", fundamentals)
    if values.ndim != 1 or not values.any() or values.min() < 0:
        needed = "a list with a value for each period, none below 0 and some above"
        raise checks.impossible("fundamentals", fundamentals, needed)
    listed = np.asarray(prices, dtype=object)
    if listed.shape != values.shape:
        raise checks.impossible("prices", prices, f"a list of {len(values)}, like the fundamentals")
    gaps = [
        checks.number("Each of the prices", price, least=0) - value
        for price, value in zip(listed, values, strict=True)
        if pd.isna(price) is not True
    ]
    if not gaps:
        return Mispricing(math.nan, math.nan)
    return Mispricing(
        rd=float(np.mean(gaps) / values.mean()), rad=float(np.mean(np.abs(gaps)) / values.mean())
    )
