"""Bidders with independent private values, and the quantities that every format is built from."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .numerics import equilibrium
from .numerics.array_types import Floats
from .numerics.bid_integral import Chance, cdf
from .numerics.distributions import Values


@dataclass
class PrivateValues:
    """`count` bidders for one lot, who bid as if each faced `rivals` risk-neutral rivals."""

    values: Values
    count: int
    reserve: float
    risk_aversion: float
    rivals: float
    units: int = 1

    def win_chance(self, own: Floats | float) -> Floats:
        """F(v)**(n - 1), the chance that each value beats all its rivals."""
        return self.win_chance_at(self.values.depth(own))

    def win_chance_at(self, depths: Floats) -> Floats:
        return equilibrium.win_chance(depths, self.count - 1)

    def rival_cdf(self, own: Floats) -> tuple[Callable[[Floats], Chance], float]:
        """F for a rival's value, accurate up to each of `own`, and how many such must be beaten."""
        return cdf(self.values.depth, own), self.rivals

    @property
    def lowest_price(self) -> float:
        return equilibrium.lowest_price(self.values, self.rivals, self.reserve)

    def knots(self) -> Floats:
        """Values from the lowest possible price up, between which chances change gently."""
        return self.values.knots(self.lowest_price, rivals=1000 * self.rivals)

    def revenue(self) -> float:
        reserves = np.array([self.reserve])
        return equilibrium.expected_prices(self.values, self.count, self.rivals, reserves).item()

    def surplus(self) -> float:
        return equilibrium.expected_surplus(self.values, self.count, self.rivals, self.reserve)

    def efficiency(self) -> float:
        unwanted, unsold = -self.count * self.values.depth(np.array([0, self.reserve]))
        return min(math.exp(unwanted) - math.expm1(unsold), 1.0)
