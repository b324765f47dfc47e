"""The symmetric equilibrium with independent private values (Vickrey; Riley and Samuelson).

With n bidders and utility gain**(1 - r), a first-price bidder acts like a risk-neutral one who
faces m = (n - 1) / (1 - r) rivals. So one number, `rivals`, covers risk aversion as well.
"""

import numpy as np
from scipy.special import exprel

from .array_types import Floats
from .distributions import Values
from .quadrature import Indices, area, integrate, pieces

_BATCH = 4096


def lowest_price(values: Values, rivals: float, reserve: float) -> float:
    """Rivals push the price up to the lowest value. A lone bidder pays just the reserve."""
    return max(reserve, values.low) if rivals else reserve


def win_chance(depths: Floats, rivals: float) -> Floats:
    """F(v)**rivals, from the depth of v."""
    return np.exp(-rivals * depths) if rivals else np.ones_like(depths)


def first_price_bids(values: Values, rivals: float, reserve: float, own: Floats) -> Floats:
    """b(v) = E[the best rival value, or the reserve if that is more | v is the highest].

    That is the lowest price plus the integral of 1 - (F(x) / F(v))**rivals up to v. Unlike the
    usual "v minus shading", it only adds, so it stays accurate when v dwarfs the bid.
    `own` is a flat array of values, none below the reserve.
    """
    if not rivals or not len(own):
        return np.full(len(own), reserve)
    start = lowest_price(values, rivals, reserve)
    inside = own.clip(start, max(start, values.high))
    knots = values.knots(start, rivals=rivals, reach=inside.max())
    knots = knots[knots <= inside.max()]

    kept, added = _climb(values, rivals, start, knots[:-1], knots[1:])
    at_knots = np.zeros(len(knots))
    for k in range(len(knots) - 1):
        at_knots[k + 1] = kept[k] * at_knots[k] + added[k]

    bids = np.empty(len(own))
    for first in range(0, len(own), _BATCH):
        batch = slice(first, first + _BATCH)
        under = np.searchsorted(knots, inside[batch], side="right") - 1
        kept, added = _climb(values, rivals, start, knots[under], inside[batch])
        bids[batch] = start + (kept * at_knots[under] + added)
    return np.minimum(bids, own)


def _climb(
    values: Values, rivals: float, start: float, lows: Floats, highs: Floats
) -> tuple[Floats, Floats]:
    """From each low to its high: b(high) - start = kept * (b(low) - start) + added."""
    depths = values.depth(highs, past_underflow=True)
    deep = bool((depths[np.isfinite(depths)] > 600).any())

    def beaten(points: Floats, which: Indices | slice) -> Floats:
        """The chance that the best rival is above each point, given that it is below the high."""
        with np.errstate(invalid="ignore", over="ignore"):
            gap = values.depth(points, past_underflow=deep) - depths[which]
            return np.where(np.isinf(depths[which]), 1.0, -np.expm1(-rivals * gap.clip(0)))

    passed = beaten(lows, slice(None))
    size = np.minimum(highs - start, values.spread)
    return 1 - passed, passed * (lows - start) + integrate(beaten, lows, highs, beside=size)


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
