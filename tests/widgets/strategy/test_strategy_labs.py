import pandas as pd
import pytest
from scipy import stats

import goldgame
import kolliergame
from gems_and_gold import tournament, win_rates
from widgets.strategy import BubbleLab, FairnessLab, WinRateChart


def data(figure, name):
    return figure.select_one({"name": name}).data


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
        data(chart.figure, "rates 0"),
        stats.binomtest(30, 40).proportion_ci(0.95, "wilson"),
    )
    assert dots["rate"] == [75, 25]
    assert (dots["low"][0], dots["high"][0]) == pytest.approx([100 * x for x in wilson], abs=1.5)
    assert data(chart.figure, "fair share")["y"] == [50, 50]
    assert "Top is Ada, with 75 %" in chart._verdict.html
    assert "above a fair share: Ada. Clearly below a fair share: Ben." in chart._verdict.html


def test_the_chart_counts_fewer_deals_and_counts_by_seat(results):
    chart = WinRateChart(results)
    chart._deals.value = 2
    assert data(chart.figure, "rates 0")["rate"] == [100, 0]
    assert "could be luck" in chart._verdict.html
    chart._by.value = "seat"
    assert list(chart.figure.x_range.factors) == ["0", "1"]
    assert data(chart.figure, "rates 0")["rate"] == [0, 100]


def test_the_chart_compares_tournaments_under_any_names(results):
    odd = results.replace({"Ada": "<b>$$x$$" * 9})
    chart = WinRateChart({"all": odd, "the end": odd[odd["deal"] >= 20]})
    assert data(chart.figure, "rates 1")["rate"] == [50, 50]
    assert "<b>$$" not in chart._verdict.html
    assert "$$" not in "".join(chart.figure.x_range.factors)
    assert "<img" in chart._repr_mimebundle_()["text/html"]


def finish(lab):
    while "data-auto" in lab._actions.html:
        lab._actions.click("play")


def test_the_fairness_lab_plays_each_setting_and_keeps_its_games():
    rules = kolliergame.Rules(money=9000)
    lab = FairnessLab(kolliergame, variants={"Poor": rules}, players=3, games=25)
    figure = lab._rates.figure
    assert "of 25 games" in lab._verdict.html and not data(figure, "rates 1")["rate"]

    lab._rules.value = "Poor"
    bots = dict.fromkeys("ABC", kolliergame.bots.heuristic_bot)
    direct = tournament(kolliergame, bots, games=20, rules=rules, rotate=False, progress=False)
    assert data(figure, "rates 1")["rate"] == (100 * win_rates(direct)["win_rate"]).tolist()
    finish(lab)
    assert "Poor. Top is" in lab._verdict.html and "of 25 games" in lab._verdict.html

    lab._rules.value = "Default"
    lab._actions.click("more")
    lab._actions.click("play")
    lab._actions.click("stop")
    lab._actions.click("play")  # a tick that was already on its way
    assert "of 45 games" in lab._verdict.html and "data-auto" not in lab._actions.html

    lab._players.value = 5
    assert len(data(figure, "rates 0")["rate"]) == 5
    assert data(figure, "fair share")["y"] == [20, 20]
    lab._players.value = 3
    assert "of 45 games" in lab._verdict.html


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
    prices, odds = lab._figures
    assert data(prices, "all")["ys"] == [[7, 10, 6], [7, 4, 8], [7, 9]]
    assert data(prices, "median") == {"x": [1, 2], "y": [9, 7]}
    assert data(odds, "odds") == {"x": [1, 2], "y": [0, 40]}
    assert "adjustment 2, when the chance was 40 %" in lab._verdict.html

    lab._zero.value = "the first crash"
    assert data(prices, "all")["xs"] == [[-2, -1, 0], [-1, 0, 1]]
    assert data(prices, "crashes") == {"x": [0], "y": [6]}
    lab._game.value = 2
    assert "Game 2 had no crash" in lab._verdict.html and not data(prices, "price")["x"]
    assert "x" not in forecasts


def test_bad_input_is_named(results):
    three_seats = results.replace({"seat": {1: 2}})
    for make, words in [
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
        with pytest.raises(ValueError, match=words):
            make()
