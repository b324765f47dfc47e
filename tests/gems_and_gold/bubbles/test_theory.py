import math
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize

from gems_and_gold.bubbles import Asset, Disagreement, ExitRace, clear, mispricing

A, B = [[1 / 2, 1 / 2], [2 / 3, 1 / 3]], [[2 / 3, 1 / 3], [1 / 4, 3 / 4]]
RACE = {"growth": 0.05, "arrival": 0.01, "window": 20, "share": 0.5}


def disagreement(**changes):
    return Disagreement(**{"beliefs": [A, B], "dividends": [0, 1], "discount": 0.75} | changes)


def test_the_classic_designs_fall_or_stay_flat():
    assert Asset().fundamental_values().tolist() == list(range(360, 0, -24))
    fragile = Asset(periods=10, dividends=[1], survival=5 / 6, redemption=6)
    assert fragile.fundamental_values() == pytest.approx([6] * 10)
    bond = Asset(dividends=[0.4, 1], interest=0.1, redemption=7)
    assert bond.fundamental_values() == pytest.approx([7] * 15)


def test_backward_induction_gives_the_present_value():
    asset = Asset(periods=6, dividends=[1, 4], survival=0.9, interest=0.05, redemption=30)
    dividends = sum(2.5 * 0.9 ** (t - 1) / 1.05**t for t in range(1, 7))
    assert asset.fundamental_values()[0] == pytest.approx(dividends + 30 * (0.9 / 1.05) ** 6)


def test_a_call_worked_by_hand():
    deal = clear(buys=[(5, 3), (10, 2), (8, 1)], sells=[(7, 3), (4, 1)])
    assert (deal.price, deal.volume, deal.bought, deal.sold) == (7, 3, (0, 2, 1), (2, 1))
    assert clear([(10, 1)], [(4, 1)]).price == 7
    assert clear([(10, 2)], [(4, 1)]).price == 10  # below that, the buyer would want another
    assert clear([(10, 1), (9, 0)], np.array([(4, 1), (8, 1)])).price == 6
    assert clear([(3, 10**15)], [(3, 10**15)]).volume == 10**15
    for nothing in clear([(3, 1)], [(4, 1)]), clear([], []):
        assert math.isnan(nothing.price) and nothing.volume == 0


def test_the_seed_breaks_ties_fairly():
    firsts = [clear([(5, 1), (5, 1)], [(1, 1)], seed=seed).bought[0] for seed in range(200)]
    assert 75 < sum(firsts) < 125
    assert firsts == [clear([(5, 1), (5, 1)], [(1, 1)], seed=s).bought[0] for s in range(200)]


books = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 5)), max_size=7)


@settings(max_examples=200)
@given(books, books, st.integers(0, 99))
def test_a_call_conserves_trades_the_most_and_crosses_no_limit(buys, sells, seed):
    deal = clear(buys, sells, seed=seed)
    assert sum(deal.bought) == sum(deal.sold) == deal.volume
    assert deal.volume == max(
        min(sum(n for limit, n in buys if limit >= p), sum(n for limit, n in sells if limit <= p))
        for p in range(13)
    )
    if deal.volume:
        assert sum(deal.price * n for n in deal.bought) == sum(deal.price * n for n in deal.sold)
    for sign, orders, fills in (1, buys, deal.bought), (-1, sells, deal.sold):
        for (limit, quantity), filled in zip(orders, fills, strict=True):
            assert 0 <= filled <= quantity
            assert not filled or sign * (limit - deal.price) >= 0
            assert filled == quantity or not sign * (limit - deal.price) > 0


def test_mispricing_leaves_a_period_without_trade_out_of_the_gaps_alone():
    for missing in math.nan, None:
        found = mispricing([20, missing, 40], [30, 50, 10])
        assert (found.rd, found.rad) == pytest.approx((10 / 30, 20 / 30))
    assert math.isnan(mispricing(np.full(2, np.nan), [2, 1]).rad)


def test_harrison_and_kreps_example():
    market = disagreement()
    assert market.holding_values() == pytest.approx(np.array([[4 / 3, 11 / 9], [16 / 11, 21 / 11]]))
    assert market.prices() == pytest.approx([24 / 13, 27 / 13])
    assert disagreement(beliefs=[B, B]).prices() == pytest.approx([16 / 11, 21 / 11])


def random_market(seed):
    rng = np.random.default_rng(seed)
    beliefs = rng.dirichlet([0.5] * 3, size=(3, 3))
    return Disagreement(beliefs=beliefs, dividends=rng.uniform(0, 5, 3), discount=0.8)


@pytest.mark.parametrize("seed", range(5))
def test_no_plan_to_buy_and_resell_beats_the_price_and_some_plan_meets_it(seed):
    market = random_market(seed)
    prices, plans = market.prices(), []
    for belief, sells in product(np.array(market.beliefs), product([True, False], repeat=3)):
        worth = np.zeros(3)
        for _ in range(150):
            worth = 0.8 * belief @ (market.dividends + np.where(sells, prices, worth))
        plans.append(worth)
    assert np.max(plans, axis=0) == pytest.approx(prices)


