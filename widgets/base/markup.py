"""HTML or SVG that is patched in place, and whose elements can be clicked.

However many buttons it shows, it is one widget model, so long games leak nothing.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .svg import Drawing, inline, safe, tag


class Markup(anywidget.AnyWidget):
    """Shows `html`. A click on an element with `data-click="x"` calls `on_click("x")`.

    - `data-auto="800"` clicks that element by itself after 800 ms.
    - `data-input="name"` appends the value of the input with that `name` to "x".
    - `data-change="x"` on a <select> calls `on_click("x" + its value)` when that changes.
    - `data-upload="limit"` on a file input calls `on_upload(name, at most limit + 1 bytes)`.
    - A click carries the `stamp` that the page was showing. If `stamp` has changed since, the
      click was made on an outdated picture, and is ignored.
    """

    _esm = Path(__file__).with_suffix(".js")
    html = traitlets.Unicode().tag(sync=True)
    stamp = traitlets.Int().tag(sync=True)

    def __init__(
        self,
        html: str = "",
        *,
        on_click: Callable[[str], object] | None = None,
        on_upload: Callable[[str, bytes], object] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(html=html, **options)
        self._drawing: Drawing | None = None
        self._clicked, self._uploaded = on_click, on_upload
        self.on_msg(self._receive)

    def draw(self, drawing: Drawing, label: str) -> None:
        """Show an SVG drawing, which is then also this widget's static picture."""
        self._drawing = drawing
        self.html = inline(drawing, label, role="group")

    def drawing(self) -> Drawing | None:
        return self._drawing

    def click(self, action: str, stamp: int | None = None) -> None:
        if self._clicked and stamp in (None, self.stamp):
            self._clicked(action)

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[Any]) -> None:
        if "click" in message:
            self.click(message["click"], message["stamp"])
        elif "upload" in message and self._uploaded:
            self._uploaded(message["upload"], bytes(buffers[0]) if buffers else b"")


def button(
    label: str, action: str, *, kind: str = "", chosen: bool = False, **attributes: Any
) -> str:
    """A button for a `Markup`. `kind` is "", "primary" or "case"."""
    kind = "chosen" if chosen else kind
    classes = f"gg-button gg-{kind}" if kind else "gg-button"
    return tag("button", safe(label), class_=classes, data_click=action, **attributes)


def upload_button(label: str, most_bytes: int, **attributes: object) -> str:
    picker = tag("input", type="file", data_upload=most_bytes, **attributes)
    return tag("label", safe(label), picker, class_="gg-button gg-upload")


def select(label: str, options: Mapping[Any, str], chosen: object, **attributes: object) -> str:
    """A menu of {value: text}."""
    entries = (
        tag("option", safe(words), value=value, selected="" if value == chosen else None)
        for value, words in options.items()
    )
    return tag("select", *entries, class_="gg-input", aria_label=label, **attributes)


def row(*parts: str) -> str:
    return tag("div", *parts, class_="gg-row")


def quiet(words: str) -> str:
    return tag("span", safe(words), class_="gg-quiet")


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = [tag("tr", *(tag("th", safe(cell)) for cell in header))]
    lines += [tag("tr", *(tag("td", safe(cell)) for cell in cells)) for cells in rows]
    return tag("table", tag("tbody", *lines), class_="gg-table")
