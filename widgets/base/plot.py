"""A Bokeh figure that reads from the back of a lecture hall, and whose series have names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from bokeh.models import (
    BasicTickFormatter,
    ColumnDataSource,
    HoverTool,
    Legend,
    LinearAxis,
    NumeralTickFormatter,
)
from bokeh.plotting import figure

# Formats for ticks
DOLLARS = "$0,0"
THOUSANDS = "0,0.[00]"  # 60,000
SHORT = "0.[0000]a"  # 20m


class Plot:
    """Add each series once, with `line`, `dots` or `bars`, and give it new points with `draw`.

    The figure stretches with the page, and `width` is its share of a row. `compact` is for a plot
    that must fit beside a board or a table. `ticks` is a format for the numbers on both axes. Other
    `options`, and the `look` of a series, go to Bokeh, whose figure is `figure`.
    """

    def __init__(
        self,
        *,
        x: str,
        y: str,
        title: str = "",
        width: int = 440,
        height: int = 350,
        compact: bool = False,
        ticks: str = "",
        **options: Any,
    ) -> None:
        self.figure = figure(
            title=title or None,
            x_axis_label=x,
            y_axis_label=y,
            width=width,
            height=height,
            sizing_mode="stretch_width",
            tools="",
            toolbar_location=None,
            background_fill_color=None,  # the page shows through
            border_fill_color=None,
            **options,
        )
        self._sources: dict[str, Any] = {}
        self._set_type(13 if compact else 15)
        for formatter in self.figure.select(BasicTickFormatter):
            formatter.use_scientific = False
        if ticks:
            for axis in self.figure.select(LinearAxis):
                axis.formatter = NumeralTickFormatter(format=ticks)
        if ticks == THOUSANDS:  # its labels are long
            self.figure.xaxis.ticker.desired_num_ticks = 4
        if not compact:  # Bokeh can misjudge a legend's height
            self.figure.update(min_border_top=56 if title else 32, min_border_right=22)

    def _set_type(self, size: int) -> None:
        axes = self.figure.axis
        axes.axis_label_text_font_size = f"{size + 1}px"
        axes.axis_label_text_font_style = "normal"
        axes.major_label_text_font_size = f"{size}px"
        axes.minor_tick_line_color = None
        if self.figure.title:
            self.figure.title.text_font_size = f"{max(size + 1, 15)}px"
        self.legend = Legend(
            orientation="horizontal",
            location="top_left",
            label_text_font_size=f"{size}px",
            border_line_color=None,
            background_fill_alpha=0,
            margin=0,
            padding=2,
            spacing=10,
        )
        self.figure.add_layout(self.legend, "above")

    def source(self, name: str, columns: Iterable[str] = ("x", "y")) -> Any:
        """The data of the series `name`, which begins with these columns and no rows."""
        if name not in self._sources:
            self._sources[name] = ColumnDataSource({column: [] for column in columns}, name=name)
        return self._sources[name]

    def line(
        self, name: str, colour: str, label: str = "", dash: str = "solid", **look: Any
    ) -> Any:
        look = {"line_width": 3, "line_dash": dash} | look
        return self.figure.line(source=self.source(name), color=colour, **_legend(label), **look)

    def dots(
        self, name: str, colour: str, label: str = "", marker: str = "circle", **look: Any
    ) -> Any:
        size = 16 if marker == "circle" else 26  # so that it shows from behind a circle
        look = {"size": size, "marker": marker} | look
        return self.figure.scatter(source=self.source(name), color=colour, **_legend(label), **look)

    def bars(self, name: str, colour: str, label: str = "", **look: Any) -> Any:
        look = {"x": "x", "top": "y", "width": 0.7} | look
        return self.figure.vbar(source=self.source(name), color=colour, **_legend(label), **look)

    def intervals(self, name: str, colour: str, label: str = "", **look: Any) -> Any:
        """Upright lines. Draw them with `low=` and `high=`."""
        look = {"source": self.source(name, ("x", "y", "low", "high")), "line_width": 3} | look
        return self.figure.segment("x", "low", "x", "high", color=colour, **_legend(label), **look)

    def many_lines(self, name: str, colour: str, label: str = "", **look: Any) -> Any:
        """Any number of like lines. Draw them with `draw_lines`."""
        source = self.source(name, ("xs", "ys"))
        return self.figure.multi_line(source=source, color=colour, **_legend(label), **look)

    def hover(self, series: Sequence[Any], tips: list[tuple[str, str]], **options: Any) -> None:
        """Show `tips` under the pointer. `series` are what `line` or `dots` returned."""
        self.figure.add_tools(HoverTool(renderers=list(series), tooltips=tips, **options))

    def draw(self, name: str, x: Any, y: Any, **more: Any) -> None:
        """Give a series its points. A single x or y is repeated to match the other."""
        given = {"x": x, "y": y} | more
        given = {key: c.tolist() if hasattr(c, "tolist") else c for key, c in given.items()}
        rows = max((len(column) for column in given.values() if _is_many(column)), default=1)
        data = {key: list(c) if _is_many(c) else [c] * rows for key, c in given.items()}
        points = zip(data["x"], data["y"], strict=True)
        self._fill(name, data, any(x == x and y == y for x, y in points))  # NaN != NaN

    def draw_rows(self, name: str, rows: Sequence[Mapping[str, Any]]) -> None:
        """Give a series a table, of which it takes the columns that its `source` began with."""
        columns = self._sources[name].column_names
        self._fill(name, {key: [row[key] for row in rows] for key in columns}, len(rows) > 0)

    def _fill(self, name: str, data: dict[str, list[Any]], has_points: bool) -> None:
        source = self._sources[name]
        source.data = data
        for item in self.legend.items:  # with no point to draw, Bokeh would draw no swatch
            if item.renderers[0].data_source is source:
                item.visible = has_points

    def draw_lines(self, name: str, lines: Sequence[tuple[Iterable[Any], Iterable[Any]]]) -> None:
        """`lines` holds the xs and the ys of each line."""
        self.draw_rows(name, [{"xs": list(xs), "ys": list(ys)} for xs, ys in lines])

    def fit_x(self, amounts: Any) -> tuple[float, float]:
        """Make the x axis hold these amounts, with a margin, and return its ends."""
        return _fit(self.figure.x_range, amounts)

    def fit_y(self, amounts: Any) -> tuple[float, float]:
        return _fit(self.figure.y_range, amounts)

    def count_along_x(self, least: int) -> None:
        """Whole-number ticks on x, and axes that start at 0 and are never too short to read."""
        self.figure.xaxis.ticker.min_interval = 1
        self.figure.x_range.update(start=-0.2, min_interval=least, range_padding=0.06)
        self.figure.y_range.start = 0

    def dollars_along_y(self) -> None:
        self.figure.yaxis.formatter = NumeralTickFormatter(format=DOLLARS)


def _is_many(column: object) -> bool:
    return isinstance(column, Iterable) and not isinstance(column, str)


def _legend(label: str) -> dict[str, str]:
    return {"legend_label": label} if label else {}


def _fit(ends: Any, amounts: Any) -> tuple[float, float]:
    low, high = float(np.nanmin(amounts)), float(np.nanmax(amounts))
    margin = (high - low) / 20 or 1
    ends.update(start=low - margin, end=high + margin)
    return low - margin, high + margin


def plain(text: str) -> str:
    """Make any text safe as a label: Bokeh would read $$...$$, \\(...\\) and \\[...\\] as TeX."""
    return text.replace("$", "$\u200b").replace("\\", "\\\u200b")
