"""Kollier's falling auction: the auctioneer may match the best bid, or sell and take a commission.

The auctioneer matches a bid b when value - b beats commission * b. So a bid is accepted with
chance H(b) = F((1 + commission) * b), and a bidder must beat that as well as the other bidders.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.integrate import cumulative_trapezoid

from gems_and_gold.common import checks

from .commission import OnCommission
from .numerics import first_refusal_bids
from .numerics.array_types import Floats, like_input
from .numerics.equilibrium import win_chance
from .simulation import Outcomes, Simulated

_STEPS = 5000


@dataclass(frozen=True, kw_only=True, repr=False)
class FirstRefusalAuction(OnCommission, Simulated):
    """A first-price or Dutch auction among `bidders` outsiders, whose best bid may be matched.

    The holder of that right is the auctioneer, whose value comes from the same distribution. By
    selling instead, they earn the share `commission` of the price. The equilibrium is found on a
    grid, to four or five digits, and checked against every other bid before it is used.
    """

    commission: float = 0.0
    _depths: Floats = field(init=False, compare=False)
    _grid: Floats = field(init=False, compare=False)
    _bids: Floats = field(init=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        values = self._values
        values.require_no_negatives("A first-refusal auction")
        # Half the steps are even in log(depth), for the top; half in probability, for the bulk.
        even = -np.log(np.linspace(0, 1, _STEPS // 2)[1:-1])
        depths = np.union1d(np.geomspace(1e-9 / self.bidders, 25, _STEPS), even)[::-1]
        grid, first = np.unique(values.at_depth(depths), return_index=True)
        depths, grid = depths[first][np.isfinite(grid)], grid[np.isfinite(grid)]
        bids = first_refusal_bids.solve(values, depths, grid, self.bidders - 1, 1 + self.commission)
        checks.settle(self, _depths=depths, _grid=grid, _bids=bids)

    def bid(self, values: ArrayLike) -> Any:
        """An outsider's equilibrium bid at each value."""
        own = checks.numbers("values", values)
        self._values.require_inside(own, rarest=self._grid[-1])
        return like_input(np.minimum(np.interp(own, self._grid, self._bids), own))

    def expected_revenue(self) -> float:
        """The average price, whoever pays it, before the commission is taken out."""
        return self._mean(self._bids)

    def bidder_surplus(self) -> float:
        """The average profit of all the outsiders together."""
        beyond = self.bidders * self._values.moment_above(self._grid[-1], power=1)
        return self._mean((self._grid - self._bids) * self._accepted(self._bids)) + beyond

    def auctioneer_gain(self, value: float | None = None) -> float:
        """The auctioneer's expected profit or commission, at this value or else over all."""
        fees, limits = self.commission * self._bids, (1 + self.commission) * self._bids
        if value is not None:
            return self._mean(fees + (checks.number("value", value) - limits).clip(0))
        under = cumulative_trapezoid(-np.expm1(-self._depths), self._grid, initial=0)
        over = under[-1] - under + self._values.moment_above(self._grid[-1], power=1)
        excess = np.interp(limits, self._grid, over) + (self._grid[0] - limits).clip(0)
        return self._mean(fees + excess)

    def efficiency(self) -> float:
        """The chance that the lot ends with whoever values it most, the auctioneer included."""
        return 1 - self._mean(np.abs(np.exp(-self._depths) - self._accepted(self._bids)))

    def expected_gain(self, value: float, bids: ArrayLike) -> Any:
        """What an outsider with this value expects from each bid, against equilibrium rivals."""
        value, offers = checks.number("value", value), checks.numbers("bids", bids)
        rival = np.interp(offers, self._bids, self._grid, left=self._values.low)
        chance = win_chance(self._values.depth(rival), self.bidders - 1) * self._accepted(offers)
        return like_input(chance * (value - offers))

    def _gain_by_limit(self, value: float, limits: Floats) -> Floats:
        """What the auctioneer expects from matching every bid up to each limit."""
        fees = self.commission * self._bids
        extra = np.cumsum((value - self._bids - fees) * self._weights)
        return np.asarray(self._mean(fees) + np.interp(limits, self._bids, extra, left=0))

    def _surplus_has_variance(self) -> bool:
        return self._values.has_variance

    def _play(self, rng: np.random.Generator, count: int) -> Outcomes:
        best = self._values.at_depth(rng.standard_exponential(count) / self.bidders)
        holder = self._values.at_depth(rng.standard_exponential(count))
        price = np.interp(best, self._grid, self._bids)
        sold = holder - price < self.commission * price
        return Outcomes(price, (best - price) * sold, sold == (best > holder))

    def _accepted(self, bids: Floats) -> Floats:
        return self._values.below((1 + self.commission) * bids)

    def _mean(self, amounts: Floats) -> float:
        """The average over the best outsider's value, of amounts given at the grid's values."""
        return float(amounts @ self._weights)

    @cached_property
    def _weights(self) -> Floats:
        higher = -np.expm1(-self.bidders * self._depths)
        return -np.diff(np.concatenate([[1], (higher[:-1] + higher[1:]) / 2, [0]]))
