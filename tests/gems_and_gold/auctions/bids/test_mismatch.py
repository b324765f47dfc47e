"""Values that are not the ones that the students saw."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from gems_and_gold.auctions import (
    Auction,
    BidsWarning,
    Debrief,
    Procurement,
    SeriesDebrief,
    deal_values,
)
from gems_and_gold.auctions.bids.mismatch import is_unrelated

VALUES = stats.uniform(0, 100)
AUCTION = Auction("first-price", bidders=4, distribution=VALUES)
IDS = [f"s{number}" for number in range(40)]


def form(handed_out=7, dealt_again=7, ids=IDS, students=40):
    """Everybody bids nine tenths of the value that they were handed."""
    bids = 0.9 * deal_values(IDS, seed=handed_out)
    table = pd.DataFrame({"bidder": IDS, "value": deal_values(ids, seed=dealt_again), "bid": bids})
    return table[:students]


@pytest.mark.parametrize(
    "bids",
    [form(dealt_again=8), form(dealt_again=6), form(ids=[f"{id}@example.org" for id in IDS])],
)
def test_wrong_values_give_their_likely_causes_and_no_number_that_needs_them(bids):
    with pytest.warns(BidsWarning, match="another seed.*names or emails.*trust_values=True"):
        debrief = Debrief(bids, AUCTION)
    assert debrief.notes[0] == debrief.mismatch and debrief.mismatch in repr(debrief)
    assert debrief.fit is None and debrief.overbids.empty
    assert np.isnan([debrief.efficiency, debrief.equilibrium_revenue]).all()
    right = Debrief(form(), AUCTION)
    assert debrief.revenue == right.revenue
    assert right.mismatch is None and right.fit.slope == pytest.approx(0.9)


def test_a_lecturer_can_vouch_for_the_values():
    bids = form(dealt_again=8)
    debrief = Debrief(bids, AUCTION, trust_values=True)
    assert debrief.mismatch is None
    assert debrief.fit.slope == pytest.approx(np.polyfit(bids["value"], bids["bid"], 1)[0])


def test_wrong_costs_are_caught_in_a_procurement():
    tender = Procurement("first-price", bidders=4, distribution=VALUES)
    costs = deal_values(IDS, seed=7)
    assert Debrief(form().assign(bid=tender.bid(costs)), tender).mismatch is None
    with pytest.warns(BidsWarning):
        assert Debrief(form(dealt_again=8).assign(bid=tender.bid(costs)), tender).mismatch


@pytest.mark.parametrize("kind", [Debrief, SeriesDebrief])
def test_the_round_whose_seed_was_not_changed_is_named(kind):
    bids = pd.concat([form(7, 7).assign(round=1), form(8, 7).assign(round=2)])
    with pytest.warns(BidsWarning, match="^Round 2: The bids do not follow"):
        debrief = kind(bids, AUCTION)
    assert debrief.notes[0] == debrief.mismatch and debrief.mismatch in repr(debrief)
    first = debrief.debriefs[1] if kind is SeriesDebrief else debrief
    assert first.fit.slope == pytest.approx(0.9)
    assert kind(bids, AUCTION, trust_values=True).mismatch is None


def test_rounds_too_small_to_tell_are_tested_together():
    bids = pd.concat(form(k, k + 100, students=4).assign(round=k) for k in range(12))
    with pytest.warns(BidsWarning, match="^The bids do not follow"):
        assert SeriesDebrief(bids, AUCTION).formats["gap"].isna().all()


def test_a_ring_that_bids_next_to_nothing_and_the_live_rooms_own_values_are_believed():
    assert Debrief(form().assign(bid=[0, 1, 2, 3] * 10), AUCTION).mismatch is None
    from_a_room = form(dealt_again=8).assign(kind="student", won=False, paid=0.0)
    assert Debrief(from_a_room, AUCTION).mismatch is None


@pytest.mark.parametrize(("students", "caught"), [(6, 0.1), (12, 0.55), (24, 0.9), (120, 0.99)])
def test_most_wrong_deals_are_caught_and_few_noisy_classes_are_doubted(students, caught):
    rng, wrong, noisy = np.random.default_rng(0), [], []
    for _ in range(300):
        seen, other = rng.uniform(0, 100, (2, students))
        wrong.append(is_unrelated(other, 0.9 * seen))
        noisy.append(is_unrelated(seen, rng.normal(0.75 * seen, 18).clip(0)))
    assert np.mean(wrong) > caught and np.mean(noisy) < 0.02
