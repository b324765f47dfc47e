"""The auction labs: theory that moves with a slider. See docs/auctions.md."""

from .asymmetry import AsymmetryLab
from .best_response import BestResponseLab
from .dutch import DutchLab
from .falling import FallingLab
from .first_refusal import FirstRefusalLab
from .reserve import ReserveLab
from .revenue import RevenueLab
from .second_price import SecondPriceLab
from .winners_curse import WinnersCurseLab

__all__ = [
    "AsymmetryLab",
    "BestResponseLab",
    "DutchLab",
    "FallingLab",
    "FirstRefusalLab",
    "ReserveLab",
    "RevenueLab",
    "SecondPriceLab",
    "WinnersCurseLab",
]
