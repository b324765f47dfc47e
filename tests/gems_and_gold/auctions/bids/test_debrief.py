import hashlib

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gems_and_gold.auctions import FORMATS, Auction, CommonValueAuction, Debrief

# With two bidders and uniform values, the first-price equilibrium is half the value.
BIDS = pd.DataFrame(
    {
        "auction": [1, 1, 2, 2],
        "bidder": ["Ada", "Ben", "Cy", "Di"],
        "value": [80, 40, 60, 50],
        "bid": [70, 20, 30, 45],
    }
)


def auction(format="first-price", bidders=2, **options):
    return Auction(format, bidders=bidders, distribution=stats.uniform(0, 100), **options)


def test_a_worked_first_price_class():
    debrief = Debrief(BIDS, auction())
    assert list(debrief.table["equilibrium"]) == pytest.approx([40, 20, 30, 25])
    assert list(debrief.table["profit"]) == [10, 0, 0, 5]
    assert (debrief.revenue, debrief.revenue_se) == pytest.approx((57.5, 12.5))
    assert debrief.equilibrium_revenue == pytest.approx(35)
    assert debrief.predicted_revenue == pytest.approx(100 / 3)
    assert (debrief.efficiency, debrief.predicted_efficiency) == (0.5, 1)
    # Ada would have won with 40 as well. Di would have lost with 25, so her overbid paid off.
    assert list(debrief.overbids["bidder"]) == ["Ada", "Di"]
    assert list(debrief.overbids["cost"]) == pytest.approx([30, -5])
    assert debrief.notes == []


@pytest.mark.parametrize(
    ("format", "reserve", "paid"),
    [
        ("second-price", 0, [20, 0, 0, 30]),
        ("second-price", 50, [50, 0, 0, 0]),
        ("first-price", 50, [70, 0, 0, 0]),
        ("all-pay", 0, [70, 20, 30, 45]),
        ("all-pay", 50, [70, 0, 30, 45]),  # the minimum bid is 50 * F(50) = 25
    ],
)
def test_payments(format, reserve, paid):
    assert list(Debrief(BIDS, auction(format, reserve=reserve)).table["paid"]) == paid


def test_replay_steps_up_at_the_best_rival_bid():
    replay = Debrief(BIDS, auction()).replay(0, bids=[19, 21, 40, 90])
    assert list(replay["profit"]) == [0, 59, 40, -10]
    # A bid b beats a rival who bids half of a uniform value with probability b / 50.
    assert list(replay["expected"]) == pytest.approx([61 * 0.38, 59 * 0.42, 32, -10])


@pytest.mark.slow
@given(
    st.sampled_from(FORMATS),
    st.lists(st.sampled_from([np.nan, 0, 10, 30, 30, 55]), min_size=1, max_size=7),
)
def test_one_winner_at_most_and_the_real_bid_replays_to_the_real_profit(format, amounts):
    bids = pd.DataFrame({"bid": amounts, "value": 50.0})
    debrief = Debrief(bids, auction(format, bidders=4, reserve=20))
    table = debrief.table
    assert table["won"].sum() == (table["bid"] >= debrief.auction.minimum_bid).any()
    assert (table["bid"][table["won"]] == table["bid"].max()).all()
    for row in table.index[table["bid"].notna()][:3]:
        if format != "english" or table["won"][row] or table["bid"][row] < table["bid"].max():
            replayed = debrief.replay(row, bids=[table["bid"][row]])["profit"][0]
            assert replayed == table["profit"][row]


@pytest.mark.slow
def test_ties_are_broken_fairly_by_the_seed():
    tied = BIDS.assign(auction=1, bid=10)[:2]
    wins = sum(Debrief(tied, auction(), seed=seed).table["won"][0] for seed in range(60))
    assert 18 <= wins <= 42


def test_a_form_is_dealt_into_groups_whatever_the_order_of_its_rows():
    form = pd.DataFrame({"bidder": list("abcdefghij"), "value": range(10), "bid": 5})
    first, second = (Debrief(rows, auction(bidders=4)) for rows in (form, form[::-1]))
    assert sorted(first.table["auction"].value_counts()) == [2, 4, 4]
    assert first.table.equals(second.table[::-1].reset_index(drop=True))
    assert "Bidders left over, who are in no auction and so win nothing: 2." in first.notes
    assert "auction" not in form


def test_the_fit_is_least_squares_and_its_error_is_the_jackknife():
    rng = np.random.default_rng(0)
    values = rng.uniform(0, 100, 30)
    bids = values * rng.normal(0.8, 0.1, 30)
    fit = Debrief(pd.DataFrame({"value": values, "bid": bids}), auction()).fit
    line = np.polyfit(values, bids, 1)
    shifts = [np.polyfit(np.delete(values, k), np.delete(bids, k), 1) - line for k in range(30)]
    t = stats.t.ppf(0.975, 28)
    assert (fit.slope, fit.intercept) == pytest.approx(line)
    assert fit.slope_margin == pytest.approx(t * np.linalg.norm(np.array(shifts)[:, 0]))
    low, high = fit.band([70])
    assert (high - low) / 2 == pytest.approx(t * np.linalg.norm(np.array(shifts) @ [70, 1]))


def test_two_bids_have_no_fit():
    assert Debrief(BIDS[:2], auction()).fit is None


def test_what_a_clock_hides_is_left_out_of_the_fit_and_filled_in_for_a_replay():
    english = Debrief(BIDS.assign(bid=[41, 40, 51, 50]), auction("english"))
    assert list(english.table["observed"]) == [False, True, False, True]
    assert list(english.replay(1, bids=[60, 90])["profit"]) == [0, 40 - 80]
    dutch = Debrief(BIDS.assign(bid=[70, None, 30, None]), auction("dutch"))
    assert list(dutch.replay(0, bids=[19, 21])["profit"]) == [0, 59]


