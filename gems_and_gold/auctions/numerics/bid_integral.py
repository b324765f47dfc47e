"""What keeps the first-price formula accurate, for a thousand bidders or far out in a tail."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .array_types import Floats
from .distributions import Values
from .equilibrium import lowest_price
from .interpolation import Interpolation
from .quadrature import Indices, integrate

Integrand = Callable[[Floats, Floats], Floats]

_BATCH = 4096
_WORTH_INTERPOLATING = 20_000


@dataclass
class Chance:
    """Probabilities p, kept as their depths -log(p), so that none is rounded to 0 or to 1."""

    depth: Floats

    def __truediv__(self, condition: "Chance") -> "Chance":
        """A conditional probability, which is taken as 0 if the condition cannot happen."""
        with np.errstate(invalid="ignore"):
            gap = (self.depth - condition.depth).clip(0)
        return Chance(np.where(np.isinf(condition.depth), np.inf, gap))

    def __pow__(self, times: float) -> "Chance":
        with np.errstate(over="ignore"):
            return Chance(times * self.depth)

    def __rsub__(self, number: float) -> Floats:
        """A subtraction such as 1 - p, which gives plain numbers again."""
        return (number - 1) - np.expm1(-self.depth)


def cdf(depth: Callable[..., Floats], values: Floats) -> Callable[[Floats], Chance]:
    """F, from its `Values.depth`. It looks past underflow, which is slow, if `values` need it."""
    is_needed = bool((depth(values) > 600).any())
    return lambda x: Chance(depth(x, past_underflow=is_needed))


def integral(above: Integrand, low: float, highs: Floats, values: Values, rivals: float) -> Floats:
    """For each v in `highs`, the integral from `low` to v of `above(x, v)` dx.

    `above(x, v)` must be the chance that something is above x, given that it is below v. That
    something is the value to beat, among `rivals` who draw from `values`.
    """
    if not rivals or not len(highs):
        return np.zeros(len(highs))
    start = lowest_price(values, rivals, low)  # up to here the chance is 1

    def exact(tops: Floats) -> Floats:
        return _from_knot_to_knot(above, start, tops, values, rivals)

    if len(highs) > _WORTH_INTERPOLATING and (deepest := float(values.depth(start))) > 0:
        curve = Interpolation(lambda d: exact(values.at_depth(d)), deepest=deepest, draws=rivals)
        depths, areas = values.depth(highs), np.empty(len(highs))
        covered = (depths > 0) & (depths < min(deepest, 16))
        areas[covered], areas[~covered] = curve(depths[covered]), exact(highs[~covered])
    else:
        areas = exact(highs)
    return np.asarray((start - low + areas).clip(0, highs - low))


def _from_knot_to_knot(
    above: Integrand, start: float, highs: Floats, values: Values, rivals: float
) -> Floats:
    """The integrals from `start`. Each builds on the one up to the knot below, to save time."""

    def climb(lows: Floats, tops: Floats) -> tuple[Floats, Floats]:
        """The integral up to a top is `kept` times the one up to its low, plus `added`."""

        def integrand(points: Floats, which: Indices) -> Floats:
            return above(points, tops[which])

        passed, size = above(lows, tops), np.minimum(tops - start, values.spread)
        return 1 - passed, passed * (lows - start) + integrate(integrand, lows, tops, beside=size)

    highs = highs.clip(start, max(start, values.high))
    reach = highs.max(initial=start)
    knots = values.knots(start, rivals=rivals, reach=reach)
    knots = knots[knots <= reach]

    kept, added = climb(knots[:-1], knots[1:])
    at_knots = np.zeros(len(knots))
    for k in range(len(knots) - 1):
        at_knots[k + 1] = kept[k] * at_knots[k] + added[k]

    areas = np.empty(len(highs))
    for first in range(0, len(highs), _BATCH):
        batch = slice(first, first + _BATCH)
        under = np.searchsorted(knots, highs[batch], side="right") - 1
        kept, added = climb(knots[under], highs[batch])
        areas[batch] = kept * at_knots[under] + added
    return areas
