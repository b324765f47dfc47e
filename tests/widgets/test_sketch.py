"""Still pictures and saved files. The plot is 200 x 100 px at (64, 48): x 0 to 2, y 0 to 10."""

import gc
import re
import weakref
from xml.etree import ElementTree

import ipywidgets
import pytest
from bokeh import models
from bokeh.transform import dodge, linear_cmap

from widgets.base.chart import Chart
from widgets.base.html_table import table
from widgets.base.markup import Markup, button
from widgets.base.plot import Plot
from widgets.base.sketch import CannotDraw, sketch
from widgets.base.static_picture import drawing_of


def plot(**options):
    options = {"x_range": (0, 2), "y_range": (0, 10)} | options
    return Plot(x="x", y="y", width=276, height=194, **options).figure


def words(svg):
    return re.findall(r">([^<]+)</text>", svg)


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda p: p.hspan(y=[5]), "M64 98L264 98"),
        (lambda p: p.hspan(y=5), "M64 98L264 98"),
        (lambda p: p.vspan(x=[1]), "M164 148L164 48"),
        (lambda p: p.step([0, 1], [0, 10], mode="after"), "M64 148L164 148L164 48"),
        (lambda p: p.step([0, 1], [0, 10], mode="before"), "M64 148L64 48L164 48"),
        (lambda p: p.step([0, 1], [0, 10], mode="center"), "M64 148L114 148L114 48L164 48"),
        (lambda p: p.patches([[0, 1, 2]], [[0, 10, 0]]), "M64 148L164 48L264 148z"),
        (lambda p: p.harea(y=[0, 5], x1=0, x2=[1, 2]), "M64 148L64 98L264 98L164 148z"),
        (lambda p: p.vstrip(x0=[0], x1=[1]), "M64 148L64 48L164 48L164 148z"),
        (lambda p: p.rect([1], [5], 1, 2), "M114 108L114 88L214 88L214 108z"),
        (lambda p: p.scatter([1], [5], size=8), '<circle cx="164" cy="98" r="4"'),
        (lambda p: p.scatter([1], [5], size=8, marker="square"), "M168 94 168 102 160 102 160 94z"),
        (lambda p: p.text([1], [5], ["a<b"], text_align="center"), ">a&lt;b</text>"),
        (lambda p: p.line([0, 1], [0, 1], line_dash="dotted"), 'stroke-dasharray="2 4"'),
        (lambda p: p.vbar([1], 1, 5, hatch_pattern="/"), "<pattern"),
        (
            lambda p: p.vbar_stack(["a", "b"], x="x", source={"x": [1], "a": [2], "b": [3]}),
            "M114 128L114 98L214 98L214 128z",
        ),
        (lambda p: p.scatter(dodge("x", 0.5), 5, source={"x": [1]}), 'cx="214"'),
        (lambda p: p.add_layout(models.Span(location=1, dimension="height")), "M164 148L164 48"),
        (lambda p: p.add_layout(models.BoxAnnotation(left=1)), "M164 148L164 48L264 48L264 148z"),
        (lambda p: p.add_layout(models.Label(x=1, y=5, text="here")), ">here</text>"),
    ],
)
def test_each_glyph_is_drawn_where_its_data_says(draw, expected):
    draw(figure := plot())
    assert expected in sketch(figure).body


@pytest.mark.parametrize(
    ("draw", "named"),
    [
        (lambda p: p.wedge([1], [1], 1, 0, 1), "Wedge"),
        (lambda p: p.wedge([], [], 1, 0, 1), "Wedge"),
        (lambda p: p.scatter([1], [1], marker="square_pin"), "square_pin"),
        (lambda p: p.add_layout(models.Arrow()), "Arrow"),
        (lambda p: p.scatter([1], [1], color=linear_cmap("x", "Greys3", 0, 1)), "ColorMapper"),
    ],
)
def test_anything_else_is_refused_by_name(draw, named, tmp_path, widget_errors):
    draw(figure := plot())
    chart = Chart(figure)
    with pytest.raises(CannotDraw, match=named):
        chart.save(tmp_path / "p.svg")
    assert list(tmp_path.iterdir()) == []
    assert named in drawing_of(chart).body
    assert named in widget_errors.pop().getMessage()


def test_no_point_is_left_out():
    figure = plot()
    figure.vbar([k / 100 for k in range(200)], 0.01, [1 + k % 9 for k in range(200)])
    assert sketch(figure).body.count('z"') == 200


def test_axes_keep_their_scale_and_their_labels():
    figure = plot(y_axis_type="log", y_range=(1, 100))
    figure.scatter([1], [10])
    figure.xaxis.update(ticker=[1, 2], major_label_overrides={2: "Ben"})
    figure.xaxis.formatter = models.NumeralTickFormatter(format="0%")
    body = sketch(figure).body
    assert 'cx="164" cy="98"' in body
    assert words(body) == ["100%", "Ben", "1", "2", "5", "10", "20", "50", "100", "x", "y"]


def test_a_legend_names_only_what_is_drawn_and_wraps():
    figure = plot()
    for label in ("A long first label", "A long second label"):
        figure.line([0, 1], [0, 1], legend_label=label)
    figure.line([], [], legend_label="Empty")
    drawing = sketch(figure)
    assert words(drawing.body)[:3] == ["A long first label", "A long second label", "0"]
    assert drawing.height == 194 + 18


def test_a_chart_is_saved_in_the_format_named_or_not_at_all(tmp_path):
    figure = plot(title="</script>")
    figure.line([0, 1], [0, 4.321])
    chart = Chart(figure)
    for name in ("p.png", "p.pdf", "p.JPG"):
        with pytest.raises(ValueError, match=r"end the name in \.svg or \.html"):
            chart.save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []
    chart.save(tmp_path / "p.SVG")
    assert ElementTree.parse(tmp_path / "p.SVG").getroot().tag.endswith("svg")
    chart.save(tmp_path / "p.html")
    page = (tmp_path / "p.html").read_text("utf-8").split("</head>")[-1]
    assert ("4.321" in page, page.count("</script>")) == (True, 1)


def test_a_saved_picture_has_the_sentences_and_tables_but_no_buttons():
    html = "<b>Ben wins.</b> He pays $5." + button("Again", "again") + table("ab", [[1, 2]])
    box = ipywidgets.VBox([ipywidgets.IntSlider(3, description="Bid"), Markup(html)])
    saved = words(drawing_of(box, saving=True).body)
    assert saved == ["Bid: 3", "Ben wins. He pays $5.", "a", "1", "b", "2"]
    assert words(drawing_of(box).body) == ["Bid: 3"]


@pytest.mark.slow
def test_a_closed_chart_is_freed_while_its_figure_lives_on():
    chart = Chart(figure := plot())
    watched = weakref.ref(chart)
    chart.close()
    del chart
    gc.collect()
    assert watched() is None
    assert Chart(figure).figure is figure