@pytest.mark.parametrize("ease", [0.1, 0.5, 1])
def test_with_short_selling_the_best_positions_add_up_to_nothing(ease):
    market = random_market(7)
    prices = market.prices(short_selling=ease)
    profits = 0.8 * np.array(market.beliefs) @ (prices + market.dividends) - prices

    def best_position(profit):
        return optimize.minimize_scalar(lambda q: q * q / (2 if q > 0 else 2 * ease) - q * profit).x

    assert np.vectorize(best_position)(profits).sum(axis=0) == pytest.approx([0] * 3, abs=1e-6)
    assert (prices < market.prices()).all()


def test_the_exit_race_worked_by_hand():
    race = ExitRace(**RACE)
    assert (race.size(), race.wait()) == pytest.approx((0.475813, 2.91813), rel=1e-5)
    slow = ExitRace(**RACE | {"growth": 0.005})
    assert (slow.wait(), slow.size()) == (0, pytest.approx(1 - math.exp(-0.05)))
    for ask in ExitRace.wait, ExitRace.size:
        with pytest.raises(ValueError, match="never bursts"):
            ask(ExitRace(**RACE | {"growth": 0.2}))


@pytest.mark.parametrize(
    "changes", [{}, {"growth": 0.005}, {"growth": 0.01}, {"growth": 0.09}, {"share": 0.9}]
)
def test_the_wait_is_the_best_reply_to_itself_when_every_start_is_played_out(changes):
    race = ExitRace(**RACE | changes)
    starts = -race.window * (np.arange(20_000) + 0.5) / 20_000  # you learn at time 0
    bursts = starts + race.window * race.share + race.wait()
    chances = np.exp(-race.arrival * starts) * (bursts > 0)
    waits = np.linspace(0, 60, 241)
    gains = [
        np.average(np.exp(race.growth * np.where(wait < bursts, wait, starts)), weights=chances) - 1
        for wait in waits
    ]
    assert race.expected_gain(waits) == pytest.approx(gains, abs=5e-4)
    assert waits[np.argmax(gains)] == pytest.approx(race.wait(), abs=0.25)
    assert race.expected_gain(race.wait()) >= race.expected_gain(waits).max() - 1e-12


def test_the_best_reply_undercuts_a_late_crowd_and_outstays_an_early_one():
    race, waits = ExitRace(**RACE), np.linspace(0, 30, 601)
    assert waits[race.expected_gain(waits, others=10).argmax()] < 10
    assert waits[race.expected_gain(waits, others=0).argmax()] > 0
    assert math.isfinite(ExitRace(**RACE | {"arrival": 500}).expected_gain(1e9))


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("periods", lambda: Asset(periods=0)),
        ("dividends", lambda: Asset(dividends=[])),
        ("dividends", lambda: Asset(dividends=[1, -1])),
        ("dividends", lambda: Asset(dividends="8")),
        ("redemption", lambda: Asset(redemption=math.nan)),
        ("survival", lambda: Asset(survival=1.2)),
        ("interest", lambda: Asset(interest=-1)),
        ("buys", lambda: clear((10, 2), [])),
        ("buys", lambda: clear(None, [])),
        ("limit in sells", lambda: clear([], [(math.inf, 1)])),
        ("quantity in sells", lambda: clear([], [(1, 1.5)])),
        ("seed", lambda: clear([], [], seed="x")),
        ("prices", lambda: mispricing([1], [1, 2])),
        ("prices", lambda: mispricing(["1"], [1])),
        ("fundamentals", lambda: mispricing([1], [0])),
        ("beliefs", lambda: disagreement(beliefs=A)),
        ("beliefs", lambda: disagreement(beliefs=[[[0.5, 0.6], [0, 1]]])),
        ("dividends", lambda: disagreement(dividends=[0, 1, 2])),
        ("discount", lambda: disagreement(discount=1)),
        ("short_selling", lambda: disagreement().prices(short_selling=2)),
        *[(name, lambda name=name: ExitRace(**RACE | {name: 0})) for name in RACE],
        ("share", lambda: ExitRace(**RACE | {"share": 50})),
        ("waits", lambda: ExitRace(**RACE).expected_gain([-1])),
        ("others", lambda: ExitRace(**RACE).expected_gain(1, others=-1)),
    ],
)
def test_an_impossible_parameter_is_named(name, make):
    with pytest.raises(ValueError, match=name):
        make()


@pytest.mark.parametrize("dtype", ["Float64", "Int64", object])
def test_pandas_missing_price_is_a_period_without_trade(dtype):
    measures = mispricing(pd.Series([40, pd.NA, 5], dtype=dtype), [30, 20, 10])
    assert (measures.rd, measures.rad) == (2.5 / 20, 7.5 / 20)
