"""Black Friday, Friedemann Friese's stock market game for 2 to 5 players.

The rules: docs/rules/black-friday.md.
"""

from . import bots, odds, sentences
from .rules import COLOURS, Rules
from .setup.new_game import beside_board, load, new_game
from .setup.stand_ins import StandInGame
from .state import State, new_state, set_up
from .view import View

__all__ = [
    "COLOURS",
    "Rules",
    "StandInGame",
    "State",
    "View",
    "beside_board",
    "bots",
    "load",
    "new_game",
    "new_state",
    "odds",
    "sentences",
    "set_up",
]
