"""Black Friday, Friedemann Friese's stock market game for 2 to 5 players.

The rules: docs/black-friday.md.
"""

from . import bots, odds
from .rules import COLOURS, Rules
from .sitting import load, new_game
from .state import State, new_state
from .view import View

__all__ = ["COLOURS", "Rules", "State", "View", "bots", "load", "new_game", "new_state", "odds"]
