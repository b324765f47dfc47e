"""A widget as one drawing: its charts, boards and settings, laid out as on the page."""

import logging
import textwrap
from html.parser import HTMLParser
from itertools import zip_longest
from typing import Any

import ipywidgets

from gems_and_gold.common.svg import Drawing, stack, text

from .sketch import CannotDraw


def drawing_of(widget: Any, *, saving: bool = False) -> Drawing | None:
    """When `saving`, its sentences and tables are drawn too, and a chart that cannot be raises."""
    if widget.layout.display == "none":
        return None
    if isinstance(widget, ipywidgets.Box):
        drawings = [found for part in shown(widget) if (found := drawing_of(part, saving=saving))]
        is_row = isinstance(widget, ipywidgets.HBox)
        return stack(drawings, across=is_row) if drawings else None
    if not hasattr(widget, "drawing"):
        return _setting(widget)
    try:
        drawing: Drawing | None = widget.drawing()
    except CannotDraw as error:
        if saving:
            raise
        logging.getLogger("widgets").error("%s", error)  # the live chart is still shown
        return _lines([str(error)])
    return drawing or (_lettering(getattr(widget, "html", "")) if saving else None)


def shown(box: Any) -> list[Any]:
    """The children of a box that can be seen."""
    children = list(box.children)
    if isinstance(box, ipywidgets.Tab | ipywidgets.Stack | ipywidgets.Accordion):
        children = [] if box.selected_index is None else [children[box.selected_index]]
    return [child for child in children if child.layout.display != "none"]


def _setting(widget: Any) -> Drawing | None:
    value = getattr(widget, "label", None) or getattr(widget, "value", None)
    if not getattr(widget, "description", "") or not isinstance(value, str | int | float):
        return None
    if isinstance(value, bool):
        value = "yes" if value else "no"
    value = f"{value:g}" if isinstance(value, float) else value
    return _lines([f"{widget.description.rstrip(':')}: {value}"])


def _lines(lines: list[str]) -> Drawing:
    body = "".join(text(0, 14 + 18 * row, line) for row, line in enumerate(lines))
    return Drawing(7 * max(map(len, lines)) + 16, 18 * len(lines), body)


def words_in(html: str) -> list[str | list[list[str]]]:
    """The paragraphs in some HTML, and its tables as rows of cells, without its controls."""
    blocks = _Words(html).blocks
    return [block for block in blocks if (block.strip() if isinstance(block, str) else any(block))]


def _lettering(html: str) -> Drawing | None:
    parts = []
    for block in words_in(html):
        if isinstance(block, str):
            parts.append(_lines(textwrap.wrap(block, 120)))
        else:
            columns = zip_longest(*block, fillvalue="")
            parts.append(stack([_lines(list(column)) for column in columns], across=True))
    return stack(parts) if parts else None


class _Words(HTMLParser):
    _SILENT = ("button", "select", "label", "style", "svg")

    def __init__(self, html: str) -> None:
        super().__init__()
        self.blocks: list[str | list[list[str]]] = [""]  # paragraphs and tables
        self._silent = 0
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._silent += tag in self._SILENT
        block = self.blocks[-1]
        if isinstance(block, str):
            if tag in ("table", "div", "p", "br", "li"):
                self.blocks.append([] if tag == "table" else "")
        elif tag == "tr":
            block.append([])
        elif tag in ("td", "th"):
            block[-1].append("")

    def handle_endtag(self, tag: str) -> None:
        self._silent -= tag in self._SILENT
        if tag == "table":
            self.blocks.append("")

    def handle_data(self, data: str) -> None:
        block = self.blocks[-1]
        if self._silent:
            return
        if isinstance(block, str):
            self.blocks[-1] = block + data
        elif block and block[-1]:
            block[-1][-1] += data
