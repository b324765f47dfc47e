"""k like units, for n bidders who each want one (Vickrey).

All goes as with one lot, except that the rival to beat is the k-th best. So G(v), the chance that
at most k - 1 rivals are above v, takes the place of F(v)**(n - 1).
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import stats
from scipy.special import betainc

from .formats.format import Format
from .numerics import equilibrium
from .numerics.array_types import Floats
from .numerics.distributions import Values
from .numerics.quadrature import area
from .private_values import PrivateValues
from .simulation import Outcomes


@dataclass
class UnitDemand(PrivateValues):
    """The bidders for several units. `rivals` is n - k, the number who go without."""

    units: int

    def win_chance_at(self, depths: Floats) -> Floats:
        if not self.rivals:
            return np.ones_like(depths)
        return np.asarray(betainc(self.rivals, self.units, np.exp(-depths)))

    def revenue(self) -> float:
        """Each unit sold earns the lowest price, and all earn more while k + 1 bidders would."""
        knots = self.values.knots(self._start, rivals=1e6 * self.bidders)
        sold = self._winners_above(knots[:1]).item()
        rise = area(self._too_many_above, knots, beside=self._start)
        return self._start * sold + self.units * rise

    def surplus(self) -> float:
        """A value v keeps the integral of G up to v."""
        knots = self.values.knots(self._start, rivals=self.bidders)
        body = area(lambda x: self.values.above(x) * self.win_chance(x), knots)
        return self.bidders * (body + self.values.moment_above(knots[-1], power=1))

    def efficiency(self) -> float:
        """It fails when a unit is left over, and the reserve kept out somebody who wanted it."""
        if not (kept_out := float(self.values.below(self.reserve))):
            return 1.0
        entrants = np.arange(self.units)
        chances = stats.binom.pmf(entrants, self.bidders, self.values.above(self.reserve))
        unwanted = (self.values.below(0.0) / kept_out) ** (self.bidders - entrants)
        return max(1 - float(chances @ (1 - unwanted)), 0.0)

    def play(self, format: Format, rng: np.random.Generator, count: int) -> Outcomes:
        """Draw the k best bidders in turn, and then the one whom they had to beat."""
        depths, worth, bids, sold = np.zeros((4, count))
        efficient = np.ones(count, dtype=bool)
        for left in range(self.bidders, self.bidders - self.units, -1):
            depths = self.next_down(rng, depths, left=left)
            enters = depths < self.reserve_depth
            efficient &= enters | (depths >= self.zero_depth)
            if enters.any():
                places = self.value_at.locate(depths[enters])
                worth[enters] += self.value_at.read(places)
                bids[enters] += (self.bid_at if format.shades else self.value_at).read(places)
                sold += enters
        to_beat = np.full(count, self.reserve)
        if self.rivals:
            depths = self.next_down(rng, depths, left=self.bidders - self.units)
            if (enters := depths < self.reserve_depth).any():
                to_beat[enters] = self.value_at(depths[enters])
        revenue = format.pays(sold > 0, bids, sold * to_beat)  # for all the winners together
        return Outcomes(revenue, worth - revenue, efficient)

    @property
    def _start(self) -> float:
        return equilibrium.lowest_price(self.values, self.rivals, self.reserve)

    def _too_many_above(self, prices: Floats) -> Floats:
        """The chance that more than k bidders would pay each price."""
        return np.asarray(stats.binom.sf(self.units, self.bidders, self.values.above(prices)))

    def _winners_above(self, prices: Floats) -> Floats:
        """How many units would be sold at each price, on average."""
        no_excess = self.bidders * self.values.above(prices) * self.win_chance(prices)
        return no_excess + self.units * self._too_many_above(prices)

    def _integrated(self, own: Floats) -> Floats:
        rival = _RivalToBeat(self.values, self.bidders - 1, self.units)
        return equilibrium.first_price_bids(rival, min(self.rivals, 1), self.reserve, own)


class _RivalToBeat(Values):
    """The k-th best of m values, as far as `first_price_bids` needs to know it."""

    def __init__(self, each: Values, m: int, k: int) -> None:
        self._each, self._m, self._k = each, m, k
        self.low, self.high, self.spread = each.low, each.high, each.spread

    def knots(self, start: float, *, rivals: float = 1.0, reach: float = -math.inf) -> Floats:
        return self._each.knots(start, rivals=self._m, reach=reach)

    def depth(self, values: Floats | float, *, past_underflow: bool = False) -> Floats:
        """-log G(v)."""
        depths, m, k = self._each.depth(values, past_underflow=past_underflow), self._m, self._k
        beaten = betainc(k, m - k + 1, -np.expm1(-depths))
        likely = beaten > 0.5
        with np.errstate(divide="ignore"):
            result: Floats = -np.log1p(-beaten)
            result[likely] = -np.log(betainc(m - k + 1, k, np.exp(-depths[likely])))
        if (lost := (result > 500) & np.isfinite(depths)).any():
            result[lost] = self._past_underflow(depths[lost])
        return result

    def _past_underflow(self, depths: Floats) -> Floats:
        """Add up the binomial terms of G as multiples of the largest, with k - 1 rivals above."""
        m, most, odds = self._m, self._k - 1, np.exp(-depths) / -np.expm1(-depths)
        term, total = np.ones((2, len(depths)))
        for above in range(most, 0, -1):
            term *= odds * above / (m - above + 1)
            total += term
            if term.max() < 1e-17:
                break
        ways = math.lgamma(m + 1) - math.lgamma(most + 1) - math.lgamma(m - most + 1)
        return np.asarray(
            (m - most) * depths - most * np.log1p(-np.exp(-depths)) - ways - np.log(total)
        )
