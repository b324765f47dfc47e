"""A class's own bids: read them, deal values for a form, and compare them with the theory."""

from gems_and_gold.auctions.bids.dealing import deal_values
from gems_and_gold.auctions.bids.debrief import Debrief
from gems_and_gold.auctions.bids.reading import BidsWarning, read_bids

__all__ = ["BidsWarning", "Debrief", "deal_values", "read_bids"]
