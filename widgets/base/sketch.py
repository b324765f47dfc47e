"""A Bokeh figure as plain SVG, for readers with no kernel.

It draws the common glyphs on linear and categorical axes, in whole pixels, so that the picture
stored in a notebook is the same on every platform.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .svg import Drawing, centred, rect, tag, text

Point = tuple[Any, Any]
Shape = tuple[str, list[Point], dict[str, object]]  # a line, an area or dots; and its paint
Scale = Callable[[Any], int]

_MOST_SHAPES = 150  # of one glyph; keeps a stored picture small
_MOST_DOTS = 400


def sketch(figure: Any) -> Drawing:
    width, height = figure.width, figure.height
    left, right, top, bottom = 64, width - 12, 48, height - 46
    shapes = [
        shape
        for renderer in figure.renderers
        if renderer.visible and hasattr(renderer, "glyph")
        for shape in _thinned(list(_shapes(renderer)), _MOST_SHAPES)
    ]
    points = [point for _, points, _ in shapes for point in points if _is_drawn(point)]
    x, x_ticks = _axis(figure.x_range, [p[0] for p in points], left, right)
    y, y_ticks = _axis(figure.y_range, [p[1] for p in points], bottom, top)

    marks = "".join(_mark(shape, x, y) for shape in shapes)
    frame = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    parts = [
        text(left, 16, getattr(figure.title, "text", ""), 15, font_weight="bold"),
        _legend(figure, left),
        tag("svg", marks, viewBox=" ".join(map(str, frame.values())), **frame),
        rect(left, top, right - left, bottom - top, fill="none", stroke="#bbb"),
        *(centred(place, bottom + 12, label, 12) for place, label in x_ticks),
        *(text(left - 5, place + 4, label, 12, text_anchor="end") for place, label in y_ticks),
        centred((left + right) // 2, height - 12, figure.xaxis[0].axis_label or ""),
        centred(-(top + bottom) // 2, 8, figure.yaxis[0].axis_label or "", transform="rotate(-90)"),
    ]
    return Drawing(width, height, "".join(parts))


def _thinned(items: list[Any], most: int) -> list[Any]:
    return items[:: math.ceil(len(items) / most) or 1]


def _column(renderer: Any, name: str) -> list[Any]:
    """A glyph's property, row by row, whether it is a column or a constant."""
    data = renderer.data_source.data
    rows = len(next(iter(data.values()), [None]))
    value = getattr(renderer.glyph, name, None)
    value = getattr(value, "field", getattr(value, "value", value))
    return list(data[value]) if isinstance(value, str) and value in data else [value] * rows


def _paints(renderer: Any, part: str) -> list[dict[str, object]]:
    colours, alphas = _column(renderer, f"{part}_color"), _column(renderer, f"{part}_alpha")
    if part == "fill":
        return [{"fill": c or "none", "opacity": a} for c, a in zip(colours, alphas, strict=True)]
    dash = "6 4" if renderer.glyph.line_dash not in ([], "solid") else None
    return [
        {"fill": "none", "stroke": c, "opacity": a, "stroke_width": 2, "stroke_dasharray": dash}
        for c, a in zip(colours, alphas, strict=True)
    ]