def test_a_common_value_is_paid_out_at_its_worth():
    common = CommonValueAuction("first-price", bidders=2, low=0, high=100, noise=25)
    assert list(Debrief(BIDS.assign(worth=60), common).table["profit"]) == [-10, 0, 0, 15]
    with pytest.raises(ValueError, match="'worth' column"):
        Debrief(BIDS, common)


def test_values_on_another_scale_than_the_theory_are_pointed_out():
    notes = Debrief(BIDS, Auction("first-price", bidders=2)).notes
    assert notes == ["Values outside the theory's 0 to 1: 4."]


def test_without_values_only_revenue_is_known():
    debrief = Debrief(BIDS.drop(columns="value"), auction())
    assert debrief.revenue == 57.5
    assert np.isnan([debrief.efficiency, debrief.equilibrium_revenue]).all()
    assert debrief.overbids.empty


@pytest.mark.parametrize(
    ("bids", "message"),
    [(BIDS[:0], "no bids"), (BIDS.assign(bid="x"), "'x' is not"), ("bids.csv", "DataFrame")],
)
def test_bad_tables_are_refused(bids, message):
    with pytest.raises(ValueError, match=message):
        Debrief(bids, auction())


def test_a_tie_is_broken_by_the_hash_that_stored_rooms_used():
    tied = BIDS.assign(bid=10, round=2, group=5).drop(columns="auction")[:3]
    for seed in range(8):
        keys = [f"{seed}:tie:round 2, group 5:{name}".encode() for name in tied["bidder"]]
        luckiest = np.argmax([hashlib.sha256(key).hexdigest() for key in keys])
        assert Debrief(tied, auction(), seed=seed).table["won"][luckiest]


@pytest.mark.parametrize("students", [13, 14, 15])
def test_students_left_over_win_nothing_and_cannot_top_the_overbids(students):
    form = pd.DataFrame({"bidder": range(students), "value": 80, "bid": 70})
    debrief = Debrief(form, auction(bidders=4))
    left_over = debrief.table[debrief.table["auction"] == 4]
    assert len(left_over) == students - 12 and debrief.table["won"].sum() == 3
    assert debrief.table["paid"].sum() == 3 * 70 and "in 3 auctions" in repr(debrief)
    assert left_over[["profit", "cost"]].isna().all(axis=None)
    assert set(debrief.overbids.index[12:]) == set(left_over.index)
    replay = debrief.replay(left_over.index[0], bids=[37.5])  # the bid of a value of 50
    assert np.isnan(replay["profit"][0]) and replay["expected"][0] == pytest.approx(42.5 / 8)


def test_a_bid_that_had_no_rival_in_its_own_group_has_no_cost():
    alone = pd.DataFrame({"auction": [3], "bidder": "Eve", "value": 100, "bid": 99})
    debrief = Debrief(pd.concat([BIDS, alone]), auction())
    assert list(debrief.overbids["bidder"]) == ["Ada", "Di", "Eve"]


@pytest.mark.parametrize("respell", [int, float, " {} ".format])
@pytest.mark.parametrize("groups", [{}, {"auction": [1, 2, 3] * 4}])
def test_leading_zeros_change_neither_the_groups_nor_a_tie(respell, groups):
    ids = [f"0{4400 + k}" for k in range(12)]
    form = pd.DataFrame({"bidder": ids, "value": range(0, 96, 8), "bid": [10] * 6 + [40] * 6})
    typed, respelt = (
        Debrief(form.assign(bidder=spelling, **groups), auction(bidders=4)).table
        for spelling in (ids, list(map(respell, ids)))
    )
    assert typed.drop(columns="bidder").equals(respelt.drop(columns="bidder"))


def test_letter_case_does_not_change_the_groups():
    form = pd.DataFrame({"bidder": list("abcdefgh"), "bid": [5, 5, 5, 5, 9, 9, 9, 9]})
    lower, upper = (
        Debrief(rows, auction()).table[["auction", "won"]]
        for rows in (form, form.assign(bidder=list("ABCDEFGH")))
    )
    assert lower.equals(upper)


@pytest.mark.parametrize(
    ("model", "revenue"),
    [(auction(), 70), (auction(reserve=55), 35), (auction("all-pay"), 45)],
)
def test_a_silent_group_counts_only_where_staying_out_can_be_a_choice(model, revenue):
    assert Debrief(BIDS.assign(bid=[70, 20, None, None]), model).revenue == revenue


def test_a_silent_round_has_no_revenue_unless_the_theory_stays_out_too():
    silent = BIDS.assign(bid=np.nan)
    debrief = Debrief(silent, auction(reserve=55))
    assert np.isnan([debrief.revenue, debrief.efficiency]).all()
    assert debrief.notes[0].startswith("No student bid")
    assert Debrief(silent, auction(reserve=90)).revenue == 0
    pooled = pd.concat([BIDS.assign(round=1), silent.assign(round=2, auction=[3, 3, 4, 4])])
    assert Debrief(pooled, auction(reserve=40)).revenue == 57.5


def test_robots_alone_are_no_result_unless_they_stopped_the_clock_first():
    bids = BIDS.assign(kind=["student", "student", "robot", "student"], bid=[70, 20, 30, None])
    assert Debrief(bids, auction()).revenue == 70
    assert Debrief(bids.assign(bid=[70, None, 30, None]), auction("dutch")).revenue == 50
    assert np.isnan(Debrief(bids.assign(bid=[None, None, 30, None]), auction("dutch")).revenue)
