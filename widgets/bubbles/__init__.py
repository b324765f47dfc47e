"""Labs on what a share is worth, and why its price leaves that. See docs/guides/bubbles.md."""

from .controls import ControlChart
from .disagreement import DisagreementLab
from .exit_race import ExitRaceLab
from .solo import SoloMarket
from .value import ValueLab
from .worth import WorthChart

__all__ = ["ControlChart", "DisagreementLab", "ExitRaceLab", "SoloMarket", "ValueLab", "WorthChart"]
