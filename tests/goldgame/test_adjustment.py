"""Hand-worked examples of Black Friday's price adjustment and final count."""

import pytest

from goldgame import Rules
from tests.goldgame.positions import cells, heap, table
from tests.playing import play

ONE_OF_EACH = "green red orange blue yellow"
TRIGGERS = {
    "purchase": "buy green, place green",
    "silver": "silver 1, place green",
    "sale": "sell green, drop green",
}


def triggered(by="purchase", **facts):
    return play(table(**{f"{by}_used": 4} | facts), TRIGGERS[by])


def adjusted(cases=ONE_OF_EACH, by="purchase", **facts):
    """The view after an adjustment in which those cases are drawn."""
    state = play(triggered(by, **facts), ", ".join(f"draw {case}" for case in cases.split()))
    assert not state.is_chance
    return state.view(None)


def test_interest_is_a_dollar_a_subsidy_and_what_is_unpaid_becomes_debt():
    view = triggered(subsidies=(3, 4, 2), cash=(100, 1, 0), debt=(0, 0, 5)).view(None)
    assert (view.cash, view.debt) == ((90, 0, 0), (0, 3, 7))


def test_interest_is_rounded_up_on_a_players_total():
    state = triggered(rules=Rules(interest_percent=7), subsidies=(0, 3, 5))
    assert state.cash[1:] == (95, 93)  # 7 % of 60 is 4.2, and of 100 is 7


@pytest.mark.parametrize(("level", "draws"), list(enumerate([5, 6, 7, 7, 8, 9, 10, 11, 12, 12])))
def test_the_level_sets_the_draws(level, draws):
    assert triggered(level=level).view(None).to_draw == draws


def test_drawing_stops_when_the_bag_is_empty():
    assert adjusted("red red", bag=heap(red=2)).prices["red"] == 12
    assert set(triggered(bag=heap()).prices.values()) == {6}


@pytest.mark.parametrize(
    ("net", "cell"),
    [
        *[(-7, (3, 2)), (-6, (3, 2)), (-5, (3, 3)), (-4, (4, 2)), (-3, (4, 3)), (-2, (5, 2))],
        *[(-1, (5, 3)), (0, (6, 2)), (1, (7, 3)), (2, (7, 4)), (3, (8, 3)), (4, (8, 4))],
        *[(5, (9, 3)), (6, (9, 4)), (7, (9, 4))],
    ],
)
def test_the_movement_table_from_row_six_column_three(net, cell):
    black = max(-net, 2)
    cases = ["black"] * black + ["red"] * (net + black)
    cases += (["blue", "green"] * 6)[: 12 - len(cases)]
    view = adjusted(
        " ".join(cases), level=9, bag=heap(9), black_in_bag=7, markers=cells(red=(6, 3))
    )
    assert view.markers["red"] == cell


def test_the_arithmetic_is_told():
    state = triggered(level=1, black_in_bag=2, markers=cells(red=(1, 4)))
    state = play(state, "draw black, draw black, draw red, draw red, draw red")
    events = state.explain("draw red")
    assert "4 red - 2 black = 2: up, right: 12 to 22." in [event.text for event in events]
    assert sorted({event.data["stage"] for event in events[:-1]}) == [2, 3, 4, 5, 6, 7, 8, 9]
    assert events[-1].text == (
        "Adjustment 1 was a crash: green 7 to 5, red 12 to 22, orange 7 to 5, blue 7 to 5, "
        "yellow 7 to 5, silver 20 to 22."
    )


def test_one_black_case_lifts_silver_does_no_harm_and_goes_back():
    view = adjusted("black red green blue orange", black_in_bag=1)
    assert (view.prices["red"], view.prices["yellow"], view.silver_price) == (10, 6, 21)
    assert (view.black_in_bag, view.crashes) == (1, 0)


def test_a_crash_sends_the_black_cases_to_the_supply():
    view = adjusted("black black black red red", black_in_bag=4, black_in_supply=5)
    assert (view.prices["red"], view.prices["blue"], view.silver_price) == (6, 5, 24)
    assert (view.black_in_bag, view.black_in_supply, view.crashes) == (1, 8, 1)


def test_only_the_table_that_triggered_is_cleared_into_the_bag():
    view = adjusted(purchase_table=heap(red=4), silver_table=heap(blue=2), silver_used=2)
    assert tuple(view.market.values()) == heap(6, green=4)
    assert (view.bag_size, view.purchase_used, view.silver_used, view.to_move) == (40, 0, 2, 1)
    assert (view.black_on_sale_table, view.sale_adjustments) == (1, 0)


