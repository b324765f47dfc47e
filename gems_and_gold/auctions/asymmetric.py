"""A first-price auction between two bidders whose values come from different distributions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.integrate import simpson
from scipy.interpolate import PchipInterpolator

from gems_and_gold.common import checks

from .formats.first_price import first_price_bid
from .numerics import asymmetric_bids
from .numerics.array_types import Floats, like_input
from .numerics.distributions import Values
from .numerics.quadrature import area
from .private_values import PrivateValues
from .simulation import Outcomes, Simulated


def asymmetric_first_price(distributions: Sequence[Any]) -> "AsymmetricEquilibrium":
    """Solve the auction for two risk-neutral bidders, with no reserve.

    Values must be at least 0. A weak bidder who cannot win at a profit bids their value.
    A ValueError says so if the numerical solution does not converge.

    >>> from scipy import stats
    >>> round(asymmetric_first_price([stats.uniform(0, 1), stats.uniform(0, 2)]).max_bid, 6)
    0.666667
    """
    return AsymmetricEquilibrium(distributions)


class AsymmetricEquilibrium(Simulated):
    """What `asymmetric_first_price` returns. Bidders are 0 and 1, in the order given."""

    def __init__(self, distributions: Sequence[Any]) -> None:
        if not isinstance(distributions, list | tuple) or len(distributions) != 2:
            raise ValueError("Give a list of exactly two distributions, one for each bidder.")
        first, second = self._pair = [Values(distribution) for distribution in distributions]
        for values in self._pair:
            values.require_no_negatives("An asymmetric auction")
        self._low = min(first.low, second.low)
        path, self._lowest_bid = asymmetric_bids.solve(self._pair)
        self._path = path
        still_to_rise = path.depths[0, 0] * path.margins[1, 0]
        if still_to_rise > 1e-6 * (path.bids[0] - self._low):
            raise ValueError(
                f"The top bid of {first} against {second} did not converge: "
                "both tails are too heavy."
            )
        self._curves = [_curve(np.log(t), np.log(path.bids - self._low)) for t in path.depths]

    def __repr__(self) -> str:
        return f"asymmetric_first_price([{self._pair[0]}, {self._pair[1]}])"

    @property
    def max_bid(self) -> float:
        """The highest bid. Both share it, since nobody pays more than a sure win needs."""
        return float(self._path.bids[0])

    def bid(self, bidder: int, values: ArrayLike) -> Any:
        """That bidder's equilibrium bid at each value, or best reply outside the support."""
        bidder, own = _which(bidder), checks.numbers("values", values)
        bids = self._bids(bidder, own.ravel(), self._pair[bidder].depth(own.ravel()))
        return like_input(bids.reshape(own.shape))

    def expected_revenue(self) -> float:
        """The average winning bid."""
        low = self._low
        return low + sum(self._when_winning(i, self._path.bids - low) for i in (0, 1))

    def second_price_revenue(self) -> float:
        """For comparison: the average price if the same two meet in a second-price auction."""
        first, second = self._pair
        knots = np.union1d(first.knots(self._low), second.knots(self._low))
        return self._low + area(lambda x: first.above(x) * second.above(x), knots)

    def win_chance(self, bidder: int) -> float:
        """The chance that this bidder wins."""
        return self._when_winning(_which(bidder), 1.0)

    def efficiency(self) -> float:
        """The chance that the bidder with the higher value wins."""
        path, wrong = self._path, 0.0
        for winner, loser in ((0, 1), (1, 0)):
            as_high = self._pair[loser].depth(path.bids + path.margins[winner])
            wrong += self._when_winning(
                winner, -np.expm1((path.depths[loser] - as_high).clip(max=0))
            )
        return 1 - wrong

    def expected_gain(self, bidder: int, value: float, bids: ArrayLike) -> Any:
        """What that bidder expects from each bid at this value, if the other plays equilibrium."""
        rival, path, low = 1 - _which(bidder), self._path, self._low
        value, offers = checks.number("value", value), checks.numbers("bids", bids)
        inverse = _curve(-np.log(path.bids - low), np.log(path.depths[rival]))
        depths = np.exp(inverse(-np.log(offers.clip(path.bids[-1], self.max_bid) - low)))
        chance = np.exp(-depths)
        if (under := offers < path.bids[-1]).any():  # there the rival bids a fixed share of value
            stretch = 1 + path.margins[rival, -1] / (path.bids[-1] - low)
            chance = np.where(
                under, self._pair[rival].below(low + (offers - low) * stretch), chance
            )
        return like_input(np.where(offers < self.max_bid, chance, 1.0) * (value - offers))

    def _surplus_has_variance(self) -> bool:
        return all(values.has_variance for values in self._pair)

    def _play(self, rng: np.random.Generator, count: int) -> Outcomes:
        depths = rng.standard_exponential((2, count))
        own = np.array([self._pair[i].at_depth(depths[i]) for i in (0, 1)])
        bids = np.array([self._bids(i, own[i], depths[i]) for i in (0, 1)])
        price, won = bids.max(axis=0), np.where(bids[0] > bids[1], own[0], own[1])
        return Outcomes(price, won - price, won == own.max(axis=0))

    def _bids(self, bidder: int, own: Floats, depths: Floats) -> Floats:
        low, solved = self._low, self._path.depths[bidder]
        bids = low + np.exp(self._curves[bidder](np.log(depths.clip(solved[0], solved[-1]))))
        under = depths > solved[-1]
        mine, rival = self._pair[bidder], self._pair[1 - bidder]
        if asymmetric_bids.same_start(self._pair):  # bid as the rival would against their own twin
            twins = PrivateValues(rival, count=2, reserve=low, risk_aversion=0, rivals=1)
            bids[under] = first_price_bid(twins, own[under].clip(low))
        else:
            bids[under] = self._lowest_bid if mine.low > rival.low else own[under]
        return np.asarray(np.minimum(bids, own))

    def _when_winning(self, bidder: int, amounts: Floats | float) -> float:
        """The expectation of amounts along the path, counting 0 when the other bidder wins."""
        path = self._path
        s = np.exp(path.log_s)
        weights = np.exp(-s) * path.margins[bidder] / path.margins.sum(axis=0) * amounts
        return float(simpson(weights * s, x=path.log_s) + weights[-1])


def _which(bidder: object) -> int:
    return checks.whole("bidder", bidder, least=0, most=1)


def _curve(xs: Floats, ys: Floats) -> Any:
    """A smooth curve through rising xs, leaving out any that rounding has made level."""
    rising = np.append(True, xs[1:] > np.maximum.accumulate(xs)[:-1])
    return PchipInterpolator(xs[rising], ys[rising])
