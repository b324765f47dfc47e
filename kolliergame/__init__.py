"""Kollier, André Frobel's gem auction game for 3 to 6 players. The rules: docs/kollier.md."""

from . import bots
from .falling import solve_falling
from .necklace import Necklace, best_necklace
from .rules import Rules
from .sitting import load, new_game
from .state import State, new_state
from .view import View

__all__ = [
    "Necklace",
    "Rules",
    "State",
    "View",
    "best_necklace",
    "bots",
    "load",
    "new_game",
    "new_state",
    "solve_falling",
]
