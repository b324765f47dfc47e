import random

import pytest

import goldgame
from gems_and_gold import play_game
from gems_and_gold.bubbles import Asset
from gems_and_gold.engine import saves
from goldgame.bots import heuristic_bot
from tests.widgets.labs.test_labs import data
from tests.widgets.labs.test_lesson_solutions import ROOT, cells, set_up
from widgets.bubbles import (
    ControlChart,
    DisagreementLab,
    ExitRaceLab,
    SoloMarket,
    ValueLab,
    WorthChart,
)
from widgets.bubbles.worth import final_prices


def said(lab):
    return lab._verdict.html


def test_the_value_lab_splits_a_value_into_its_payments():
    lab = ValueLab()
    assert data(lab, "values")["y"] == list(range(360, 0, -24)) and "falls" in said(lab)
    lab._interest.value, lab._redemption.value, lab._period.value = 5, 480, 14
    assert "worth $480.00" in said(lab) and "stays flat" in said(lab)
    assert data(lab, "dividends")["y"] == pytest.approx([24 / 1.05, 24 / 1.05**2])
    lab._survival.value = 70
    parts = sum(data(lab, "dividends")["y"]) + data(lab, "redemption")["y"][0]
    assert data(lab, "today")["y"] == pytest.approx([parts])


def test_the_premium_vanishes_as_beliefs_meet_and_with_short_selling():
    lab = DisagreementLab()
    assert "price is $23.51" in said(lab) and "$19.09 to Ada and $13.85 to Ben" in said(lab)
    premium = dict(zip(*data(lab, "boom").values(), strict=True))
    assert premium[30] > premium[70] > premium[80] == 0 < premium[90]
    lab._short.value = 100
    assert max(data(lab, "boom")["y"]) == 0 and "Short sellers" in said(lab)
    lab._ben.value = 80
    assert "They agree" in said(lab)


def test_copying_best_replies_leads_to_the_equilibrium():
    lab = ExitRaceLab()
    assert "leave sooner" in said(lab)
    for _ in range(8):
        gains = data(lab, "gain")
        lab._you.value = gains["x"][gains["y"].index(max(gains["y"]))]
        assert "best reply" in said(lab)
        lab._copy("copy")
    assert lab._others.value == pytest.approx(2.9, abs=0.15) and "an equilibrium" in said(lab)
    lab._others.value = lab._you.value = 0
    assert "leave later" in said(lab)
    lab._growth.value, lab._window.value = lab._growth.max, lab._window.max
    assert "leave later" in said(lab)


@pytest.fixture(scope="module")
def game():
    return play_game(goldgame, dict.fromkeys("ABCD", heuristic_bot), seed=0)


def test_the_worth_of_a_share_ends_at_its_final_price_and_is_discounted_by_silver(game):
    chart = WorthChart(game, futures=3)
    chart._share.value = "red"
    worth, error = data(chart, "worth"), data(chart, "error")
    assert len(worth["x"]) == game.state.view(None).adjustments + 1
    assert worth["x"][-1] == data(chart, "price")["x"][-1]
    assert worth["y"][-1] == error["low"][-1] == error["high"][-1] == game.state.prices["red"]
    assert error["high"][0] > worth["y"][0]
    chart._in_silver.value = True
    assert data(chart, "worth")["y"][0] == pytest.approx(worth["y"][0] * 20 / 100)
    chart._actions.click("more")
    chart._actions.click("play")
    assert "<progress" in chart._actions.html
    chart._actions.click("stop")
    assert "data-auto" not in chart._actions.html


def test_a_future_uses_no_secret():
    start = goldgame.new_game(4, seed=1).state
    twin = start.view(None).sample_state(random.Random(0))
    assert twin != start
    assert final_prices(start, random.Random(5)) == final_prices(twin, random.Random(5))


