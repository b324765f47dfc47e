"""A few lines of SVG writing. Ink is `currentColor`, so a drawing follows the page's theme."""

import base64
import re
from functools import lru_cache
from html import escape
from typing import NamedTuple

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Drawing(NamedTuple):
    width: float
    height: float
    body: str


def safe(text: object) -> str:
    """Any text, as text in HTML or SVG."""
    return escape(_NOT_XML.sub("\ufffd", str(text)))


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element. `stroke_width=2` is written stroke-width="2", and None is left out.

    Attributes are escaped. Children are markup: pass text through `safe`.
    """
    written = "".join(map(_attribute, attributes, attributes.values()))
    return f"<{name}{written}>{''.join(children)}</{name}>"


@lru_cache(maxsize=4096, typed=True)
def _attribute(keyword: str, value: object) -> str:
    if value is None:
        return ""
    written = f"{round(value, 2) + 0:g}" if isinstance(value, float) else safe(value)
    return f' {keyword.rstrip("_").replace("_", "-")}="{written}"'


def text(x: float, y: float, words: object, size: int = 14, **attributes: object) -> str:
    return tag("text", safe(words), x=x, y=y, font_size=size, **attributes)


def centred(x: float, y: float, words: object, size: int = 14, **attributes: object) -> str:
    return text(x, y + size * 0.35, words, size, text_anchor="middle", **attributes)


def rect(x: float, y: float, width: float, height: float, **attributes: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, **attributes)


def at(x: float, y: float, *children: str, **attributes: object) -> str:
    return tag("g", *children, transform=f"translate({x:g} {y:g})", **attributes)


def tooltip(words: str) -> str:
    return tag("title", safe(words))


def shorten(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


def stack(drawings: list[Drawing], *, across: bool = False, gap: int = 8) -> Drawing:
    """Several drawings as one, down the page or across it."""
    parts, offset = [], 0.0
    for drawing in drawings:
        parts.append(at(offset, 0, drawing.body) if across else at(0, offset, drawing.body))
        offset += (drawing.width if across else drawing.height) + gap
    length = max(offset - gap, 0)
    breadth = max((d.height if across else d.width for d in drawings), default=0)
    width, height = (length, breadth) if across else (breadth, length)
    return Drawing(width, height, "".join(parts))


def inline(drawing: Drawing, label: str, **attributes: object) -> str:
    """An <svg> element for a live page."""
    return tag(
        "svg",
        drawing.body,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {drawing.width:g} {drawing.height:g}",
        width=drawing.width,
        fill="currentColor",
        font_family="Helvetica, Arial, sans-serif",
        aria_label=label,
        **attributes,
    )


def standalone(drawing: Drawing, label: str) -> str:
    """An SVG file on its own white paper, which reads on any background."""
    width, height = drawing.width + 16, drawing.height + 16
    body = rect(0, 0, width, height, fill="#fff", rx=6) + at(8, 8, drawing.body)
    return inline(Drawing(width, height, body), label, color="#222", height=height)


def image(drawing: Drawing, label: str) -> str:
    return embedded(standalone(drawing, label), label)


def embedded(svg: str, label: str) -> str:
    """An <img> element. Unlike inline SVG, it survives in a notebook that is not trusted."""
    encoded = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{safe(label)}" src="data:image/svg+xml;base64,{encoded}">'
