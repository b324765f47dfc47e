"""What the labs share: a row of controls, a verdict in large type, and charts below."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets
import numpy as np
from bokeh.models import ColumnDataSource
from scipy import stats

from gems_and_gold.auctions import checks

from ..base.chart import Chart
from ..base.markup import Markup
from ..base.panel import Panel
from ..base.style import new_figure
from ..base.svg import safe, tag

TOP = 100
VALUES = stats.uniform(0, TOP)
AMOUNTS = np.arange(TOP + 1.0)


class _Verdict(Markup):
    """Says what the charts show, and carries the labs' style sheet."""

    _css = Path(__file__).with_suffix(".css")


class Lab(Panel):
    """A subclass builds its parts, calls `_lay_out`, and redraws everything in `_draw`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("gg-lab")
        self._verdict = _Verdict()
        self._sources: dict[str, Any] = {}

    def _draw(self) -> None:
        raise NotImplementedError

    def _lay_out(self, controls: list[Any], pictures: list[Any]) -> None:
        """`pictures` are Bokeh figures or widgets. Any control with a value redraws the lab."""
        for control in controls:
            if control.has_trait("value"):
                self._watch(control, self._draw)
        self._draw()
        row = ipywidgets.HBox(controls)
        row.add_class("gg-controls")
        parts = [p if isinstance(p, ipywidgets.Widget) else Chart(p) for p in pictures]
        self._show(row, self._verdict, ipywidgets.HBox(parts))

    def _buttons(self, act: Callable[[str], None]) -> Markup:
        def clicked(action: str) -> None:
            act(action)
            self._draw()

        return Markup(on_click=self._guarded(clicked))

    def _source(self, name: str, columns: str = "x y") -> Any:
        """A named data source, for `_plot` to fill."""
        data: dict[str, list[float]] = {column: [] for column in columns.split()}
        return self._sources.setdefault(name, ColumnDataSource(data, name=name))

    def _line(
        self, plot: Any, name: str, colour: str, label: str = "", dash: str = "solid"
    ) -> None:
        legend = {"legend_label": label} if label else {}
        source = self._source(name)
        plot.line("x", "y", source=source, color=colour, line_width=3, line_dash=dash, **legend)

    def _dots(
        self, plot: Any, name: str, colour: str, label: str = "", marker: str = "circle"
    ) -> None:
        legend = {"legend_label": label} if label else {}
        source = self._source(name)
        size = 16 if marker == "circle" else 26  # so that it shows from behind a circle
        plot.scatter("x", "y", source=source, color=colour, size=size, marker=marker, **legend)

    def _bars(self, plot: Any, name: str, colour: str, label: str = "", **options: Any) -> None:
        options = {"width": 0.7} | options | ({"legend_label": label} if label else {})
        plot.vbar(x="x", top="y", source=self._source(name), color=colour, **options)

    def _plot(self, name: str, x: Any, y: Any) -> None:
        """Give a source its points. A single x or y is repeated to match the other."""
        xs, ys = np.broadcast_arrays(np.atleast_1d(x), np.atleast_1d(y))
        self._sources[name].data = {"x": xs.tolist(), "y": ys.tolist()}

    def _tell(self, headline: str, detail: str = "", *, then: str = "") -> None:
        """`then` is markup, such as a table."""
        words = tag("b", safe(headline)) + " " + safe(detail)
        self._verdict.html = tag("div", words, then, class_="gg-verdict", role="status")


def hall_figure(**options: Any) -> Any:
    """A figure with larger type. Two fit side by side."""
    options = {"width": 440, "height": 350} | options
    plot = new_figure(**options)
    plot.axis.axis_label_text_font_size = "16px"
    plot.axis.major_label_text_font_size = "15px"
    plot.legend.label_text_font_size = "15px"
    plot.min_border_top, plot.min_border_right = 32, 22  # Bokeh can misjudge a legend's height
    if plot.title:
        plot.title.text_font_size, plot.min_border_top = "16px", 56
    return plot


def slider(label: str, name: str, value: int, least: int, most: int, step: int = 1) -> Any:
    """A slider of whole numbers. `name` is the option that `value` came from, for its error."""
    value = checks.whole(name, value, least=least, most=most)
    return ipywidgets.IntSlider(value, least, most, step, description=label, readout_format=",d")


def generator(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else checks.whole("seed", seed, least=0))


def money(amount: float, decimals: int = 2) -> str:
    """Dollars, with a real minus sign on a loss."""
    rounded = round(float(amount) + 1e-9, decimals)  # the nudge settles ties alike everywhere
    return f"{'−' if rounded < 0 else ''}${abs(rounded):,.{decimals}f}"


def timer(action: str, milliseconds: int) -> str:
    """Markup that clicks itself after a while, so an animation never blocks the kernel."""
    return tag("span", data_click=action, data_auto=milliseconds)
