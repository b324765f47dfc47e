import pandas as pd
import pytest

from gems_and_gold.bubbles import Asset
from gems_and_gold.bubbles.orders import BOXES
from gems_and_gold.classroom import Market
from gems_and_gold.classroom.live import LiveRoom
from tests.classes import join
from tests.widgets.on_screen import charts, control, drawn, elements, press, text
from widgets.bubbles import SoloMarket

ASSET = Asset(periods=2, dividends=[100])


@pytest.mark.slow
def test_one_student_trades_is_refused_and_is_debriefed():
    market = SoloMarket(ASSET, seed=0)
    assert not charts(market) and "every share pays $100" in text(market)
    assert repr(market.report()) == "<MarketReport: 10 traders in 1 market>"
    press(market, "Send")
    assert "Type an order or a forecast first" in text(market)
    press(market, "Send", buy_quantity="9", buy_limit="300")
    assert "you can spend $1,000" in text(market) and "Period 1 of 2" in text(market)
    press(market, "Send", buy_quantity="1", buy_limit="$900", forecast="250")
    assert "Period 2 of 2" in text(market) and "You bought 1" in text(market)
    assert drawn(market, "price")["x"] == [1] and drawn(market, "value")["x"] == []
    press(market, "Sit this period out")

    price = market.report().periods["price"][0]
    assert market.report().traders["payout"][0] == pytest.approx(1000 - price + 5 * 200)
    assert drawn(market, "value")["y"] == [200, 100]
    page = control(market, "Show")
    for page.value, words in ("Forecasts", "missed the price"), ("Gains", "no evidence"):
        assert words in text(market)
    press(market, "Play again")
    assert "Period 1 of 2" in text(market) and page.comm is None


def test_the_buttons_that_close_a_period_ignore_a_double_click():
    buttons = {e.get("data-click"): e for e in elements(SoloMarket(ASSET))}
    assert "data-once" in buttons["send "] and "data-once" in buttons["skip"]


def typed_on_a_phone(typed):
    with LiveRoom(seed=0) as room:
        ada, _ = join(room, "Ada", "Ben")
        room.open_round(Market(ASSET))
        room.act(ada, 1, {"type": "orders", "period": 1} | typed)
        room.command({"type": "next"})
        room.close_round()
        return room.debrief().ledger.query("name == 'Ada'")


@pytest.mark.parametrize(
    ("text", "price"),
    [("1,000", 1000), ("$1,000", 1000), ("1 000", 1000), ("12,5", 12.5), (" 12.50 ", 12.5)],
)
def test_a_typed_order_means_the_same_here_and_on_a_phone(text, price):
    typed = {"buy_quantity": "1", "buy_limit": text, "forecast": text}
    market = SoloMarket(ASSET, seed=0)
    press(market, "Send", **typed)
    for ledger in market.report().ledger, typed_on_a_phone(typed):
        sent = ledger[list(BOXES)].iloc[0]
        assert sent[pd.notna(sent)].to_dict() == dict.fromkeys(typed, price) | {"buy_quantity": 1}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"forecast": "1.000"}, "can be read in two ways"),
        ({"forecast": "0,125"}, "in whole cents"),
        ({"forecast": "nan"}, "Type your forecast as a number"),
        ({"sell_quantity": "1,5", "sell_limit": "9"}, "whole number"),
        ({"sell_limit": "9"}, "both a number of shares and a price"),
    ],
)
def test_a_refusal_is_the_same_here_and_on_a_phone(typed, words):
    with pytest.raises(ValueError, match=words) as refusal:
        typed_on_a_phone(typed)
    market = SoloMarket(ASSET, seed=0)
    press(market, "Send", **typed)
    assert str(refusal.value) in text(market) and "Period 1 of 2" in text(market)
