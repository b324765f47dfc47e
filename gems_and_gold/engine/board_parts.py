"""What every board is made of: cards, captions, name tags, and the marks that a table adds."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from gems_and_gold.common import colours
from gems_and_gold.common.svg import at, centred, rect, tag, text, tooltip

GOLD = "#e6bd5a"
SERIF = "Georgia, 'Palatino Linotype', P052, serif"
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., object])


@dataclass(frozen=True, kw_only=True)
class Marks(Generic[V]):
    """What a board shows besides the position itself."""

    moves: Mapping[str, str] = field(default_factory=dict)  # the label of each move on offer
    said: Mapping[int, str] = field(default_factory=dict)  # each seat's last move, in a few words
    before: V | None = None  # an earlier view, to show what has changed since
    after: V | None = None  # the view after a move that is pointed at
    winners: tuple[int, ...] = ()

    def click(self, *moves: str) -> dict[str, Any]:
        """Attributes that let a piece play the first of these moves that is on offer, if any is."""
        move = next((move for move in moves if move in self.moves), None)
        return (
            {}
            if move is None
            else {
                "data_click": f"play {move}",
                "data_once": "",
                "data_point": "",
                "aria_label": self.moves[move],
            }
        )


def remembered(draw: F) -> F:
    """For a piece with hashable arguments. A live room draws the same ones many times a second."""
    return cast(F, lru_cache(maxsize=4096, typed=True)(draw))


@remembered
def caption(x: float, y: float, words: str, size: int = 13, **attributes: object) -> str:
    return text(x, y, words, size, opacity=0.8, **attributes)


def length(words: str) -> float:
    """About how wide the words are, in units of their font's size. It errs on the wide side."""
    return sum(map(_width, words))


def _width(letter: str) -> float:
    if letter in "MWmw@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.32 if letter in "ijlI.,:;'! " else 0.76 if letter.isupper() else 0.59


@remembered
def fitted(x: float, y: float, words: str, size: int, room: float, **attributes: object) -> str:
    """Text that stays within `room`: smaller if need be, though never below 12, and then cut."""
    words = words[:80]
    size = max(min(size, int(room / (length(words) or 1))), min(size, 12))
    while length(words) * size > room and len(words) > 2:
        words = words[:-2].rstrip() + "…"
    return text(x, y, words, size, **attributes)


def pill(x: float, y: float, words: str, *, fill: str, ink: str = "#1d1a20", size: int = 13) -> str:
    """A few words on a rounded label, centred on that point."""
    width, height = length(words) * size + 12, size + 6
    label = rect(x - width / 2, y - height / 2, width, height, rx=height / 2, fill=fill)
    return label + centred(x, y, words, size, fill=ink, font_weight="bold")


@remembered
def speech(x: float, words: str, *, fill: str, ink: str = "#1d1a20") -> str:
    """What a player last did, on the top edge of their card, whose middle is at `x`."""
    if not words:
        return ""
    size = min(13, int((2 * x - 14) / length(words)))
    label = pill(x, 0, words, fill=fill, ink=ink, size=size)
    return tag("g", label, class_="gg-said", data_key=f"said {words}")


@remembered
def name_tag(x: float, y: float, seat: int, name: str, room: float, *, acts: bool) -> str:
    """A name, after a disc in the seat's colour on the charts. The mover's disc has a pointer."""
    disc = tag("circle", r=9, fill=colours.SEATS[seat])
    sign = tag("path", d="M-3-5l8 5l-8 5z", fill="#fff") if acts else ""
    label = fitted(13, 5.5, name, 16, room - 22, font_weight="bold")
    return at(x + 9, y, tooltip(name), disc, sign, label)


def crown(x: float, y: float, size: float = 1) -> str:
    outline = "M-11 8l-3-15l8 6l6-10l6 10l8-6l-3 15z"
    paint = {"fill": GOLD, "stroke": "#7a5a12", "stroke_linejoin": "round"}
    shape = tag("path", d=outline, transform=f"scale({size:g})", **paint)
    return at(x, y, tooltip("The winner"), shape)
