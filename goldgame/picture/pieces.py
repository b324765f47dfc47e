"""The briefcases, the bars and the bag. A case has a letter as well as a colour."""

from functools import cache

from gems_and_gold.common import colours
from gems_and_gold.common.svg import at, centred, rect, tag, tooltip
from gems_and_gold.engine.board_parts import GOLD, remembered

SHARES = {
    "green": colours.GREEN,
    "red": colours.RED,
    "orange": colours.ORANGE,
    "blue": colours.BLUE,
    "yellow": colours.YELLOW,
}
# The board is a page of a financial newspaper. A dark theme repaints the classes that use these.
PAPER, CARD, INK, SILVER, ALARM = "#f5e3cd", "#fffaf1", "#201c1a", "#cdd3db", "#c8271d"


@remembered
def case(x: float, y: float, colour: str, **attributes: object) -> str:
    """A briefcase, 24 wide. Black ones bear a cross."""
    return at(round(x), round(y), _case(colour), **attributes)


@cache
def _case(colour: str) -> str:
    letter, ink = ("×", "#fff") if colour == "black" else (colour[0].upper(), "#000")
    edge = "#8d8d8d" if colour == "black" else "#4a3d33"
    return (
        tooltip(f"{colour} case")
        + tag("path", d="M-4-8v-3h8v3", fill="none", stroke="#8a7a6a", stroke_width=2)
        + rect(-12, -8, 24, 18, rx=3, fill=SHARES.get(colour, "#111"), stroke=edge)
        + rect(-11, -7, 22, 6, rx=2, fill="#fff", opacity=0.25)
        + centred(0, 1, letter, 14, fill=ink, font_weight="bold")
    )


@remembered
def bar(x: float, y: float, metal: str, **attributes: object) -> str:
    """An ingot of "gold" or "silver", 20 wide."""
    fill = GOLD if metal == "gold" else SILVER
    body = tag(
        "path", d="M-10 6l3-11h14l3 11z", fill=fill, stroke="#5f574c", stroke_linejoin="round"
    )
    shine = tag("path", d="M-6-2h11", stroke="#fff", stroke_width=1.5)
    return at(x, y, tooltip(f"{metal} bars"), body, shine, **attributes)


@remembered
def sack(x: float, y: float, cases: int) -> str:
    """The bag, about 48 across, with the number of cases in it."""
    cloth = "M-11-27q5 4 11 0q6 4 11 0l-5 11c24 12 25 41-6 41s-30-29-6-41z"
    return at(
        x,
        y,
        tag("path", d=cloth, fill="#c9a36a", stroke="#6d5024", stroke_linejoin="round"),
        tag(
            "path",
            d="M-8-16h16l6 6",
            fill="none",
            stroke=ALARM,
            stroke_width=3,
            stroke_linecap="round",
        ),
        centred(0, 7, cases, 17, fill=INK, font_weight="bold"),
        data_source="bag",
    )


@remembered
def card(x: float, y: float, width: float, height: float, *, lit: bool = False) -> str:
    """A clipping to lay things on. A lit one has a heavy border."""
    border = {"stroke_width": 3} if lit else {"stroke_opacity": 0.3}
    paint = {"fill": CARD, "stroke": "currentColor", "class_": "gg-clipping"}
    return rect(x, y, width, height, rx=4, **paint, **border)
