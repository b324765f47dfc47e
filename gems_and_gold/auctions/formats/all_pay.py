"""The all-pay auction.

    b(v) = F(v)**(n - 1) * (the first-price bid of v)

By revenue equivalence, each value pays for certain what it would expect to pay in any other format:
its chance of winning, F(v)**(n - 1), times what it would pay on winning.
"""

from ..best_response import chance_to_win
from ..numerics.array_types import Flags, Floats
from ..private_values import PrivateValues
from .first_price import first_price_bid
from .format import Format


class AllPay(Format):
    name = "all-pay"
    rule = "The highest bid wins. Everyone pays their own bid, win or lose."
    shades = True
    losers_pay = True

    def minimum_bid(self, bidders: PrivateValues) -> float:
        return bidders.reserve * float(bidders.win_chance(bidders.reserve))

    def pays(self, won: Flags, bids: Floats, to_beat: Floats) -> Floats:
        return bids

    def bids(self, bidders: PrivateValues, values: Floats) -> Floats:
        return bidders.win_chance(values) * first_price_bid(bidders, values)

    def gains(self, bidders: PrivateValues, value: float, bids: Floats) -> Floats:
        return chance_to_win(bidders, self.bids, bids) * value - bids
