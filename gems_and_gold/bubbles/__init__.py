"""What a share is worth, and why its price can leave that. See docs/guides/bubbles.md."""

from .asset import Asset
from .call_market import clear
from .disagreement import Disagreement
from .exit_race import ExitRace
from .measures import mispricing

__all__ = ["Asset", "Disagreement", "ExitRace", "clear", "mispricing"]
