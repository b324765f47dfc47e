import pandas as pd
import pytest

from gems_and_gold.bubbles import Asset
from gems_and_gold.classroom import Market
from widgets import ClassRoom


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    room = ClassRoom(Market(Asset(periods=3), traders=6), simulated=12, seed=1)
    yield room
    room.close()


def drawn(desk, name):
    return desk._markets.prices.select_one({"name": name}).data


def test_the_controls_describe_a_falling_a_flat_or_a_given_market(room):
    desk = room._next.desk("market")
    assert desk.activity() == Market(Asset(periods=3), traders=6)
    desk._asset.value = "Flat"
    assert desk.activity().asset.fundamental_values() == pytest.approx([360] * 3)
    own = Market(Asset(survival=0.9), cash=12.5, shares=7, borrowing=0.07, show_value=True)
    desk.load(own)
    assert desk.activity() == own


def test_the_value_and_the_debrief_wait_to_be_revealed_in_each_round(room):
    desk = room._next.desk("market")
    room.open_round()
    room.next_period()
    assert drawn(desk, "price")["x"] == [1] and len(drawn(desk, "all prices")["xs"]) == 1
    assert drawn(desk, "value")["y"] == []
    desk._revealed.value = True
    assert drawn(desk, "value")["y"] == [72, 48, 24]
    room.close_round()

    room.open_round(keep_groups=True)
    for _ in range(3):
        room.next_period()
    assert drawn(desk, "value")["y"] == [] and not desk._debrief.children
    desk._revealed.value = True
    (debrief,) = desk._debrief.children
    assert "in round 1" in debrief._verdict.html and "no evidence" in debrief._verdict.html
    desk._save.click("save")
    assert len(pd.read_csv("simulated-class-round-2.csv")) == 12 * 3


def test_a_market_closed_before_its_first_call_says_so(room):
    room.open_round()
    room.close_round()
    desk = room._next.desk("market")
    desk._revealed.value = True
    assert "nothing was traded" in desk._debrief.children[0]._verdict.html
