"""A line through bids against values, and means and their differences, with honest error bars."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse, stats

from ..numerics.array_types import Floats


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


def mean_margin(sample: "pd.Series[float]") -> tuple[float, float]:
    """A sample's mean, and half its 95 % interval.

    A row's index label is a person, or a frozenset of people. Rows with one label are one cluster.
    """
    sample = sample.dropna()
    return float(sample.mean()), _margin([sample])


def difference_margin(first: "pd.Series[float]", second: "pd.Series[float]") -> tuple[float, float]:
    """``first``'s mean minus ``second``'s, and half the 95 % interval of that.

    Rows with one index label, in either sample, are one cluster. If nobody recurs within a sample
    this is Welch's interval, or the paired t test's if both have the same labels.
    """
    first, second = first.dropna(), second.dropna()
    return float(first.mean() - second.mean()), _margin([first, -second])


def _margin(samples: "list[pd.Series[float]]") -> float:
    """For the sum of the samples' means; NaN unless each has people for two separate clusters."""
    parts = [_by_label((each - each.mean()) / len(each)) for each in samples]
    if min(map(len, parts)) < 2:
        return math.nan
    linked, separate = np.transpose([_overlaps(part) for part in parts])
    if separate.min() < 2:
        return math.nan
    parts = [part * math.sqrt(len(part) / (len(part) - 1)) for part in parts]
    unlinked = np.array([part @ part for part in parts])
    variances = np.maximum(linked, unlinked)
    if not variances.any():
        return 0.0
    together = _by_label(pd.concat(parts))
    error = math.sqrt(together @ together + np.sum(variances - unlinked))
    welch = variances.sum() ** 2 / np.sum(variances**2 / (separate - 1))
    return float(stats.t.ppf(0.975, min(welch, len(together) - 1)) * error)


def _by_label(rows: "pd.Series[float]") -> "pd.Series[float]":
    return rows.groupby(level=0, sort=False).sum()


def _overlaps(misses: "pd.Series[float]") -> tuple[float, float]:
    """The variance of a mean, and how many clusters its people could fill with no overlap.

    A student's habit goes with them from group to group. So the product of two clusters' misses
    counts towards the variance whenever they share a person, as a cluster's own square does.
    """
    groups = [label if isinstance(label, frozenset) else {label} for label in misses.index]
    members = pd.Series([list(group) for group in groups]).explode()
    person, people = pd.factorize(members)
    sits_in = sparse.csr_array((np.ones(len(members)), (members.index, person)))
    overlap = (sits_in @ sits_in.T).sign()
    apart = 1 - overlap.nnz / len(groups) ** 2  # makes up for misses being from their own mean
    if not apart:
        return math.nan, 1
    miss = misses.to_numpy()
    return float(miss @ (overlap @ miss)) / apart, len(people) * len(groups) / len(members)
