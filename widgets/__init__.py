"""Everything that draws: tables to play at, steppers, labs and charts."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so that a state can draw itself without Bokeh or ipywidgets.
_HOMES = {
    "AdjustmentStepper": "steppers.adjustment",
    "AuctionStepper": "steppers.auction",
    "ClassBids": "classroom",
    "ClassRoom": "classroom",
    "GoldCharts": "charts.gold",
    "GoldTable": "tables.gold",
    "HouseRulesLab": "house_rules_lab",
    "KollierCharts": "charts.kollier",
    "KollierTable": "tables.kollier",
    "NecklaceBuilder": "necklace_builder",
    "PriceChart": "charts.prices",
    "check": "base.exercise",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'widgets' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
