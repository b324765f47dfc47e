"""Bidders with independent private values, and the quantities that every format is built from."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .numerics import equilibrium
from .numerics.array_types import Floats
from .numerics.distributions import Values
from .numerics.interpolation import Interpolation
from .simulation import Outcomes

if TYPE_CHECKING:
    from .formats.format import Format

_WORTH_A_TABLE = 20_000


@dataclass
class PrivateValues:
    """The bidders for one lot. `rivals` risk-neutral rivals would draw the same bids as these."""

    values: Values
    bidders: int
    reserve: float
    risk_aversion: float
    rivals: float

    def win_chance(self, own: Floats | float) -> Floats:
        """F(v)**(n - 1), the chance that each value beats all its rivals."""
        return self.win_chance_at(self.values.depth(own))

    def win_chance_at(self, depths: Floats) -> Floats:
        return equilibrium.win_chance(depths, self.bidders - 1)

    def expected_rival_below(self, own: Floats) -> Floats:
        """E[the best rival's value, or the reserve if that is more | it is below one's own]."""
        if len(own) <= _WORTH_A_TABLE:
            return self._integrated(own)
        depths, prices = self.values.depth(own), np.empty(len(own))
        if (tabled := (depths > 0) & (depths < 16)).any():
            prices[tabled] = self.bid_at(depths[tabled]).clip(self.reserve, own[tabled])
        prices[~tabled] = self._integrated(own[~tabled])
        return prices

    def knots(self) -> Floats:
        """Values from the lowest possible price up, between which chances change gently."""
        start = equilibrium.lowest_price(self.values, self.rivals, self.reserve)
        return self.values.knots(start, rivals=1000 * self.rivals)

    def revenue(self) -> float:
        reserves = np.array([self.reserve])
        return equilibrium.expected_prices(self.values, self.bidders, self.rivals, reserves).item()

    def surplus(self) -> float:
        return equilibrium.expected_surplus(self.values, self.bidders, self.rivals, self.reserve)

    def efficiency(self) -> float:
        unwanted, unsold = -self.bidders * self.values.depth(np.array([0, self.reserve]))
        return min(math.exp(unwanted) - math.expm1(unsold), 1.0)

    def play(self, format: "Format", rng: np.random.Generator, count: int) -> Outcomes:
        """Draw the bidders from the highest value down, and stop when the rest cannot matter."""
        depths = rng.standard_exponential(count)
        depths /= self.bidders
        sold = depths < self.reserve_depth
        if sold.all():
            return Outcomes(*self._sell(format, rng, depths), sold)
        revenue, surplus = np.zeros((2, count))
        if sold.any():
            revenue[sold], surplus[sold] = self._sell(format, rng, depths[sold])
        return Outcomes(revenue, surplus, sold | (depths >= self.zero_depth))

    def next_down(self, rng: np.random.Generator, depths: Floats, *, left: int) -> Floats:
        """The best of the `left` bidders who are below each depth.

        Depths are exponential, so the smallest of n is an exponential over n, and the next is
        deeper by another over n - 1 (Renyi). That spares drawing and sorting all the others.
        """
        deeper = rng.standard_exponential(len(depths))
        deeper /= left
        deeper += depths
        return deeper

    @cached_property
    def reserve_depth(self) -> float:
        return float(self.values.depth(self.reserve))

    @cached_property
    def value_at(self) -> Interpolation:
        """The value at each depth above the reserve."""
        return Interpolation(self._entrant_at, deepest=self.reserve_depth, crowd=self.bidders)

    @cached_property
    def bid_at(self) -> Interpolation:
        """The first-price bid at each depth above the reserve."""
        return Interpolation(self._entrants_bid_at, deepest=self.reserve_depth, crowd=self.bidders)

    def _sell(
        self, format: "Format", rng: np.random.Generator, depths: Floats
    ) -> tuple[Floats, Floats]:
        """Revenue and surplus, in auctions whose best bidders are above the reserve."""
        best = self.value_at.locate(depths)
        surplus, revenue = self.value_at.read(best), format.takings(self, rng, best)
        surplus -= revenue
        return revenue, surplus

    @cached_property
    def zero_depth(self) -> float:
        return float(self.values.depth(0.0))

    def _integrated(self, own: Floats) -> Floats:
        return equilibrium.first_price_bids(self.values, self.rivals, self.reserve, own)

    def _entrants_bid_at(self, depths: Floats) -> Floats:
        return self._integrated(self._entrant_at(depths))

    def _entrant_at(self, depths: Floats) -> Floats:
        return self.values.at_depth(depths).clip(self.reserve, math.inf)