@pytest.mark.parametrize(("to_bag", "bag", "supply"), [(True, 1, 9), (False, 0, 10)])
def test_a_sale_tables_black_cases(to_bag, bag, supply):
    view = adjusted(by="sale", rules=Rules(sale_blacks_to_bag=to_bag))
    assert (view.black_in_bag, view.black_in_supply) == (bag, supply)


@pytest.mark.parametrize(
    ("before", "black", "market", "supply"),
    [(0, 2, 6, 9), (1, 3, 6, 9), (2, 2, 4, 7), (7, 2, 4, 7)],
)
def test_sale_tables_two_and_three_lie_ready_and_then_two_is_refilled(
    before, black, market, supply
):
    view = adjusted(by="sale", sale_adjustments=before)
    assert (tuple(view.sale_table.values()), view.sale_used) == (heap(2), 0)
    assert (view.black_on_sale_table, view.market["red"], view.black_in_supply) == (
        black,
        market,
        supply,
    )


def test_a_short_refill_uses_fields_but_leaves_one_free():
    facts = {"by": "sale", "sale_adjustments": 2, "black_in_supply": 1}
    view = adjusted(market=heap(5, red=0), **facts)
    assert (view.sale_used, view.black_on_sale_table) == (1, 1)
    assert view.markers["red"] == (1, 4)  # up for its case, and right only once, for scarcity
    assert adjusted("green " * 5, market=heap(), **facts).sale_used == 4


def test_a_colour_missing_from_the_market_steps_right():
    view = adjusted("green " * 5, market=heap(5, red=0))
    assert (view.prices["red"], view.prices["blue"]) == (7, 6)


@pytest.mark.parametrize(("bars", "price"), [(2, 20), (3, 21), (8, 22)])
def test_every_full_three_bars_lift_silver_and_the_count_restarts(bars, price):
    view = adjusted(bars_bought=bars)
    assert (view.silver_price, view.bars_bought) == (price, 0)


def test_from_the_thirtieth_adjustment_silver_always_rises():
    assert adjusted(adjustments=28).silver_price == 20
    assert adjusted(adjustments=29).silver_price == 21
    assert adjusted(adjustments=29, bars_bought=3).silver_price == 21
    assert adjusted("black red red red red", adjustments=29, black_in_bag=1).silver_price == 21


@pytest.mark.parametrize(("supply", "black"), [(9, 2), (1, 1)])
def test_each_level_gained_adds_a_black_case_while_the_supply_lasts(supply, black):
    view = adjusted("red " * 5, black_in_supply=supply)  # up three rows, to level 2
    assert (view.level, view.black_in_bag) == (2, black)


def test_levels_go_by_rows_and_never_fall():
    assert adjusted(markers=cells(red=(0, 6), blue=(1, 0))).level == 1  # blue at 8, red at 18
    assert adjusted(ONE_OF_EACH + " red", level=1).level == 1


def ending(**facts):
    """Seat 0 pays $7 for a green share. Every price then goes to 10, and silver to 100."""
    state = triggered(**{"silver_field": 22, "bars_bought": 9} | facts)
    return play(state, ", ".join(f"draw {case}" for case in ONE_OF_EACH.split()))


def test_the_final_count():
    state = ending(cash=(200, 0, 0), subsidies=(0, 1, 1), debt=(0, 9, 500), bars=(4, 1, 0))
    # 193 + 60 for shares + 20 subsidy = 273; 50 - 10 debt = 40; 50 against 501 of debt
    assert (state.is_over, state.scores(), state.cash) == (True, (6, 1, 0), (73, 40, 0))


@pytest.mark.parametrize(
    ("bars", "cash", "winners"),
    [
        ((4, 5, 0), (19, 0, 0), (1,)),  # gold beats silver
        ((6, 5, 0), (7, 29, 0), (0,)),  # then silver
        ((5, 5, 0), (7, 11, 0), (1,)),  # then cash: 80 against 81
        ((5, 5, 0), (7, 10, 0), (0, 1)),
    ],
)
def test_gold_wins_then_silver_then_cash_then_it_is_shared(bars, cash, winners):
    assert ending(bars=bars, cash=cash).winners() == winners


def test_unpaid_debt_does_not_break_a_tie():
    assert ending(bars=(0, 5, 5), cash=(7, 0, 0), debt=(0, 100, 900)).winners() == (1, 2)
