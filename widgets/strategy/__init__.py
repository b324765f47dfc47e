"""Labs for bubbles, bots and fairness. See docs/strategy.md."""

from .bubble import BubbleLab
from .fairness import FairnessLab
from .rates import WinRateChart

__all__ = ["BubbleLab", "FairnessLab", "WinRateChart"]
