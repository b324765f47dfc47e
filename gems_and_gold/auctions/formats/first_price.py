"""The first-price auction, and the Dutch auction, which is the same game.

With n bidders, values from F and a reserve r, a bidder with the value v bids

    b(v) = v - (the integral from r to v of F(x)**(n - 1) dx) / F(v)**(n - 1)

which is the best rival's expected value, given that it is below v (Vickrey; Riley and Samuelson).

>>> from scipy import integrate, stats
>>> F, n, r, v = stats.expon().cdf, 4, 0.5, 2.0
>>> round(v - integrate.quad(lambda x: (F(x) / F(v)) ** (n - 1), r, v)[0], 9)
1.169001669
>>> from gems_and_gold.auctions import Auction
>>> round(Auction("first-price", bidders=n, distribution=stats.expon(), reserve=r).bid(v), 9)
1.169001669

`equilibrium.py` does that integral with care, for large crowds and long tails.
"""

import numpy as np

from ..best_response import chance_to_win, utility
from ..numerics.array_types import Flags, Floats
from ..numerics.interpolation import Places
from ..private_values import PrivateValues
from .format import Format


class FirstPrice(Format):
    name = "first-price"
    rule = "The highest bid wins, and pays its own bid."
    units_rule = "The {units} highest bids each win one unit, and each pays its own bid."
    buying_rule = "The lowest bid wins the contract, and is paid its own bid."
    shades = True

    def pays(self, won: Flags, bids: Floats, to_beat: Floats) -> Floats:
        return np.where(won, bids, 0.0)

    def bids(self, crowd: PrivateValues, values: Floats) -> Floats:
        return crowd.expected_rival_below(values)

    def gains(self, crowd: PrivateValues, value: float, bids: Floats) -> Floats:
        return chance_to_win(crowd, self.bids, bids) * utility(value - bids, crowd.risk_aversion)

    def takings(self, crowd: PrivateValues, rng: np.random.Generator, best: Places) -> Floats:
        return crowd.bid_at.read(best)


class Dutch(FirstPrice):
    """Choosing where to stop a falling clock is choosing a sealed bid."""

    name = "dutch"
    rule = "The price falls. The first to stop the clock wins, and pays that price."
    units_rule = ""  # each sale would tell the others something, which sealed bids do not
    buying_rule = "The price rises. The first to stop the clock wins, and is paid that price."
    claims = True
