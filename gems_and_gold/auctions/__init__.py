"""Auction theory: equilibrium bids, revenue and simulation. See docs/auctions.md."""

from .auction import FORMATS, Auction
from .common_value import CommonValueAuction
from .simulation import Simulation

__all__ = ["FORMATS", "Auction", "CommonValueAuction", "Simulation"]
