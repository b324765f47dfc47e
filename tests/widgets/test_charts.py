import base64
import math
import re
from xml.etree import ElementTree

import pytest
from bokeh.models import ColumnDataSource

import goldgame
import kolliergame
import widgets
from tests.playing import played
from tests.widgets.on_screen import drawn
from widgets import GoldCharts, KollierCharts, PriceChart
from widgets.base.chart import Chart
from widgets.base.plot import Plot
from widgets.base.sketch import sketch


def test_the_price_chart_has_a_row_for_each_turn_and_follows_undo():
    game = goldgame.new_game(seed=1)
    chart = PriceChart(game)
    colour = next(c for c, n in game.state.view(0).shares.items() if n)
    game.play(f"sell {colour}")
    game.play(f"drop {colour}")
    assert chart.data()[["turn", colour, "silver"]].values.tolist() == [[0, 7, 20], [1, 6, 20]]
    assert drawn(chart, "prices")[colour] == [7, 6]
    game.undo(decisions=2)
    assert drawn(chart, "prices")[colour] == [7]


def test_every_crash_is_marked_on_its_turn():
    game = played(goldgame)
    turns = (game.history().query("crash").turn + 1).tolist()
    assert turns
    assert drawn(PriceChart(game), "crashes")["x"] == turns


@pytest.mark.slow
def test_wealth_leaves_out_shares_until_they_are_revealed():
    game = goldgame.new_game(seed=1)
    game.play("subsidy 1")
    assert GoldCharts(game).wealth.data().wealth.tolist() == [20, 0, 0]
    assert GoldCharts(game, reveal=True).wealth.data().wealth.tolist() == [55, 35, 35]
    assert GoldCharts(played(goldgame)).wealth.data().wealth[:3].tolist()[1:] == [35, 35]


@pytest.mark.slow
def test_kolliers_charts():
    game = kolliergame.new_game(seed=1)
    charts, base_value = KollierCharts(game), game.state.view(None).lot_value
    assert (len(charts.sales.data()), "price" in charts.sales.data()) == (0, True)
    for move in ("open 2000", "bid 5000", "pass"):
        game.play(move)
    sale = charts.sales.data().loc[0, ["format", "base_value", "price", "commission", "buyer"]]
    assert sale.tolist() == ["open", base_value, 5000, 3000, "Ben"]
    assert charts.cash.data().query("round == 1").cash.tolist() == [23_000, 15_000, 20_000]
    assert drawn(charts.sales, "open")["price"] == [5000]


def test_a_chart_sends_small_changes_and_redraws_only_for_large_ones():
    figure, data = Plot(x="x", y="y", title="old").figure, ColumnDataSource({"x": [0], "y": [0]})
    figure.line("x", "y", source=data)
    chart = Chart(figure)
    spec = chart.spec
    data.data, figure.title.text = {"x": [1, 2], "y": [math.nan, math.inf]}, "new"
    sent = {data.id: {"data": {"x": [1, 2], "y": [None, None]}}, figure.title.id: {"text": "new"}}
    assert (chart.spec, chart.changes) == (spec, sent)
    figure.y_range.end = 4321
    assert ("4321" in repr(chart.spec), chart.changes) == (True, {})
    figure.scatter([1], [1])
    assert ("Scatter" in repr(chart.spec), chart.changes) == (True, {})


def test_a_sketch_puts_data_where_its_axes_say():
    figure = Plot(x="x", y="y", width=276, height=194, x_range=(0, 2), y_range=(0, 10)).figure
    figure.line([0, 1, math.nan, 2], [0, 10, 0, 5])
    assert 'd="M64 148L164 48M264 98"' in sketch(figure).body  # a 200 x 100 plot at (64, 48)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: widgets.KollierTable(),
        lambda: widgets.GoldTable(),
        lambda: widgets.AuctionStepper(),
        lambda: widgets.AdjustmentStepper(),
        lambda: widgets.NecklaceBuilder(),
        lambda: widgets.HouseRulesLab(kolliergame),
        lambda: GoldCharts(played(goldgame)),
        lambda: KollierCharts(played(kolliergame)),
    ],
)
def test_every_widget_has_a_stable_static_picture(make):
    html = make()._repr_mimebundle_()["text/html"]
    picture = ElementTree.fromstring(base64.b64decode(re.search('base64,([^"]+)', html)[1]))
    assert len(list(picture.iter())) > 30
    assert make()._repr_mimebundle_()["text/html"] == html


@pytest.mark.parametrize(
    ("answer", "expected", "verdict"),
    [
        (None, 1, "Your turn"),
        (0.334, 1 / 3, "Right"),
        (0.34, 1 / 3, "Not yet. Think."),
        ("0.33", 1 / 3, "is a number"),
        (" Open", "open", "Right"),
        ([1], "open", "Not yet"),
    ],
)
def test_an_exercise_checks_itself(answer, expected, verdict, capsys):
    widgets.check(answer, expected, tolerance=0.005, hint="Think.")
    assert verdict in capsys.readouterr().out
