"""Bokeh figures that read from the back of a lecture hall."""

from typing import Any

from bokeh.models import Legend
from bokeh.plotting import figure


def new_figure(
    *, x: str, y: str, title: str = "", width: int = 560, height: int = 320, **options: Any
) -> Any:
    """A figure with named axes and a legend above the plot, which `legend_label=` fills.

    It stretches with the page, and `width` is its share of a row. `options` go to Bokeh.
    """
    options = {"tools": "", "toolbar_location": None, "sizing_mode": "stretch_width"} | options
    plot = figure(
        title=title or None, x_axis_label=x, y_axis_label=y, width=width, height=height, **options
    )
    plot.background_fill_color = plot.border_fill_color = None  # the page shows through
    if title:
        plot.title.text_font_size = "15px"
    plot.axis.axis_label_text_font_size = "14px"
    plot.axis.axis_label_text_font_style = "normal"
    plot.axis.major_label_text_font_size = "13px"
    plot.axis.minor_tick_line_color = None
    legend = Legend(
        orientation="horizontal",
        location="top_left",
        label_text_font_size="13px",
        border_line_color=None,
        background_fill_alpha=0,
        margin=0,
        padding=2,
        spacing=10,
    )
    plot.add_layout(legend, "above")
    return plot


def plain(text: str) -> str:
    """Make any text safe as a label: Bokeh would read $$...$$, \\(...\\) and \\[...\\] as TeX."""
    return text.replace("$", "$\u200b").replace("\\", "\\\u200b")