def _shapes(renderer: Any) -> Iterator[Shape]:
    def rows(*names: str) -> list[Any]:
        return list(zip(*(_column(renderer, name) for name in names), strict=True))

    def each(kind: str, part: str, outlines: list[list[Point]]) -> Iterator[Shape]:
        for outline, paint in zip(outlines, _paints(renderer, part), strict=False):
            yield kind, outline, paint

    def box(x0: Any, x1: Any, y0: Any, y1: Any) -> list[Point]:
        return [(x0, y0), (x0, y1), (x1, y1), (x1, y0)]

    def around(middle: Any, size: float) -> tuple[Any, Any]:
        if isinstance(middle, str):
            return (middle, -size / 2), (middle, size / 2)
        return middle - size / 2, middle + size / 2

    match type(renderer.glyph).__name__:
        case "Line" | "Step":
            yield from each("line", "line", [rows("x", "y")])
        case "MultiLine":
            lines = [list(zip(xs, ys, strict=True)) for xs, ys in rows("xs", "ys")]
            yield from each("line", "line", lines)
        case "Segment":
            ends = [[(a, b), (c, d)] for a, b, c, d in rows("x0", "y0", "x1", "y1")]
            yield from each("line", "line", ends)
        case "Scatter":
            yield from each("dots", "fill", [_thinned(rows("x", "y"), _MOST_DOTS)])
        case "VArea":
            yield from each("area", "fill", [rows("x", "y1") + rows("x", "y2")[::-1]])
        case "Patch":
            yield from each("area", "fill", [rows("x", "y")])
        case "Quad":
            yield from each(
                "area", "fill", [box(*r) for r in rows("left", "right", "bottom", "top")]
            )
        case "VBar":
            bars = rows("x", "width", "bottom", "top")
            yield from each("area", "fill", [box(*around(x, w), b, t) for x, w, b, t in bars])
        case "HBar":
            bars = rows("y", "height", "left", "right")
            yield from each("area", "fill", [box(a, b, *around(y, h)) for y, h, a, b in bars])


def _is_drawn(point: Point) -> bool:
    return all(isinstance(v, str | tuple) or (v is not None and np.isfinite(v)) for v in point)


def _axis(span: Any, values: list[Any], near: int, far: int) -> tuple[Scale, list[tuple[int, str]]]:
    """A function from data to pixels, and the ticks."""
    factors = list(getattr(span, "factors", []))

    def number(value: Any) -> float:
        if value in factors:
            return factors.index(value) + 0.5
        return number(value[0]) + float(value[1]) if isinstance(value, tuple) else float(value)

    if factors:
        low, high = 0.0, float(len(factors))
    else:
        low, high = min(values, default=0), max(values, default=1)
        padding = (high - low) * 0.04 or 1
        low = span.start if _is_drawn((span.start, 0)) else low - padding
        high = span.end if _is_drawn((span.end, 0)) else high + padding
        high = max(high, low + span.min_interval) if span.min_interval else high
        high = low + 1 if high == low else high

    def scale(value: Any) -> int:
        # The odd offset keeps round data off the half-pixel, where platforms could differ.
        return round(near + (far - near) * (number(value) - low) / (high - low) + 0.0137)

    if factors:
        return scale, [(scale(factor), str(factor)) for factor in factors]
    start, end = sorted((low, high))
    unit = 10 ** math.floor(math.log10((end - start) / 6))
    step = next(unit * k for k in (1, 2, 5, 10) if (end - start) / (unit * k) <= 6.01)
    ticks = range(math.ceil(start / step - 1e-9), math.floor(end / step + 1e-9) + 1)
    return scale, [(scale(k * step), f"{k * step:,.10g}") for k in ticks]


def _mark(shape: Shape, x: Scale, y: Scale) -> str:
    kind, points, paint = shape
    path, last = "", None
    for point in points:
        here = f"{x(point[0])} {y(point[1])}" if _is_drawn(point) else None
        if here and kind == "dots":
            path += f"M{here}m-3 0l3-3 3 3-3 3z"
        elif here and here != last:
            path += f"{'L' if last else 'M'}{here}"
        last = here
    return tag("path", d=path, **paint) if path else ""


def _legend(figure: Any, left: int) -> str:
    parts = []
    for item in (item for legend in figure.legend for item in legend.items if item.visible):
        label = getattr(item.label, "value", None)
        if label and item.renderers:
            glyph = item.renderers[0]
            colour = next(iter(_column(glyph, "fill_color")), None)
            colour = colour or next(iter(_column(glyph, "line_color")), "#888")
            parts += [rect(left, 30, 12, 8, fill=colour), text(left + 16, 38, label, 12)]
            left += 28 + 6 * len(label)
    return "".join(parts)
