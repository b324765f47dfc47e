"""A chart or a lab as a file, from Python or from a button in the page."""

import json
import re
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
from bokeh.embed import json_item
from bokeh.resources import Resources

from gems_and_gold.common import files
from gems_and_gold.common.svg import Drawing, inline, standalone, tag

from .static_picture import drawing_of, shown

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")


class Saveable:
    """Gives a widget `save`."""

    def save(self, path: files.FilePath) -> None:
        """Write what is shown to a file, in the format that its name ends in.

        ``.svg`` is a picture for a slide. ``.html``, or no ending, is a page with live charts
        that opens offline. Any other is refused; the Save button also offers PNG.
        """
        files.write(path, self._as_file(Path(path).suffix))

    def _as_file(self, suffix: str) -> str:
        with getattr(self, "_lock", nullcontext()):
            if suffix.lower() == ".svg":
                drawing = drawing_of(self, saving=True) or Drawing(0, 0, "")
                return standalone(drawing, type(self).__name__)
            if suffix.lower() in ("", ".html", ".htm"):
                return _page(self)
        raise ValueError(
            f"Cannot save as {suffix}: end the name in .svg or .html. "
            "For a PNG, use the Save button."
        )

    def _answer_save(self, button: Any, message: dict[str, Any], _buffers: object) -> None:
        """Send the page the file that its button asked for."""
        if "save" not in message:
            return
        name = re.sub("(?<=[a-z])(?=[A-Z])", "-", type(self).__name__.strip("_")).lower()
        try:
            reply = {"name": name, "text": self._as_file(message["save"])}
        except Exception as error:  # Jupyter would hide it
            reply = {"error": str(error)}
        button.send(reply | {"request": message["request"]})


class SaveButton(anywidget.AnyWidget):
    """Saves a whole lab, from its bottom right corner."""

    _esm = SCRIPT + "export default { render: ({ model, el }) => saveMenu(model, el, 'Save lab') };"
    _css = STYLE

    def __init__(self, lab: Saveable) -> None:
        super().__init__()
        self.add_class("gg-save-lab")
        self.on_msg(lab._answer_save)


def _page(widget: Any) -> str:
    bokeh = Resources(mode="inline", components=["bokeh"]).render_js()
    head = '<meta charset="utf-8"><title>Gems &amp; Gold</title>' + bokeh
    body = tag("body", *_sections(widget), style="background: #fff; color: #222; max-width: 1200px")
    return "<!DOCTYPE html>\n" + tag("html", tag("head", head), body, lang="en")


def _sections(widget: Any) -> Iterator[str]:
    if isinstance(widget, ipywidgets.Box):
        way = "row" if isinstance(widget, ipywidgets.HBox) else "column"
        parts = (section for part in shown(widget) for section in _sections(part))
        yield tag("div", *parts, style=f"display: flex; flex-direction: {way}; flex: auto")
    elif figure := getattr(widget, "figure", None):
        item = json.dumps(json_item(figure)).replace("<", "\\u003c")
        script = tag("script", f"Bokeh.embed.embed_item({item}, document.currentScript.parentNode)")
        yield tag("div", script, style="flex: 1 1 0; min-width: 0")
    elif drawing := drawing_of(widget, saving=True):
        yield inline(drawing, "", style="max-width: 100%")