def test_the_worth_chart_follows_a_game_and_opens_a_saved_one(game):
    own = goldgame.new_game(2, seed=1)
    chart, rng = WorthChart(own, futures=2), random.Random(0)
    while not own.state.view(None).adjustments:
        own.play(heuristic_bot(own.state.view(own.state.to_move), rng))
    chart._actions.click("play")
    assert len(data(chart, "worth")["x"]) == 2
    chart._open("notes.json", b"[]")
    assert chart.game is own and "notes.json" in chart._banner.html
    chart._open("mine.json", saves.dumps(game).encode())
    assert chart.game.moves == game.moves and "data-auto" in chart._actions.html


def type_in(market, **boxes):
    for name, text in boxes.items():
        market._boxes[name].value = text
    market._actions.click("send")


def test_one_student_trades_is_refused_and_is_debriefed():
    market = SoloMarket(Asset(periods=2, dividends=[100]), seed=0)
    assert market._charts.layout.display == "none" and "<li>" in market._rules.html
    assert not any(item.visible for item in market._markets.prices.legend[0].items)
    assert "Period 1 of 2" in market._picture().body
    assert repr(market.report()) == "<MarketReport: 10 traders in 1 market>"
    type_in(market, buy_quantity="9", buy_limit="300")
    assert "you can spend $1,000" in market._banner.html
    type_in(market, buy_quantity="1", buy_limit="3,5")
    assert "is not a number" in market._banner.html and "Period 1 of 2" in said(market)
    stamp = market._actions.stamp
    type_in(market, buy_limit="$900", forecast="250")
    market._actions.click("skip", stamp)  # made on the period that has just closed
    assert "Period 2 of 2" in said(market) and "You bought 1" in said(market)
    assert not market._markets.prices.select_one({"name": "value"}).data["x"]
    assert market._charts.layout.display is None and data(market, "price")["x"]
    market._actions.click("skip")

    price = market.report().periods["price"][0]
    assert market.report().traders["payout"][0] == pytest.approx(1000 - price + 5 * 200)
    debrief = market._after.children[1]
    assert debrief._markets.prices.select_one({"name": "value"}).data["y"] == [200, 100]
    for page, words in ("Forecasts", "missed the price"), ("Gains", "no evidence about people"):
        debrief._page.value = page
        assert words in said(debrief)
    assert "simulated" in debrief._table.html
    market._ending.click("again")
    assert "Period 1 of 2" in said(market) and debrief.comm is None


def lesson_13(name, measure, games=12):
    """The means in one of the lesson's own control experiments."""
    lesson = cells(ROOT / "notebooks/13-anatomy-of-a-bubble.ipynb")
    arms = set_up("\n".join(code for kind, code, _ in lesson if kind == "code"), name)[name]
    chart = ControlChart(arms, games=games, measure=measure)
    return chart, [own for _, own in chart.results.groupby("arm", sort=False).mean().iterrows()]


def test_the_controls_of_lesson_13_show_what_it_says():
    chart, (usual, even) = lesson_13("bag", "peak", games=6)
    assert usual.peak > 40 and even.peak < 14 and "Even steps: lower" in said(chart)
    chart, (usual, fans) = lesson_13("fans", "green")
    assert fans.green > usual.green + 10 and fans.boom == pytest.approx(usual.boom, rel=0.2)
    chart, (usual, black, none) = lesson_13("rising", "crashed")
    assert usual.crashed > black.crashed > none.crashed
    chart, (usual, harmless) = lesson_13("selling", "crashed")
    assert harmless.end > 1.5 * usual.end and "no clear difference" in said(chart)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ValueLab(interest=0.05), "interest"),
        (lambda: DisagreementLab(patience=100), "patience"),
        (lambda: ExitRaceLab(others=-1), "others"),
        (lambda: WorthChart("game"), "needs a game"),
        (lambda: SoloMarket(15), "asset"),
        (lambda: SoloMarket(traders=1), "traders"),
        (lambda: ControlChart([heuristic_bot]), "arms"),
        (lambda: ControlChart({"a": heuristic_bot}, measure="top"), "measure"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises(ValueError, match=words):
        make()
