"""Labs for bubbles, bots, fairness and reviews. See docs/guides/strategy.md."""

from .bubble import BubbleLab
from .fairness import FairnessLab
from .rates import WinRateChart
from .review import GameReview

__all__ = ["BubbleLab", "FairnessLab", "GameReview", "WinRateChart"]
