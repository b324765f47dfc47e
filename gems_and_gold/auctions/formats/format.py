"""What every format must say: who wins, who pays, how to bid, and all that in words."""

from abc import ABC, abstractmethod

import numpy as np

from ..numerics.array_types import Flags, Floats
from ..private_values import PrivateValues


class Format(ABC):
    """The rules of a sale, and their equilibrium for `bidders` with private values."""

    name: str
    rule: str
    units_rule = ""  # the rule for several {units}; without one, `Auction` refuses them
    buying_rule = ""  # the rule in procurement; without one, `Procurement` refuses the format
    drops_out = False  # a clock that bidders leave, which hides how far the winner would go
    claims = False  # a clock that the winner stops, which hides the other bids
    losers_pay = False  # then nobody can be risk averse: a loss to a power is not a utility

    @property
    def is_clock(self) -> bool:
        return self.drops_out or self.claims

    def wins(self, bids: Floats, to_beat: Floats, wins_ties: Flags) -> Flags:
        """The allocation: the highest bid wins."""
        return np.where(bids == to_beat, wins_ties, bids > to_beat)

    def minimum_bid(self, bidders: PrivateValues) -> float:
        """The lowest bid to accept, so that values below the reserve stay out."""
        return bidders.reserve

    @property
    @abstractmethod
    def shades(self) -> bool:
        """Whether bids are below values, and by less if bidders are risk averse.

        With several units and in procurement, there is theory only for winners who pay their own
        bid (True) or the best losing bid (False). Give any other format neither of those rules.
        """

    @abstractmethod
    def pays(self, won: Flags, bids: Floats, to_beat: Floats) -> Floats:
        """The payment for each valid bid. `to_beat` is the best rival bid, or the minimum."""

    @abstractmethod
    def bids(self, bidders: PrivateValues, values: Floats) -> Floats:
        """The equilibrium bid at each value, for values of at least the reserve."""

    @abstractmethod
    def gains(self, bidders: PrivateValues, value: float, bids: Floats) -> Floats:
        """What this value expects from each valid bid, against equilibrium rivals."""
