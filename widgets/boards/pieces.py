"""The playing pieces. Each has a letter, number or shape as well as a colour."""

import math

from kolliergame import Rules

from ..base import colours
from ..base.svg import at, centred, rect, shorten, tag, text, tooltip

ACCENT = colours.BLUE
SHARES = {
    "green": colours.GREEN,
    "red": colours.RED,
    "orange": colours.ORANGE,
    "blue": colours.BLUE,
    "yellow": colours.YELLOW,
}
_GEMS = (
    *("#e4e0ea", "#8fd6a8", "#e08a96", "#a9e2ea", "#c6a0ee"),
    *("#3fc98a", "#7fa9f7", "#f7c25c", "#fa7070", "#f4fbff"),
)
_CUTS = ((6, 0), (12, 0), (5, 0), (8, 0), (6, 30), (4, 45), (7, 0), (5, 36), (8, 22.5), (4, 0))


def gem(x: float, y: float, name: str, rules: Rules, size: int = 14, **attributes: object) -> str:
    """A cut stone, with its base value in thousands."""
    index = rules._names.index(name)
    value = rules.gems[index].value
    corners, turn = _CUTS[index % len(_CUTS)]
    reach = size * (1.2 if corners == 4 else 1.05)
    angles = (math.radians(turn + 360 * k / corners) for k in range(corners))
    points = " ".join(f"{round(reach * math.sin(a))},{round(-reach * math.cos(a))}" for a in angles)
    return at(
        round(x),
        round(y),
        tooltip(f"{name}, base value ${value:,}"),
        tag("polygon", points=points, fill=_GEMS[index % len(_GEMS)], stroke="#445"),
        centred(0, 0, value // 1000, size, fill="#111", font_weight="bold"),
        **attributes,
    )


def case(x: float, y: float, colour: str, **attributes: object) -> str:
    """A briefcase, 24 wide. Black ones bear a cross."""
    fill = SHARES.get(colour, "#111")
    letter, ink = ("×", "#fff") if colour == "black" else (colour[0].upper(), "#000")
    return at(
        x,
        y,
        tooltip(f"{colour} case"),
        tag("path", d="M-5-8v-4h10v4", fill="none", stroke="#888", stroke_width=2),
        rect(-12, -8, 24, 18, rx=3, fill=fill, stroke="#888"),
        centred(0, 1, letter, 14, fill=ink, font_weight="bold"),
        **attributes,
    )


def box(x: float, y: float, width: float, height: float, *, lit: bool = False) -> str:
    """A card to lay things on. A lit one has a heavy border as well as a tint."""
    if lit:
        paint = {"fill": ACCENT, "fill_opacity": 0.14, "stroke": ACCENT, "stroke_width": 3}
    else:
        paint = {"fill_opacity": 0.05, "stroke": "currentColor", "stroke_opacity": 0.25}
    return rect(x, y, width, height, rx=6, **paint)


def caption(x: float, y: float, words: str, size: int = 13, **attributes: object) -> str:
    return text(x, y, words, size, opacity=0.75, **attributes)


def name_tag(x: float, y: float, name: str, most: int, *, acts: bool) -> str:
    label = ("▶ " if acts else "") + shorten(name, most)
    return tag("g", tooltip(name), text(x, y, label, 15, font_weight="bold"))
