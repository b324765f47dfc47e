"""The five standard auctions, for bidders with independent private values."""

import math
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import best_response, checks, equilibrium
from .checks import Floats
from .equilibrium import win_chance
from .simulation import Outcomes, Simulated
from .table import Table
from .values import UNIFORM, Values

FORMATS = ("english", "dutch", "first-price", "second-price", "all-pay")

_TRUTHFUL = ("english", "second-price")
_WORTH_A_TABLE = 20_000


@dataclass(frozen=True, repr=False)
class Auction(Simulated):
    """One lot, and `bidders` bidders who each draw a private value from `distribution`.

    `format` is one of `FORMATS`. Bidders whose value is below `reserve` stay out. With
    `risk_aversion=r`, a bidder's utility is their gain to the power 1 - r.

    >>> Auction("first-price", bidders=4).bid(0.8)  # doctest: +NUMBER
    0.6
    """

    format: str
    _: KW_ONLY
    bidders: int
    distribution: Any = UNIFORM
    reserve: float = 0.0
    risk_aversion: float = 0.0
    _values: Values = field(init=False, compare=False)

    def __post_init__(self) -> None:
        checks.settle(
            self,
            format=checks.one_of("format", self.format, FORMATS),
            bidders=checks.whole("bidders", self.bidders, least=1, most=checks.MOST_BIDDERS),
            reserve=checks.number("reserve", self.reserve, least=0),
            risk_aversion=checks.number("risk_aversion", self.risk_aversion, least=0, most=0.999),
            _values=Values(self.distribution),
        )
        if self.format == "all-pay" and self.risk_aversion:
            raise ValueError(
                "An all-pay auction cannot have risk_aversion: its losers make a loss, "
                "and a loss to the power 1 - r is not a utility."
            )

    def __repr__(self) -> str:
        return (
            f"Auction({self.format!r}, bidders={self.bidders}, distribution={self._values}, "
            f"reserve={self.reserve}, risk_aversion={self.risk_aversion})"
        )

    @property
    def minimum_bid(self) -> float:
        """The lowest bid that the seller takes: the reserve, except in an all-pay auction.

        There a bid is paid even when it loses, so the same bidders are kept out by a lower
        minimum, reserve * F(reserve)**(bidders - 1).
        """
        if self.format != "all-pay":
            return self.reserve
        return self.reserve * float(win_chance(self._values.depth(self.reserve), self.bidders - 1))

    def bid(self, values: ArrayLike) -> Any:
        """The equilibrium bid at each value, or NaN for a bidder who stays out.

        In an English auction it is the price at which to drop out, and in a Dutch auction the
        price at which to stop the clock. A value outside the support gets its best reply.
        """
        own = checks.numbers("values", values)
        bids = np.full(own.shape, np.nan)
        takes_part = own >= self.reserve
        bids[takes_part] = self._bids(own[takes_part])
        return checks.like_input(bids)

    def expected_revenue(self) -> float:
        """What the seller takes on average, counting 0 when the lot is not sold."""
        reserves = np.array([self.reserve])
        return equilibrium.expected_prices(
            self._values, self.bidders, self._rivals, reserves
        ).item()

    def bidder_surplus(self) -> float:
        """The average of value won minus money paid, for all the bidders together."""
        return equilibrium.expected_surplus(self._values, self.bidders, self._rivals, self.reserve)

    def efficiency(self) -> float:
        """The chance that the lot ends with whoever values it most. The seller values it at 0."""
        unwanted, unsold = -self.bidders * self._values.depth(np.array([0, self.reserve]))
        return min(math.exp(unwanted) - math.expm1(unsold), 1.0)

    def expected_gain(self, value: float, bids: ArrayLike) -> Any:
        """What a bidder with this value expects from each bid, against equilibrium rivals.

        It is profit, or utility if the bidders are risk averse. It peaks at `bid(value)`, and
        that is what makes `bid` an equilibrium. A bid below `minimum_bid` is refused and gains 0.
        """
        value, offers = checks.number("value", value), checks.numbers("bids", bids)
        gains = np.zeros(offers.shape)
        if (taken := offers >= self.minimum_bid).any():
            gains[taken] = self._gains(value, offers[taken])
        return checks.like_input(gains + 0.0)

    def _surplus_has_variance(self) -> bool:
        return self._values.has_variance

    @property
    def _rivals(self) -> float:
        """How many risk-neutral rivals would draw the same bids. Truthful bids ignore risk."""
        return (self.bidders - 1) / (1 if self.format in _TRUTHFUL else 1 - self.risk_aversion)

    def _first_price(self, own: Floats) -> Floats:
        return equilibrium.first_price_bids(self._values, self._rivals, self.reserve, own)

    def _bids(self, own: Floats) -> Floats:
        if self.format in _TRUTHFUL:
            return own
        depths = self._values.depth(own)
        bids = np.empty(len(own))
        tabled = (depths > 0) & (depths < 16) & (len(own) > _WORTH_A_TABLE)
        if tabled.any():
            bids[tabled] = self._bid_at(depths[tabled]).clip(self.reserve, own[tabled])
        bids[~tabled] = self._first_price(own[~tabled])
        return bids * win_chance(depths, self._rivals) if self.format == "all-pay" else bids

    def _gains(self, value: float, bids: Floats) -> Floats:
        values, rivals = self._values, self.bidders - 1
        if self.format in _TRUTHFUL and self.risk_aversion:
            return best_response.second_price_utility(
                values, rivals, self.reserve, self.risk_aversion, value, bids
            )
        if self.format in _TRUTHFUL:
            # The first-price bid of a value is just what that value expects to pay here.
            return win_chance(values.depth(bids), rivals) * (value - self._first_price(bids))
        start = equilibrium.lowest_price(values, rivals, self.reserve)
        knots = values.knots(start, rivals=1000 * self._rivals)
        rival = best_response.matching_rival(self._bids, knots, bids)
        chance = win_chance(values.depth(rival), rivals)
        if self.format == "all-pay":
            return chance * value - bids
        return chance * best_response.utility(value - bids, self.risk_aversion)

    def _play(self, rng: np.random.Generator, count: int) -> Outcomes:
        """Draw the bidders from the highest value down, and stop when the rest cannot matter.

        Depths are exponential, so the smallest of n is an exponential over n, and the next is
        deeper by another over n - 1 (Renyi). That spares drawing and sorting all the others.
        """
        depths = rng.standard_exponential(count)
        depths /= self.bidders
        sold = depths < self._reserve_depth
        if sold.all():
            return Outcomes(*self._sell(rng, depths), sold)
        revenue, surplus = np.zeros((2, count))
        if sold.any():
            revenue[sold], surplus[sold] = self._sell(rng, depths[sold])
        return Outcomes(revenue, surplus, sold | (depths >= self._zero_depth))

    def _sell(self, rng: np.random.Generator, depths: Floats) -> tuple[Floats, Floats]:
        """Revenue and surplus, in auctions whose best bidders are above the reserve."""
        located = self._value_at.locate(depths)
        surplus = self._value_at.read(depths, *located)
        if self.format == "all-pay":
            revenue = self._all_bids(rng, depths)
        elif self.format not in _TRUTHFUL:
            revenue = self._bid_at.read(depths, *located)
        elif self.bidders == 1:
            revenue = np.full(len(depths), self.reserve)
        else:
            second = rng.standard_exponential(len(depths))
            second /= self.bidders - 1
            second += depths
            stays_out = second >= self._reserve_depth
            revenue = self._value_at(second.clip(max=self._reserve_depth, out=second))
            revenue[stays_out] = self.reserve
        surplus -= revenue
        return revenue, surplus

    def _all_bids(self, rng: np.random.Generator, depths: Floats) -> Floats:
        total = np.zeros(len(depths))
        for left in reversed(range(self.bidders)):
            chance = win_chance(depths, self._rivals) * (depths < self._reserve_depth)
            bids = chance * self._bid_at(depths.clip(max=self._reserve_depth))
            total += bids
            if (left * bids <= 1e-16 * total).all():  # nobody left, or only bids lost in rounding
                break
            depths = depths + rng.standard_exponential(len(depths)) / left
        return total

    @cached_property
    def _reserve_depth(self) -> float:
        return float(self._values.depth(self.reserve))

    @cached_property
    def _zero_depth(self) -> float:
        return float(self._values.depth(0.0))

    @cached_property
    def _value_at(self) -> Table:
        return Table(self._entrant_at, deepest=self._reserve_depth, crowd=self.bidders)

    @cached_property
    def _bid_at(self) -> Table:
        return Table(self._entrants_bid_at, deepest=self._reserve_depth, crowd=self.bidders)

    def _entrants_bid_at(self, depths: Floats) -> Floats:
        return self._first_price(self._entrant_at(depths))

    def _entrant_at(self, depths: Floats) -> Floats:
        return self._values.at_depth(depths).clip(self.reserve, math.inf)
