"""The gems and the furniture of the saleroom. A gem has a number and a cut as well as a colour."""

import math
from functools import cache
from itertools import pairwise

from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import at, centred, rect, tag, tooltip
from gems_and_gold.engine.board_parts import GOLD, remembered

from ..rules import Rules

VELVET, PLUSH, SHADE, IVORY, MINT = "#2b1535", "#43224f", "#1b0b23", "#fbf2df", "#8ff0c4"
_COLOURS = (
    *("#e9d5e3", "#9bd492", "#d9718c", "#8fe0e6", "#b88af0"),
    *("#25c281", "#5e97f7", "#f7b53f", "#f9545b", "#eef9ff"),
)
_CUTS = ((6, 0), (12, 0), (5, 0), (8, 0), (6, 30), (4, 45), (7, 0), (5, 36), (8, 22.5), (4, 0))
_RADIUS = 20  # at which a stone is drawn, before it is scaled


@remembered
def gem(x: float, y: float, name: str, rules: Rules, size: float = 14, **attributes: object) -> str:
    """A cut stone of about that radius, with its base value in thousands."""
    index = rules.gem_names.index(name)
    value = rules.gem_values[index]
    stone = tag("g", _stone(index % len(_CUTS)), transform=f"scale({size / _RADIUS:.2f})")
    number = centred(
        0,
        0,
        value // 1000,
        round(max(size * 0.85, min(size * 1.2, 13))),
        fill="#1a1020",
        font_weight="bold",
    )
    return at(
        round(x),
        round(y),
        tooltip(f"{name}, base value {dollars(value)}"),
        stone,
        number,
        **attributes,
    )


@cache
def _stone(kind: int) -> str:
    """A flat top, and a ring of facets that catch the light from the upper left."""
    corners, turn = _CUTS[kind]
    reach = _RADIUS * (1.22 if corners == 4 else 1.06)
    angles = [math.radians(turn + 360 * k / corners) for k in range(corners + 1)]

    def outline(*points: tuple[float, float]) -> str:
        spots = (f"{r * reach * math.sin(a):.0f} {-r * reach * math.cos(a):.0f}" for a, r in points)
        return "M" + "L".join(spots) + "z"

    facets = []
    for a, b in pairwise(angles):
        light = math.cos((a + b) / 2 + math.pi / 4)
        shade = {"fill": "#fff" if light > 0 else "#102", "opacity": abs(light) * 0.45 + 0.05}
        facets.append(tag("path", d=outline((a, 1), (b, 1), (b, 0.64), (a, 0.64)), **shade))
    body = tag("path", d=outline(*((a, 1) for a in angles)), fill=_COLOURS[kind], stroke=SHADE)
    top = outline(*((a, 0.64) for a in angles))
    return (
        body
        + "".join(facets)
        + tag("path", d=top, fill="#fff", fill_opacity=0.3, stroke="#fff", stroke_opacity=0.55)
    )


def cloth(width: float, height: float, *things: str) -> str:
    """The velvet that everything lies on, with a gold thread round its edge."""
    thread = rect(4, 4, width - 8, height - 8, rx=9, fill="none", stroke=GOLD, stroke_opacity=0.55)
    velvet = rect(0, 0, width, height, rx=12, fill=VELVET)
    return tag("g", velvet, thread, *things, color=IVORY, fill="currentColor")


def chain(path: str, **attributes: object) -> str:
    links = {"stroke_width": 3, "stroke_dasharray": "0.1 4.5", "stroke_linecap": "round"}
    return tag("path", d=path, fill="none", stroke=GOLD, **links, **attributes)


@remembered
def sparkle(x: float, y: float, size: float) -> str:
    star = f"M0 {-size}Q0 0 {size} 0Q0 0 0 {size}Q0 0 {-size} 0Q0 0 0 {-size}"
    return at(round(x), round(y), tag("path", d=star, fill=GOLD, opacity=0.8))


@remembered
def gavel(x: float, y: float) -> str:
    parts = rect(-1.5, -3, 3, 16, rx=1.5), rect(-7, -9, 14, 7, rx=2)
    return at(x, y, tooltip("The auctioneer"), tag("g", *parts, fill=GOLD, transform="rotate(-40)"))


@remembered
def banknote(x: float, y: float) -> str:
    note = rect(0, -6, 19, 12, rx=2, fill="#a9d3a4")
    return at(x, y, tooltip("Cash"), note, tag("circle", cx=9.5, r=3.5, fill="#4c8a57"))


def card_back(x: float, y: float, cards: int) -> str:
    """The deck, 52 by 72, centred on that point."""
    paint = {"rx": 5, "fill": "#14505c", "stroke": GOLD}
    below = (rect(-26 + 3 * i, -36 + 3 * i, 52, 72, **paint) for i in range(min(cards, 3))[::-1])
    lozenge = tag(
        "path",
        d="M0-30L21 0L0 30L-21 0zM0-24L17 0L0 24L-17 0z",
        fill="none",
        stroke=GOLD,
        opacity=0.7,
    )
    count = centred(0, 0, cards, 18, font_weight="bold")
    return at(
        x, y, tooltip("The cards left in the deck"), *below, lozenge, count, data_source="deck"
    )
