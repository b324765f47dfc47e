"""Revenue and surplus with independent private values (Vickrey; Riley and Samuelson).

With n bidders and utility gain**(1 - r), a first-price bidder acts like a risk-neutral one who
faces m = (n - 1) / (1 - r) rivals. So one number, `rivals`, covers risk aversion as well.
"""

import numpy as np
from scipy.special import exprel

from .array_types import Floats
from .distributions import Values
from .quadrature import area, pieces


def lowest_price(values: Values, rivals: float, reserve: float) -> float:
    """Rivals push the price up to the lowest value. A lone bidder pays just the reserve."""
    return max(reserve, values.low) if rivals else reserve


def win_chance(depths: Floats, rivals: float) -> Floats:
    """F(v)**rivals, from the depth of v."""
    return np.exp(-rivals * depths) if rivals else np.ones_like(depths)


def expected_prices(values: Values, bidders: int, rivals: float, reserves: Floats) -> Floats:
    """The expected winning first-price bid at each reserve, counting 0 when nobody bids.

    Without risk aversion the integrand is the chance that the second-highest value is above x,
    which is the revenue equivalence theorem in one line.
    """
    starts = np.maximum(reserves, values.low) if rivals else reserves
    floors = starts * -np.expm1(-bidders * values.depth(starts))
    if not rivals or not len(reserves):
        return floors

    def price_above(points: Floats) -> Floats:
        depths = values.depth(points)
        return -np.expm1(-bidders * depths) - _winners_share(depths, bidders, rivals)

    # Nothing is added for prices beyond the last knot, so go a million times further out.
    knots = np.union1d(values.knots(starts.min(), rivals=1e6 * rivals, reach=starts.max()), starts)
    parts = pieces(price_above, knots, beside=floors.max())
    from_each_knot = np.append(np.cumsum(parts[::-1])[::-1], 0.0)
    return np.asarray(floors + from_each_knot[np.searchsorted(knots, starts)])


def expected_surplus(values: Values, bidders: int, rivals: float, reserve: float) -> float:
    """The winner's expected value minus price."""
    knots = values.knots(lowest_price(values, rivals, reserve), rivals=rivals)
    body = area(lambda x: _winners_share(values.depth(x), bidders, rivals), knots)
    return body + bidders * values.moment_above(knots[-1], power=1)


def _winners_share(depths: Floats, bidders: int, rivals: float) -> Floats:
    """n (F**m - F**n) / (n - m), written so that it is also right when m is n."""
    depths = depths.clip(max=800)
    spare = depths * exprel(-abs(bidders - rivals) * depths)
    return np.asarray(bidders * np.exp(-min(bidders, rivals) * depths) * spare)
