"""Shapes as SVG, painted as Bokeh would paint them."""

import math
import zlib
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from bokeh.core.property.visual import DashPattern

from gems_and_gold.common.svg import tag, text

from .axes import is_place
from .shapes import CannotDraw, Row, Shape

Scale = Callable[[Any], int]
Paint = dict[str, object]

# A marker's corners, as (how many, the first one's angle from the top, each one's radius in turn).
_POLYGONS: dict[str, tuple[int, int, list[float]]] = {
    "square": (4, 45, [1.41]),
    "diamond": (4, 0, [1, 0.67]),
    "triangle": (3, 0, [1.15]),
    "inverted_triangle": (3, 180, [1.15]),
    "hex": (6, 30, [1]),
    "star": (10, 0, [1, 0.38]),
    "plus": (12, 20, [1.07, 0.53, 1.07]),
}
_STROKES = {"cross": (0, 90), "x": (45, 135), "asterisk": (0, 45, 90, 135), "dash": (90,)}
_HATCHES = {"/": "M0 8L8 0", "\\": "M0 0L8 8", "x": "M0 8L8 0M0 0L8 8", "-": "M0 4H8"}
_HATCHES |= {"|": "M4 0V8", "+": "M0 4H8M4 0V8", ".": "M3 4h2", "o": "M2 4l2-2 2 2-2 2z"}


def marks(shapes: Iterable[Shape], x: Scale, y: Scale) -> str:
    """Neighbours that are painted alike share a group, which keeps a stored picture small."""
    parts = []
    for paint, alike in groupby(shapes, _paint):
        group = list(alike)
        body = "".join(dict.fromkeys(_mark(shape, x, y) for shape in group))
        if body:
            parts += [tag("g", body, **paint), _hatched(body, group[0].look)]
    return "".join(parts)


def _mark(shape: Shape, x: Scale, y: Scale) -> str:
    kind, points, look = shape
    path, last = "", None
    for across, up in points:
        here = (x(across), y(up)) if is_place(across) and is_place(up) else None
        if here and kind == "words":
            return _words(*here, look)
        if here and kind == "dot":
            return _marker(*here, look["marker"], look["size"] / 2)
        if here and here != last:
            path += f"{'L' if last else 'M'}{here[0]} {here[1]}"
        last = here
    if not path:
        return ""
    return tag("path", d=f"{path}z" if kind == "area" else path)


def _marker(x: int, y: int, marker: str, radius: float) -> str:
    def corner(degrees: float, reach: float = 1) -> str:
        angle, length = math.radians(degrees), reach * radius
        across, down = x + length * math.sin(angle), y - length * math.cos(angle)
        return f"{round(across + 0.0137)} {round(down + 0.0137)}"

    if marker == "circle":
        return tag("circle", cx=x, cy=y, r=radius)
    if marker in _STROKES:
        return tag("path", d="".join(f"M{corner(a)}L{corner(a + 180)}" for a in _STROKES[marker]))
    if marker not in _POLYGONS:
        raise CannotDraw(f"the marker {marker!r}")
    count, first, reaches = _POLYGONS[marker]
    corners = (corner(first + 360 * k / count, reaches[k % len(reaches)]) for k in range(count))
    return tag("path", d=f"M{' '.join(corners)}z")


def _words(x: int, y: int, look: Row) -> str:
    font = look["text_font_size"]
    size = round(float(font[:-2])) if font.endswith("px") else 14
    drop = {"top": 0.8, "hanging": 0.8, "middle": 0.35}.get(look["text_baseline"], -0.1)
    down = -look["y_offset"] if "x_units" in look else look["y_offset"]  # a Label's runs upwards
    x, y = round(x + look["x_offset"]), round(y + down + drop * size)
    return text(
        x,
        y,
        look["text"] or "",
        size,
        text_anchor={"center": "middle", "right": "end"}.get(look["text_align"]),
        font_weight="bold" if "bold" in look["text_font_style"] else None,
        transform=f"rotate({-math.degrees(look['angle']):.0f} {x} {y})" if look["angle"] else None,
    )


def _paint(shape: Shape) -> Paint:
    look = shape.look
    if shape.kind == "words":
        return {"fill": _colour(look["text_color"])}
    paint: Paint = {"fill": "none"}
    if shape.kind != "line" and look.get("fill_color") is not None:
        paint = {"fill": _colour(look["fill_color"]), "fill_opacity": float(look["fill_alpha"])}
    if look.get("line_color") is not None:
        dashes = DashPattern().transform(look["line_dash"])
        paint |= {
            "stroke": _colour(look["line_color"]),
            "stroke_opacity": float(look["line_alpha"]),
            "stroke_width": float(look["line_width"]),
            "stroke_dasharray": " ".join(map(str, dashes)) or None,
        }
    return paint


def _hatched(body: str, look: Row) -> str:
    pattern = look.get("hatch_pattern")
    if pattern in (None, " ", "blank"):
        return ""
    if pattern not in _HATCHES:
        raise CannotDraw(f"the hatching {pattern!r}")
    line = {"stroke": _colour(look["hatch_color"]), "opacity": float(look["hatch_alpha"])}
    tile = tag("path", d=_HATCHES[pattern], fill="none", **line)
    name = f"hatch{zlib.crc32(tile.encode())}"
    tiling = tag("pattern", tile, id=name, width=8, height=8, patternUnits="userSpaceOnUse")
    return tiling + tag("g", body, fill=f"url(#{name})")


def _colour(colour: Any) -> str:
    if isinstance(colour, tuple):
        return f"rgba({','.join(map(str, colour))})"
    return colour.to_css() if hasattr(colour, "to_css") else str(colour)
