import numpy as np
import pandas as pd
import pytest
from scipy import stats

from gems_and_gold.auctions import Auction, Procurement, SeriesDebrief, read_bids
from gems_and_gold.auctions.bids.fitting import mean_margin

FIRST, SECOND = (
    Auction(format, bidders=2, distribution=stats.uniform(0, 100))
    for format in ("first-price", "second-price")
)


def played(shares, *, kept, seed=0):
    """Twelve students in pairs, who in each round bid a share of their values."""
    rng = np.random.default_rng(seed)
    rounds = []
    for number, share in enumerate(shares, start=1):
        values = rng.uniform(0, 100, 12)
        groups = (np.arange(12) + (not kept) * number) % 12 // 2
        columns = {"group": groups, "bidder": range(12), "value": values, "bid": share * values}
        rounds.append(pd.DataFrame({"round": number} | columns))
    return pd.concat(rounds)


def by_group(bids, round):
    return bids[bids["round"] == round].groupby("group")["value"]


def half_interval(test):
    return np.ptp(test.confidence_interval()) / 2


@pytest.mark.parametrize("kept", [False, True])
def test_formats_differ_by_welchs_interval_or_for_kept_groups_the_paired_one(kept):
    bids = played([0.8, 1], kept=kept)
    best, second = by_group(bids, 1).max(), by_group(bids, 2).min()
    pair = SeriesDebrief(bids, {1: FIRST, 2: SECOND}).differences.iloc[0]
    test = stats.ttest_rel if kept else lambda a, b: stats.ttest_ind(a, b, equal_var=False)
    assert (pair["first"], pair["second"]) == ("First-price", "Second-price")
    assert pair["difference"] == pytest.approx(0.8 * best.mean() - second.mean())
    assert pair["difference_margin"] == pytest.approx(half_interval(test(0.8 * best, second)))
    assert pair["equilibrium"] == pytest.approx(0.5 * best.mean() - second.mean())
    assert pair["excess"] == pytest.approx(0.3 * best.mean())
    assert pair["excess_margin"] == pytest.approx(half_interval(stats.ttest_1samp(0.3 * best, 0)))
    assert pair["predicted"] == pytest.approx(0, abs=1e-6)


def test_learning_is_each_students_fall_in_distance():
    bids = played([0.9, 1, 0.4], kept=False)
    series = SeriesDebrief(bids, {1: FIRST, 2: SECOND, 3: FIRST})
    first, last = (bids["value"][bids["round"] == number] for number in (1, 3))
    assert list(series.rounds["gap"]) == pytest.approx([0.4 * first.mean(), 0, -0.1 * last.mean()])
    learnt = series.formats.loc["First-price"]
    assert learnt["rounds"] == [1, 3]
    assert learnt["learning"] == pytest.approx(0.4 * first.mean() - 0.1 * last.mean())
    paired = stats.ttest_rel(0.4 * first, 0.1 * last)
    assert learnt["learning_margin"] == pytest.approx(half_interval(paired))
    assert np.isnan(series.formats.loc["Second-price", "learning"])


def test_other_terms_are_another_format_and_another_spelling_is_not():
    respelt = Auction("first-price", bidders=2, distribution=stats.uniform(loc=0.0, scale=100))
    reserved = Auction("first-price", bidders=2, distribution=FIRST.distribution, reserve=20)
    series = SeriesDebrief(played([0.5] * 3, kept=True), {1: FIRST, 2: reserved, 3: respelt})
    assert series.formats["rounds"].to_dict() == {
        "First-price, reserve 0": [1, 3],
        "First-price, reserve 20": [2],
    }


def test_an_earlier_class_is_other_people_even_under_the_same_names():
    now, then = played([0.8, 1], kept=True), played([0.6], kept=True, seed=1)
    beside = SeriesDebrief(now, {1: FIRST, 2: SECOND}).beside(SeriesDebrief(then, FIRST))
    ours, theirs = 0.3 * by_group(now, 1).max(), 0.1 * by_group(then, 1).max()
    assert list(beside.index) == ["First-price"]
    assert beside["change"].item() == pytest.approx(ours.mean() - theirs.mean())
    welch = stats.ttest_ind(ours, theirs, equal_var=False)
    assert beside["change_margin"].item() == pytest.approx(half_interval(welch))


