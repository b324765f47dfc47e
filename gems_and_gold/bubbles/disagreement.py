"""The option to resell to someone who disagrees with you, after Harrison and Kreps (1978)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gems_and_gold.common import checks

Floats = NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """Types of investor who are neutral to risk, have deep pockets, and disagree about the future.

    `beliefs` has a matrix for each type: row s holds its chances of each state next period, given
    state s today. Next period's state sets next period's dividend, from `dividends`. A dollar next
    period is worth `discount` today.

    >>> a, b = [[1 / 2, 1 / 2], [2 / 3, 1 / 3]], [[2 / 3, 1 / 3], [1 / 4, 3 / 4]]
    >>> market = Disagreement(beliefs=[a, b], dividends=[0, 1], discount=0.75)
    >>> market.holding_values().round(2)
    array([[1.33, 1.22],
           [1.45, 1.91]])
    >>> market.prices().round(2)
    array([1.85, 2.08])
    """

    beliefs: Any
    dividends: Any
    discount: float

    def __post_init__(self) -> None:
        dividends = checks.numbers("dividends", self.dividends)
        if dividends.ndim != 1 or not dividends.size or dividends.min() < 0:
            needed = "a list with an amount of at least 0 for each state"
            raise checks.impossible("dividends", self.dividends, needed)
        beliefs, states = checks.numbers("beliefs", self.beliefs), len(dividends)
        if beliefs.shape[1:] != (states, states) or not len(beliefs):
            needed = f"a list of {states} by {states} matrices, as there are {states} dividends"
            raise checks.impossible("beliefs", self.beliefs, needed)
        if beliefs.min() < 0 or np.abs(beliefs.sum(axis=2) - 1).max() > 1e-6:
            raise ValueError(
                "Each row of beliefs must hold chances of at least 0 that add up to 1."
            )
        discount = checks.number("discount", self.discount)
        if not 0 <= discount < 1:
            raise checks.impossible("discount", self.discount, "at least 0 and less than 1")
        beliefs /= beliefs.sum(axis=2, keepdims=True)
        checks.settle(
            self,
            beliefs=tuple(tuple(map(tuple, matrix)) for matrix in beliefs.tolist()),
            dividends=tuple(dividends.tolist()),
            discount=discount,
        )

    def holding_values(self) -> Floats:
        """What the share is worth to someone who must keep it for ever, by type and state."""
        return np.array([self._value(np.array(belief)) for belief in self.beliefs])

    def prices(self, *, short_selling: float = 0) -> Floats:
        """The price in each state, when the share can be resold.

        With no short selling, the keenest type sets it: p = discount × the largest P (d + p).

        `short_selling`, from 0 to 1, lets the others be heard. Each type then takes a position in
        proportion to the profit that it expects, a short one being only `short_selling` times as
        large, and the shares that exist are few beside those positions. At 1, the price follows
        the average belief.
        """
        ease = checks.share("short_selling", short_selling)
        prices = self._value(np.mean(self.beliefs, axis=0))
        while True:  # each pass raises the prices, and there are only so many sets of buyers
            higher = self._value(self._market_belief(prices, ease))
            if (higher <= prices * (1 + 1e-12)).all() or higher.sum() <= prices.sum():
                return higher
            prices = higher

    def _value(self, belief: Floats) -> Floats:
        """The solution of v = discount × P (d + v)."""
        weights = self.discount * belief
        value = np.linalg.solve(np.eye(len(belief)) - weights, weights @ self.dividends)
        return np.asarray(value, dtype=np.float64)

    def _market_belief(self, prices: Floats, ease: float) -> Floats:
        """For each state, the mix of beliefs at which the buyers take what the others sell."""
        payoffs, types = prices + self.dividends, len(self.beliefs)
        # Row k is for k + 1 buyers: each counts fully, and each short seller counts `ease`.
        voices = np.where(np.tri(types), 1, ease)
        voices /= voices.sum(axis=1, keepdims=True)
        rows = []
        for opinions in np.swapaxes(self.beliefs, 0, 1):
            mixes = voices @ opinions[np.argsort(-opinions @ payoffs)]
            rows.append(mixes[np.argmax(mixes @ payoffs)])
        return np.array(rows)
