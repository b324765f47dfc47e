"""A live Bokeh figure as a widget: offline, with no set-up cell, and intact after a page reload.

The page gets the figure once (`spec`), and after that only the current value of whatever has
changed (`changes`). Both are synced traits, so a reloaded page rebuilds the same picture.
"""

import math
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import ipywidgets
import numpy as np
import traitlets
from bokeh.core.property.dataspec import DataSpec
from bokeh.document import Document
from bokeh.embed import json_item
from bokeh.models import ColumnDataSource, DataRange1d
from bokeh.resources import Resources

from gems_and_gold.common.svg import Drawing

from . import saving
from .sketch import sketch


class _Runtime(ipywidgets.Widget):
    """Carries the installed BokehJS to the page, once for all the charts of a kernel."""

    script = traitlets.Unicode().tag(sync=True)
    _current: ClassVar["_Runtime | None"] = None

    @classmethod
    def shared(cls) -> "_Runtime":
        if cls._current is None or cls._current.comm is None:
            cls._current = cls(script=Resources(mode="inline", components=["bokeh"]).js_raw[0])
        return cls._current


class Chart(saving.Saveable, anywidget.AnyWidget):
    """Shows `figure`, and follows every change to it.

    New data, and plain properties such as a title's text or a fixed range's end, are cheap. Any
    other change, such as a new glyph or a glyph's colour, draws the figure afresh.
    """

    # As text: given a path, anywidget would watch the file, and never free the widget.
    _esm = saving.SCRIPT + Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = saving.STYLE
    runtime = traitlets.Unicode().tag(sync=True)
    spec = traitlets.Dict().tag(sync=True)
    changes = traitlets.Dict().tag(sync=True)

    def __init__(self, figure: Any) -> None:
        self.figure = figure
        self._document = Document()
        self._document.add_root(figure)
        super().__init__(
            runtime=_Runtime.shared().model_id,
            spec=self._spec(),
            layout={"flex": "1 1 auto", "width": f"{figure.width}px", "min_width": "0"},
        )
        self.add_class("gg-chart-box")
        self._document.on_change(self._follow)
        self.on_msg(self._answer_save)

    def _spec(self) -> dict[str, Any]:
        return {"item": json_item(self.figure), "height": self.figure.height}

    def _follow(self, event: Any) -> None:
        model, name = getattr(event, "model", None), getattr(event, "attr", None)
        if self.comm is None or model is None or name is None:
            return
        value = getattr(model, name)
        if isinstance(model, ColumnDataSource) and name == "data":
            value = {column: _listed(values) for column, values in value.items()}
        elif _is_plain(value) and not self._needs_redraw(model, name):
            value = _listed(value)
        else:
            with self.hold_sync():
                self.spec, self.changes = self._spec(), {}
            return
        self.changes = self.changes | {model.id: self.changes.get(model.id, {}) | {name: value}}

    def _needs_redraw(self, model: Any, name: str) -> bool:
        # In the page, an automatic range keeps only the ends that it was first given.
        is_structural = model is self.figure or isinstance(model, DataRange1d)
        return is_structural or isinstance(model.lookup(name).property, DataSpec)

    def drawing(self) -> Drawing:
        return sketch(self.figure)

    def close(self) -> None:
        """Let go of the figure, which its owner may keep, or show in another chart."""
        if self.comm is not None:
            self._document.remove_on_change(self._follow)
            self._document.clear()
            self.layout.close()
        super().close()


def _is_plain(value: object) -> bool:
    if isinstance(value, list):
        return all(map(_is_plain, value))
    return isinstance(value, str | int | float | np.number)


def _listed(value: Any) -> Any:
    """Numbers, text and nested sequences as JSON, which has only null for NaN."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [_listed(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