def test_rounds_come_from_a_file_and_missing_ones_are_refused():
    bids = read_bids(played([0.5, 0.7], kept=True).to_csv(index=False))
    assert list(SeriesDebrief(bids, FIRST).rounds["auctions"].items()) == [(1, 6), (2, 6)]
    with pytest.raises(ValueError, match="Round 2 does not say its terms"):
        SeriesDebrief(bids, {1: FIRST})
    with pytest.raises(ValueError, match="its round"):
        SeriesDebrief(read_bids("bid\n5\n"), FIRST)


@pytest.mark.slow
def test_the_interval_holds_the_truth_when_habits_go_from_group_to_group():
    """Eight rounds of 18 students in fresh threes. Habits average 0 over all students."""
    rng, held, classes = np.random.default_rng(0), 0, 400
    for _ in range(classes):
        groups = np.concatenate([rng.permutation(18).reshape(6, 3) for _ in range(8)])
        revenue = rng.normal(size=18)[groups].mean(axis=1) + rng.normal(0, 0.5, len(groups))
        mean, margin = mean_margin(pd.Series(revenue, [frozenset(group) for group in groups]))
        held += abs(mean) < margin
    assert held / classes == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / classes))


def test_redrawn_groups_that_share_a_student_are_not_independent():
    """Pairs round a ring of six students: each of the six auctions overlaps two others."""
    revenues = {(0, 1): 13, (2, 3): 10, (4, 5): 7, (1, 2): 13, (3, 4): 7, (5, 0): 10}
    bids = pd.DataFrame(
        {"round": 1 + k // 3, "group": k % 3, "bidder": student, "value": 50, "bid": revenue}
        for k, (pair, revenue) in enumerate(revenues.items())
        for student in pair
    )
    # The misses round the ring are 3, 3, 0, -3, -3, 0, and half of all pairs overlap.
    variance = (4 * 9 + 2 * (9 + 9)) / 6**2 / (1 / 2)
    margin = SeriesDebrief(bids, FIRST).formats["revenue_margin"].item()
    assert margin == pytest.approx(stats.t.ppf(0.975, 3 - 1) * np.sqrt(variance))


def test_a_round_in_which_nobody_bid_changes_no_table():
    bids, terms = played([0.9, 1, 0.6, np.nan], kept=False), {1: FIRST, 2: SECOND, 3: FIRST}
    series = SeriesDebrief(bids, terms | {4: FIRST})
    without = SeriesDebrief(bids[bids["round"] < 4], terms)
    for table in ("rounds", "formats", "differences"):
        pd.testing.assert_frame_equal(getattr(series, table), getattr(without, table))
    assert series.notes[0].startswith("Round 4: No student bid")
    with pytest.raises(ValueError, match="No student bid in any"):
        SeriesDebrief(bids.assign(bid=np.nan), FIRST)


def test_a_procurement_is_compared_only_with_procurements():
    terms = {1: FIRST, 3: SECOND} | {
        number: Procurement(format, bidders=2, distribution=FIRST.distribution)
        for number, format in [(2, "first-price"), (4, "second-price")]
    }
    pairs = SeriesDebrief(played([1] * 4, kept=True), terms).differences
    assert pairs[["first", "second"]].to_numpy().tolist() == [
        ["First-price", "Second-price"],
        ["Procurement, first-price", "Procurement, second-price"],
    ]


def test_a_student_is_the_same_in_each_round_however_the_id_was_typed():
    bids = played([0.9, 1, 0.6], kept=True)
    respelt = bids.assign(bidder=[f"{k:0{n}}" for k, n in bids[["bidder", "round"]].to_numpy()])
    one, other = (SeriesDebrief(rows, {1: FIRST, 2: SECOND, 3: FIRST}) for rows in (bids, respelt))
    pd.testing.assert_frame_equal(one.formats, other.formats)
    pd.testing.assert_frame_equal(one.differences, other.differences)
