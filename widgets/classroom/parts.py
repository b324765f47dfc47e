"""Small pieces that the classroom's panels share."""

import math
from pathlib import Path
from typing import Any

import ipywidgets

from ..base.markup import Markup
from ..base.svg import safe, tag


class Text(Markup):
    """Markup that brings the classroom's style sheet with it."""

    _css = Path(__file__).with_suffix(".css")


def money(amount: float) -> str:
    if math.isnan(amount):
        return "–"
    decimals = 0 if abs(amount) >= 10_000 else 4 if 1e-4 <= abs(amount) < 0.01 else 2
    return f"{'−' if round(amount, decimals) < 0 else ''}${abs(amount):,.{decimals}f}"


def figure(label: str, number: str) -> str:
    """A number that reads from the back of the hall, under its label."""
    return tag("div", tag("span", safe(label)), tag("b", safe(number)), class_="gg-figure")


def line(*parts: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(parts, layout={"align_items": "center", "flex_flow": "row wrap"})


def sized(width: int) -> dict[str, Any]:
    """Options for a control that is `width` pixels wide, label included."""
    return {"layout": {"width": f"{width}px"}, "style": {"description_width": "initial"}}


def reveal(widget: ipywidgets.Widget, is_shown: object) -> None:
    widget.layout.display = None if is_shown else "none"
