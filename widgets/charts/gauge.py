"""The chance of a crash, as a gauge."""

from gems_and_gold.common.svg import tag
from goldgame.odds import Odds


def crash_gauge(outlook: Odds, *controls: str, is_past: bool = False) -> str:
    chance = outlook.crash
    percent = f"{float(chance) * 100:.0f} %"
    if 0 < chance < 0.005 or 0.995 <= chance < 1:  # never round to a certainty
        percent = "under 1 %" if chance < 0.5 else "over 99 %"
    scale = {"low": 0.25, "high": 0.5, "optimum": 0, "aria_label": "Chance of a crash"}
    return tag(
        "div",
        "Crash risk was" if is_past else "Crash risk",
        tag("meter", value=float(chance), **scale),
        tag("b", percent),
        tag("span", "basis", class_="gg-mark", tabindex=0, title=outlook.assumes),
        *controls,
        class_="gg-row gg-gauge",
    )
