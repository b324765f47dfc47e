"""A table of rows under a header, as HTML."""

from collections.abc import Iterable
from typing import NamedTuple

from gems_and_gold.common.svg import safe, tag


class Cell(NamedTuple):
    """A cell that holds markup, such as a button. Anything else in a table is shown as text."""

    markup: str
    class_: str | None = None


def table(
    header: Iterable[object],
    rows: Iterable[Iterable[object]],
    *,
    has_row_headings: bool = False,
    class_: str = "gg-table",
    style: str | None = None,
) -> str:
    """With `has_row_headings`, the first cell of each row is its heading."""
    lines = [tag("tr", *(_cell("th", cell) for cell in header))]
    for first, *others in rows:
        heading = _cell("th" if has_row_headings else "td", first)
        lines.append(tag("tr", heading, *(_cell("td", cell) for cell in others)))
    return tag("table", tag("tbody", *lines), class_=class_, style=style)


def _cell(name: str, cell: object) -> str:
    if isinstance(cell, Cell):
        return tag(name, cell.markup, class_=cell.class_)
    return tag(name, safe(cell))
