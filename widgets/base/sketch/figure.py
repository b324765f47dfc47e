"""A figure's frame: its title, legend and axes, around its marks."""

from collections.abc import Iterator
from typing import Any

from gems_and_gold.common.svg import Drawing, at, centred, rect, tag, text

from .axes import Axis, is_place
from .marks import marks
from .shapes import Shape, shapes

_FURNITURE = ("Axis", "Grid", "Legend", "Title", "ToolbarPanel")
_SWATCHES = {
    "line": [(0, -4), (20, -4)],
    "area": [(2, 2), (18, 2), (18, -10), (2, -10)],
    "dot": [(10, -4)],
}


def sketch(figure: Any) -> Drawing:
    sides = [*figure.center, *figure.left, *figure.right, *figure.above, *figure.below]
    notes = [model for model in sides if not type(model).__name__.endswith(_FURNITURE)]
    drawn = {model: list(shapes(model)) for model in [*figure.renderers, *notes] if model.visible}
    fitted = [shape for model in drawn if hasattr(model, "glyph") for shape in drawn[model]]
    points = [point for shape in fitted for point in shape.points if all(map(is_place, point))]

    legend = _legend(figure, drawn)
    width, height = figure.width, figure.height + legend.height - 18
    top, bottom = int(legend.height) + 30, int(height) - 46
    y = Axis(figure, "y", [point[1] for point in points], bottom, top)
    left = max([64, *(30 + 7 * len(label) for _, label in y.ticks())])
    right = width - 12
    x = Axis(figure, "x", [point[0] for point in points], left, right)

    frame = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    grid = "".join(f"M{left} {place}H{right}" for place, _ in y.ticks())
    body = "".join(marks(group, x, y) for group in drawn.values())
    x_name, y_name = (getattr(axis.model, "axis_label", "") or "" for axis in (x, y))
    parts = [
        text(8, 16, getattr(figure.title, "text", ""), 15, font_weight="bold"),
        at(8, 38, legend.body),
        tag("path", d=grid, stroke="#e5e5e5"),
        tag("svg", body, viewBox=" ".join(map(str, frame.values())), **frame),
        rect(left, top, right - left, bottom - top, fill="none", stroke="#bbb"),
        *(centred(place, bottom + 12, label, 13) for place, label in x.ticks()),
        *(text(left - 5, place + 4, label, 13, text_anchor="end") for place, label in y.ticks()),
        centred((left + right) // 2, height - 12, x_name),
        centred(-(top + bottom) // 2, 8, y_name, transform="rotate(-90)"),
    ]
    return Drawing(width, height, "".join(parts))


def _legend(figure: Any, drawn: dict[Any, list[Shape]]) -> Drawing:
    """As many lines as it takes. The first has its baseline at 0."""
    parts, x, y = [], 0, 0
    for label, samples in _entries(figure, drawn):
        length = 36 + round(6.6 * len(label))
        if x and x + length > figure.width:
            x, y = 0, y + 18
        swatches = [
            Shape(kind, _SWATCHES[kind], look | {"size": min(look.get("size") or 0, 12)})
            for kind, _, look in samples
            if kind in _SWATCHES
        ]
        parts.append(at(x, y, marks(swatches, int, int), text(24, 0, label, 13)))
        x += length
    return Drawing(figure.width, y + 18, "".join(parts))


def _entries(figure: Any, drawn: dict[Any, list[Shape]]) -> Iterator[tuple[str, list[Shape]]]:
    """Each label, with a shape from each of its glyphs. A glyph with no data has no entry."""
    for item in (item for legend in figure.legend if legend.visible for item in legend.items):
        shown = [drawn[renderer] for renderer in item.renderers if drawn.get(renderer)]
        if not item.visible or not shown:
            continue
        if field := getattr(item.label, "field", None):
            column = list(item.renderers[0].data_source.data[field])
            labels = {label: column.index(label) for label in column}
        else:
            labels = {getattr(item.label, "value", item.label): item.index or 0}
        for label, row in labels.items():
            if label is not None:
                yield str(label), [group[min(row, len(group) - 1)] for group in shown]
