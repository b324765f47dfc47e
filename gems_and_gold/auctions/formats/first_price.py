"""The first-price auction, and the Dutch auction, which is the same game.

With n bidders, values from F and a reserve r, a bidder with the value v bids the best rival's
expected value (or r, if that is more), given that it is below v (Vickrey; Riley and Samuelson):

    b(v) = r + the integral from r to v of 1 - (F(x) / F(v))**(n - 1) dx

Many textbooks integrate the 1, and write v minus the integral of (F(x) / F(v))**(n - 1). That is
the same bid, but a computer loses digits in the subtraction when v is far above it.

>>> from scipy import integrate, stats
>>> F, n, r, v = stats.expon().cdf, 4, 0.5, 2.0
>>> round(v - integrate.quad(lambda x: (F(x) / F(v)) ** (n - 1), r, v)[0], 9)
1.169001669
>>> from gems_and_gold.auctions import Auction
>>> round(Auction("first-price", bidders=n, distribution=stats.expon(), reserve=r).bid(v), 9)
1.169001669
"""

import numpy as np

from ..best_response import chance_to_win, utility
from ..numerics.array_types import Flags, Floats
from ..numerics.bid_integral import integral
from ..private_values import PrivateValues
from .format import Format


def first_price_bid(bidders: PrivateValues, values: Floats) -> Floats:
    """b(v) at each of the values. `rivals` is n - 1, or more for bidders who are risk averse."""
    F, rivals = bidders.rival_cdf(values)
    r = bidders.reserve

    def best_rival_is_above(x: Floats, v: Floats) -> Floats:
        return 1 - (F(x) / F(v)) ** rivals

    return r + integral(best_rival_is_above, r, values, bidders.values, bidders.rivals)


class FirstPrice(Format):
    name = "first-price"
    rule = "The highest bid wins, and pays its own bid."
    units_rule = "The {units} highest bids each win one unit, and each pays its own bid."
    buying_rule = "The lowest bid wins the contract, and is paid its own bid."
    shades = True

    def pays(self, won: Flags, bids: Floats, to_beat: Floats) -> Floats:
        return np.where(won, bids, 0.0)

    def bids(self, bidders: PrivateValues, values: Floats) -> Floats:
        return first_price_bid(bidders, values)

    def gains(self, bidders: PrivateValues, value: float, bids: Floats) -> Floats:
        chance = chance_to_win(bidders, self.bids, bids)
        return chance * utility(value - bids, bidders.risk_aversion)


class Dutch(FirstPrice):
    """Choosing where to stop a falling clock is choosing a sealed bid."""

    name = "dutch"
    rule = "The price falls. The first to stop the clock wins, and pays that price."
    units_rule = ""  # each sale would tell the others something, which sealed bids do not
    buying_rule = "The price rises. The first to stop the clock wins, and is paid that price."
    claims = True
