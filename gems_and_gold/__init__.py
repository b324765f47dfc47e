"""What both games share. The auction theory is in `gems_and_gold.auctions`."""

from .events import Event
from .game import Game
from .state import IllegalMove, State

__all__ = ["Event", "Game", "IllegalMove", "State"]
