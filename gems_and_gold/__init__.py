"""What both games share. The auction theory is in `gems_and_gold.auctions`."""

from .bot_games import BotError, play_game
from .events import Event
from .game import Game
from .intervals import win_rates
from .state import IllegalMove, State
from .tournaments import tournament

__all__ = [
    "BotError",
    "Event",
    "Game",
    "IllegalMove",
    "State",
    "play_game",
    "tournament",
    "win_rates",
]
