"""Auction theory: equilibrium bids, revenue, simulation, and a class's own bids.

See docs/auctions.md and docs/class-bids.md.
"""

from .asymmetric import AsymmetricEquilibrium, asymmetric_first_price
from .auction import FORMATS, Auction
from .bids import BidsWarning, Debrief, deal_values, read_bids
from .commission import CommissionAuction
from .common_value import CommonValueAuction
from .first_refusal import FirstRefusalAuction
from .reserves import optimal_reserve
from .simulation import Simulation

__all__ = [
    "FORMATS",
    "AsymmetricEquilibrium",
    "Auction",
    "BidsWarning",
    "CommissionAuction",
    "CommonValueAuction",
    "Debrief",
    "FirstRefusalAuction",
    "Simulation",
    "asymmetric_first_price",
    "deal_values",
    "optimal_reserve",
    "read_bids",
]
