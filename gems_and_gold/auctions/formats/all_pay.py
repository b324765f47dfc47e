"""The all-pay auction.

    b(v) = F(v)**(n - 1) * (the first-price bid of v)

By revenue equivalence, each value pays for certain what it would expect to pay in any other format.
"""

import numpy as np

from ..best_response import chance_to_win
from ..numerics.array_types import Flags, Floats
from ..numerics.interpolation import Places
from ..private_values import PrivateValues
from .format import Format


class AllPay(Format):
    name = "all-pay"
    rule = "The highest bid wins. Everyone pays their own bid, win or lose."
    shades = True
    allows_risk_aversion = False

    def minimum_bid(self, crowd: PrivateValues) -> float:
        return crowd.reserve * float(crowd.win_chance(crowd.reserve))

    def pays(self, won: Flags, bids: Floats, to_beat: Floats) -> Floats:
        return bids

    def bids(self, crowd: PrivateValues, values: Floats) -> Floats:
        return crowd.expected_rival_below(values) * crowd.win_chance(values)

    def gains(self, crowd: PrivateValues, value: float, bids: Floats) -> Floats:
        return chance_to_win(crowd, self.bids, bids) * value - bids

    def takings(self, crowd: PrivateValues, rng: np.random.Generator, best: Places) -> Floats:
        depths, total = best.depths, np.zeros(len(best.depths))
        for left in reversed(range(crowd.bidders)):
            chance = crowd.win_chance_at(depths) * (depths < crowd.reserve_depth)
            bids = chance * crowd.bid_at(depths.clip(max=crowd.reserve_depth))
            total += bids
            if (left * bids <= 1e-16 * total).all():  # nobody left, or only bids lost in rounding
                break
            depths = crowd.next_down(rng, depths, left=left)
        return total
