"""The second-price auction, and the English auction, which has the same outcome.

    b(v) = v

A bid decides whether you win and not what you pay, so bidding your value is dominant (Vickrey).
"""

import numpy as np

from ..best_response import second_price_utility
from ..numerics.array_types import Flags, Floats
from ..private_values import PrivateValues
from .first_price import first_price_bid
from .format import Format


class SecondPrice(Format):
    name = "second-price"
    rule = "The highest bid wins, and pays the second-highest bid."
    units_rule = "The {units} highest bids each win one unit, and all pay the highest losing bid."
    buying_rule = "The lowest bid wins the contract, and is paid the second-lowest bid."
    shades = False

    def pays(self, won: Flags, bids: Floats, to_beat: Floats) -> Floats:
        return np.where(won, to_beat, 0.0)

    def bids(self, bidders: PrivateValues, values: Floats) -> Floats:
        return values

    def gains(self, bidders: PrivateValues, value: float, bids: Floats) -> Floats:
        if bidders.risk_aversion:
            return second_price_utility(bidders, value, bids)
        # The price is the best rival's value. Given that it is below b, its mean is the bid that
        # the value b makes in a first-price auction.
        expected_price = first_price_bid(bidders, bids)
        return bidders.win_chance(bids) * (value - expected_price)


class English(SecondPrice):
    """With private values, the price at which to leave a rising clock is a sealed bid."""

    name = "english"
    rule = "The price rises. The last one in wins, and pays the price where the rest left."
    units_rule = "The price rises until only {units} are left. Each wins one unit at that price."
    buying_rule = (
        "The price falls. The last one in wins, and is paid the price where the rest left."
    )
    drops_out = True
