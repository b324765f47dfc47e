"""What any bid earns against rivals who play the equilibrium."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .numerics.array_types import Floats
from .numerics.quadrature import pieces
from .numerics.roots import invert
from .private_values import PrivateValues


def utility(gains: Floats, risk_aversion: float) -> Floats:
    """gain**(1 - r). A loss counts as the mirror image of a gain of the same size."""
    return np.asarray(np.sign(gains) * np.abs(gains) ** (1 - risk_aversion))


def matching_rival(bid: Callable[[Floats], Floats], knots: Floats, bids: Floats) -> Floats:
    """The value of the rival who makes each of `bids`, or else the nearer end of `knots`."""
    at_knots = np.maximum.accumulate(bid(knots))
    over = np.searchsorted(at_knots, bids, side="left")
    rival: Floats = knots[over.clip(max=len(knots) - 1)]
    between = (over > 0) & (over < len(knots))
    if between.any():
        lows, highs = knots[over[between] - 1], knots[over[between]]
        rival[between] = invert(bid, bids[between], lows, highs)
    return rival


def chance_to_win(
    bidders: PrivateValues, bid: Callable[[PrivateValues, Floats], Floats], bids: Floats
) -> Floats:
    """The chance that each of `bids` wins, against rivals who all follow `bid`."""
    return bidders.win_chance(matching_rival(partial(bid, bidders), bidders.knots(), bids))


def second_price_utility(bidders: PrivateValues, own: float, bids: Floats) -> Floats:
    """E[u(own - price) if the bid wins], for bids of at least the reserve.

    By parts, it is the utility of paying the whole bid, plus the chance of each better utility.
    """
    reserve, risk_aversion = bidders.reserve, bidders.risk_aversion
    knots = bidders.values.knots(reserve, rivals=bidders.rivals, reach=bids.max())
    prices = np.unique(np.concatenate([knots, bids, [max(own, reserve)]]))
    prices = prices[prices <= bids.max()]
    pains = -utility(own - prices, risk_aversion)

    def chance(pain: Floats) -> Floats:
        price = own + np.sign(pain) * np.abs(pain) ** (1 / (1 - risk_aversion))
        return bidders.win_chance(price)

    better = np.concatenate([[0.0], np.cumsum(pieces(chance, pains))])
    at = np.searchsorted(prices, bids)
    return np.asarray(better[at] - pains[at] * bidders.win_chance(bids))
