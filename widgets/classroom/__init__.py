"""The class's own bids against the theory: from a file, or live from phones."""

from .class_bids import ClassBids
from .class_room import ClassRoom

__all__ = ["ClassBids", "ClassRoom"]
