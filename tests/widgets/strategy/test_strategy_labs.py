import pandas as pd
import pytest
from scipy import stats

import goldgame
import kolliergame
from gems_and_gold import tournament, win_rates
from tests.widgets.on_screen import click, drawn, move, parts, text, tick
from widgets.base.markup import Markup
from widgets.strategy import BubbleLab, FairnessLab, WinRateChart


@pytest.fixture
def results():
    """Ada wins the first 30 of 40 deals from seat 1, and Ben the rest from seat 0."""
    rows = []
    for deal in range(40):
        rows += [(deal, 1, "Ada", 0, deal < 30, deal), (deal, 0, "Ben", 0, deal >= 30, deal)]
    columns = ["game", "seat", "bot", "score", "win", "deal"]
    return pd.DataFrame(rows, columns=columns).astype({"win": float})


def test_the_chart_shows_rates_intervals_and_a_fair_share(results):
    chart = WinRateChart(results)
    dots, wilson = (
        drawn(chart, "rates 0"),
        stats.binomtest(30, 40).proportion_ci(0.95, "wilson"),
    )
    assert dots["y"] == [75, 25]
    assert (dots["low"][0], dots["high"][0]) == pytest.approx([100 * x for x in wilson], abs=1.5)
    assert drawn(chart, "fair share")["y"] == [50, 50]
    assert "Top is Ada, with 75 %" in text(chart)
    assert "above a fair share: Ada. Clearly below a fair share: Ben." in text(chart)


def test_the_chart_counts_fewer_deals_and_counts_by_seat(results):
    chart = WinRateChart(results)
    move(chart, "Deals counted", 2)
    assert drawn(chart, "rates 0")["y"] == [100, 0]
    assert "could be luck" in text(chart)
    move(chart, "By", "seat")
    assert list(chart.figure.x_range.factors) == ["0", "1"]
    assert drawn(chart, "rates 0")["y"] == [0, 100]


@pytest.mark.slow
def test_the_chart_compares_tournaments_under_any_names(results):
    odd = results.replace({"Ada": "<b>$$x$$" * 9})
    chart = WinRateChart({"all": odd, "the end": odd[odd["deal"] >= 20]})
    assert drawn(chart, "rates 1")["y"] == [50, 50]
    assert not any("<b>$$" in part.html for part in parts(chart, Markup))
    assert "$$" not in "".join(chart.figure.x_range.factors)
    assert "<img" in chart._repr_mimebundle_()["text/html"]


def finish(lab):
    while tick(lab):
        pass


@pytest.mark.slow
def test_the_fairness_lab_plays_each_setting_and_keeps_its_games():
    rules = kolliergame.Rules(money=9000)
    lab = FairnessLab(kolliergame, variants={"Poor": rules}, players=3, games=25)
    assert "of 25 games" in text(lab) and not drawn(lab, "rates 1")["y"]

    move(lab, "Rules", "Poor")
    bots = dict.fromkeys("ABC", kolliergame.bots.heuristic_bot)
    direct = tournament(kolliergame, bots, games=20, rules=rules, rotate=False, progress=False)
    assert drawn(lab, "rates 1")["y"] == (100 * win_rates(direct)["win_rate"]).tolist()
    finish(lab)
    assert "Poor. Top is" in text(lab) and "of 25 games" in text(lab)

    move(lab, "Rules", "Default")
    click(lab, "more")
    tick(lab)
    (buttons,) = (part for part in parts(lab, Markup) if "Stop" in part.html)
    click(lab, "stop")
    buttons.click("play")  # a tick that was already on its way
    assert "of 45 games" in text(lab) and not tick(lab)

    move(lab, "Players", 5)
    assert len(drawn(lab, "rates 0")["y"]) == 5
    assert drawn(lab, "fair share")["y"] == [20, 20]
    move(lab, "Players", 3)
    assert "of 45 games" in text(lab)


@pytest.fixture
def forecasts():
    rows = [
        (0, 1, 0.0, False, 7, 10),
        (0, 2, 0.4, True, 12, 6),
        (1, 1, 0.2, True, 7, 4),
        (1, 2, 0.1, False, 4, 8),
        (2, 1, 0.1, False, 7, 9),
    ]
    columns = ["game", "adjustment", "crash_odds", "crash", "price_before", "price"]
    return pd.DataFrame(rows, columns=columns).assign(draws=5, coloured=20, black=3)


def test_the_bubble_lab_follows_a_game_and_lines_up_the_crashes(forecasts):
    lab = BubbleLab(forecasts)
    assert drawn(lab, "all")["ys"] == [[7, 10, 6], [7, 4, 8], [7, 9]]
    assert drawn(lab, "median") == {"x": [1, 2], "y": [9, 7]}
    assert drawn(lab, "odds") == {"x": [1, 2], "y": [0, 40]}
    assert "adjustment 2, when the chance was 40 %" in text(lab)

    move(lab, "Line up at", "the first crash")
    assert drawn(lab, "all")["xs"] == [[-2, -1, 0], [-1, 0, 1]]
    assert drawn(lab, "crashes") == {"x": [0], "y": [6]}
    move(lab, "Game", 2)
    assert "Game 2 had no crash" in text(lab) and not drawn(lab, "price")["x"]
    assert "x" not in forecasts


def test_bad_input_is_named(results):
    three_seats = results.replace({"seat": {1: 2}})
    for make, cause in [
        (lambda: WinRateChart(win_rates(results)), "pass what tournament"),
        (lambda: WinRateChart({}), "1 to 6 tournaments"),
        (lambda: WinRateChart(results, by="deal"), "'bot' or 'seat'"),
        (lambda: WinRateChart({"a": results, "b": three_seats}), "same number of players"),
        (lambda: FairnessLab("kollier"), "the module kolliergame or goldgame"),
        (lambda: FairnessLab(goldgame, players=6), "from 2 to 5"),
        (lambda: FairnessLab(goldgame, variants={"x": kolliergame.Rules()}), "a goldgame.Rules"),
        (lambda: FairnessLab(goldgame, variants=[goldgame.Rules()]), "a dict of names and Rules"),
        (lambda: FairnessLab(goldgame, variants={"Default": None}), "names the default rules"),
        (lambda: BubbleLab(results), "goldgame.odds.forecasts"),
        (lambda: BubbleLab(goldgame.odds.forecasts([])), "no adjustment yet"),
    ]:
        with pytest.raises(ValueError, match=cause):
            make()
