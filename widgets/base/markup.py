"""HTML or SVG that is patched in place, and whose elements can be clicked.

However many buttons it shows, it is one widget model, so long games leak nothing.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .svg import Drawing, inline, safe, tag


class Markup(anywidget.AnyWidget):
    """Shows `html`. A click on an element with `data-click="x"` calls `on_click("x")`.

    - `data-auto="800"` clicks that element by itself after 800 ms.
    - `data-input="name"` appends the value of the input with that `name` to "x".
    - A click carries the `stamp` that the page was showing. If `stamp` has changed since, the
      click was made on an outdated picture, and is ignored.
    """

    _esm = Path(__file__).with_suffix(".js")
    html = traitlets.Unicode().tag(sync=True)
    stamp = traitlets.Int().tag(sync=True)

    def __init__(
        self, html: str = "", *, on_click: Callable[[str], object] | None = None, **options: Any
    ) -> None:
        super().__init__(html=html, **options)
        self._drawing: Drawing | None = None
        self._clicked = on_click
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

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "click" in message:
            self.click(message["click"], message["stamp"])


def button(label: str, action: str, *, kind: str = "", **attributes: object) -> str:
    """A button for a `Markup`. `kind` is "", "primary" or "chosen"."""
    classes = f"gg-button gg-{kind}" if kind else "gg-button"
    return tag("button", safe(label), class_=classes, data_click=action, **attributes)
