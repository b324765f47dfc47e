"""Units, slots and packages: worked examples, brute force, and that no lie gains under VCG."""

from collections import Counter
from itertools import combinations, permutations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from gems_and_gold.auctions import Auction, envy_free_bids, sell_packages, sell_slots, sell_units
from gems_and_gold.auctions.playable_models import play_of

AMOUNT = st.integers(0, 8)  # few enough to tie often
SEED = st.integers(0, 99)
DEMAND = st.lists(AMOUNT, max_size=3)
DEMANDS = st.lists(DEMAND, min_size=1, max_size=4)
UNITS = st.integers(1, 5)
PER_CLICK = st.lists(AMOUNT, min_size=1, max_size=5)
CLICKS = st.lists(AMOUNT, min_size=1, max_size=4).map(lambda c: sorted(c, reverse=True))
PACKAGE = st.sampled_from([p for size in (1, 2, 3, 4) for p in combinations("ABCD", size)])
OFFERS = st.dictionaries(PACKAGE, AMOUNT, max_size=4)
EVERYONES_OFFERS = st.lists(OFFERS, min_size=1, max_size=4)
thorough = settings(max_examples=100)


def without(bids, bidder):
    return bids[:bidder] + bids[bidder + 1 :]


def worth_of_units(values, count):
    return sum(sorted(values, reverse=True)[:count])


def best_for_units(bids, units, reserve):
    """The seller keeps unsold units, and values them at the reserve."""
    return max(
        sum(map(worth_of_units, bids, counts)) + reserve * (units - sum(counts))
        for counts in product(*(range(len(own) + 1) for own in bids))
        if sum(counts) <= units
    )


def best_for_slots(bids, clicks):
    return max(sum(b * c for b, c in zip(p, clicks, strict=False)) for p in permutations(bids))


def best_for_packages(bids):
    return max(
        sum(bid for _, bid in picks)
        for picks in product(*([((), 0), *own.items()] for own in bids))
        if len(items := [item for package, _ in picks for item in package]) == len(set(items))
    )


def slot_profit(value, sale, bidder, clicks):
    slot = sale.won[bidder]
    return (0 if slot is None else value * clicks[slot]) - sale.paid[bidder]


@pytest.mark.parametrize(
    ("rule", "paid"), [("uniform", (12, 6, 0)), ("pay-as-bid", (18, 9, 0)), ("vickrey", (9, 6, 0))]
)
def test_three_units_under_each_rule(rule, paid):
    for first in ([10, 8, 1], [1, 10, 8], np.array([10, 8, 1]), pd.Series([10, 8, 1])):
        sale = sell_units([first, [9, 3], [6]], units=3, rule=rule)
        assert (sale.won, sale.paid, sale.revenue) == ((2, 1, 0), paid, sum(paid))


def test_a_reserve_keeps_units_back_and_stands_in_for_a_losing_bid():
    for rule in ("uniform", "vickrey"):
        sale = sell_units([[10, 5], [4]], units=3, rule=rule, reserve=5)
        assert (sale.won, sale.paid) == ((2, 0), (10, 0))


def test_your_own_losing_bid_sets_a_uniform_price_but_never_a_vickrey_one():
    assert sell_units([[10, 5], [6], [1]], units=2, rule="uniform").paid == (5, 5, 0)
    assert sell_units([[10, 5], [6], [1]], units=2, rule="vickrey").paid == (1, 5, 0)


@thorough
@given(DEMANDS, UNITS, st.sampled_from([0, 0, 3]), SEED)
def test_units_match_brute_force(bids, units, reserve, seed):
    uniform, as_bid, vickrey = (
        sell_units(bids, units=units, rule=rule, reserve=reserve, seed=seed)
        for rule in ("uniform", "pay-as-bid", "vickrey")
    )
    assert uniform.won == as_bid.won == vickrey.won
    worths, best = (
        list(map(worth_of_units, bids, vickrey.won)),
        best_for_units(bids, units, reserve),
    )
    assert sum(vickrey.won) <= units
    assert sum(worths) + reserve * (units - sum(vickrey.won)) == best
    assert list(as_bid.paid) == worths
    everyone = [bid for own in bids for bid in own]
    price = min(p for p in range(reserve, 9) if sum(bid > p for bid in everyone) <= units)
    assert list(uniform.paid) == [price * count for count in uniform.won]
    for i, worth in enumerate(worths):
        assert vickrey.paid[i] == best_for_units(without(bids, i), units, reserve) - (best - worth)


@thorough
@given(DEMANDS, DEMAND, UNITS, st.sampled_from([0, 3]), SEED)
def test_no_lie_gains_under_vickrey(values, lie, units, reserve, seed):
    def profit(own):
        bids = [own, *values[1:]]
        sale = sell_units(bids, units=units, rule="vickrey", reserve=reserve, seed=seed)
        return worth_of_units(values[0], sale.won[0]) - sale.paid[0]

    assert profit(values[0]) >= max(profit(lie), 0)


@pytest.mark.parametrize(
    ("format", "rule"),
    [("first-price", "pay-as-bid"), ("second-price", "uniform"), ("second-price", "vickrey")],
)
@pytest.mark.parametrize(("units", "reserve"), [(1, 0), (2, 0), (2, 0.4), (3, 0.6), (4, 0)])
def test_one_bid_each_settles_as_in_the_room(format, rule, units, reserve):
    bids = np.array([0.5, 0.9, 0.1, 0.7])
    play = play_of(Auction(format, bidders=4, units=units, reserve=reserve))
    outcome = play.settle(bids, play.rivals([0] * 4, bids, np.arange(4.0)))
    sale = sell_units(bids[:, None], units=units, rule=rule, reserve=reserve)
    assert (list(sale.won), list(sale.paid)) == (outcome.won.tolist(), outcome.paid.tolist())


def test_the_slots_of_edelman_ostrovsky_and_schwarz():
    gsp, vcg = (sell_slots([2, 10, 4], clicks=[200, 100], rule=rule) for rule in ("gsp", "vcg"))
    assert gsp.won == vcg.won == (None, 0, 1)
    assert (gsp.paid, vcg.paid) == ((0, 800, 200), (0, 600, 200))
    assert envy_free_bids([2, 10, 4], clicks=[200, 100]) == (2, 10, 3)


def test_a_lie_gains_under_the_generalised_second_price():
    clicks = [200, 199]
    honest, lying = (sell_slots([bid, 4, 2], clicks=clicks) for bid in (10, 3))
    assert slot_profit(10, honest, 0, clicks) == (10 - 4) * 200
    assert slot_profit(10, lying, 0, clicks) == (10 - 2) * 199


@thorough
@given(PER_CLICK, CLICKS, SEED)
def test_slots_match_brute_force(bids, clicks, seed):
    gsp, vcg = (sell_slots(bids, clicks=clicks, rule=rule, seed=seed) for rule in ("gsp", "vcg"))
    assert gsp.won == vcg.won
    taken = sorted(slot for slot in vcg.won if slot is not None)
    assert taken == list(range(min(len(bids), len(clicks))))
    got = [0 if slot is None else clicks[slot] for slot in vcg.won]
    best, ranked = best_for_slots(bids, clicks), [*sorted(bids, reverse=True), 0]
    assert np.dot(got, bids) == best
    for i, slot in enumerate(vcg.won):
        assert vcg.paid[i] == best_for_slots(without(bids, i), clicks) - (best - got[i] * bids[i])
        assert gsp.paid[i] == (0 if slot is None else got[i] * ranked[slot + 1])


@thorough
@given(PER_CLICK, AMOUNT, CLICKS, SEED)
def test_no_lie_gains_a_slot_bidder_under_vcg(values, lie, clicks, seed):
    def profit(bid):
        sale = sell_slots([bid, *values[1:]], clicks=clicks, rule="vcg", seed=seed)
        return slot_profit(values[0], sale, 0, clicks)

    assert profit(values[0]) >= max(profit(lie), 0)


@thorough
@given(PER_CLICK, CLICKS)
def test_envy_free_bids_raise_what_vcg_does(values, clicks):
    revenue = sell_slots(envy_free_bids(values, clicks=clicks), clicks=clicks).revenue
    assert revenue == approx(sell_slots(values, clicks=clicks, rule="vcg").revenue)


@given(
    st.lists(st.integers(1, 9), min_size=1, max_size=5, unique=True),
    st.sets(st.integers(1, 9), min_size=1, max_size=4).map(lambda c: sorted(c, reverse=True)),
)
def test_at_envy_free_bids_nobody_would_swap_or_bid_otherwise(values, clicks):
    bids = list(envy_free_bids(values, clicks=clicks))
    sale, vcg = sell_slots(bids, clicks=clicks), sell_slots(values, clicks=clicks, rule="vcg")
    assert (sale.won, sale.paid) == (vcg.won, approx(vcg.paid))
    for i, value in enumerate(values):
        swaps = [slot_profit(value, sale, other, clicks) for other in range(len(values))]
        for bid in [0, *(rival + 1e-6 for rival in bids)]:
            changed = sell_slots([*bids[:i], bid, *bids[i + 1 :]], clicks=clicks)
            swaps.append(slot_profit(value, changed, i, clicks))
        assert swaps[i] == approx(max(swaps))


def test_vcg_can_earn_nothing_and_less_from_more_bidders():
    pair, a, b = {("A", "B"): 10}, {("A",): 10}, {frozenset("B"): 10}
    assert sell_packages([pair, a]).revenue == 10
    sale = sell_packages([pair, a, b])
    assert (sale.won, sale.paid) == (((), ("A",), ("B",)), (0, 0, 0))


def test_a_bidder_wins_one_package_at_most():
    assert sell_packages([{("A",): 3, ("B",): 4}, {}]).won == (("B",), ())


@thorough
@given(EVERYONES_OFFERS, SEED)
def test_packages_match_brute_force(bids, seed):
    sale, best = sell_packages(bids, seed=seed), best_for_packages(bids)
    assert max(Counter(item for package in sale.won for item in package).values(), default=1) == 1
    worths = [own[package] if package else 0 for own, package in zip(bids, sale.won, strict=True)]
    assert sum(worths) == best
    for i, worth in enumerate(worths):
        assert sale.paid[i] == best_for_packages(without(bids, i)) - (best - worth)


@thorough
@given(EVERYONES_OFFERS, OFFERS, SEED)
def test_no_lie_gains_a_package_bidder(values, lie, seed):
    def profit(own):
        sale = sell_packages([own, *values[1:]], seed=seed)
        held = set(sale.won[0])
        return max([0, *(v for p, v in values[0].items() if set(p) <= held)]) - sale.paid[0]

    assert profit(values[0]) >= max(profit(lie), 0)


def test_twelve_items_are_sold_and_thirteen_refused():
    singles = [{(item,): 2} for item in range(13)]
    assert sell_packages([{tuple(range(12)): 25}, *singles[:12]]).paid == (24, *[0] * 12)
    with pytest.raises(ValueError, match="13 items, and the limit is 12"):
        sell_packages(singles)


@pytest.mark.parametrize(
    "sell",
    [
        lambda seed: sell_units([[5], [5], [5]], units=1, seed=seed),
        lambda seed: sell_slots([5, 5, 5], clicks=[1], seed=seed),
        lambda seed: sell_packages([{("A",): 5}] * 3, seed=seed),
        lambda seed: sell_packages([{("A",): 5, ("B",): 5, ("C",): 5}], seed=seed),
    ],
)
def test_the_seed_breaks_ties_evenly(sell):
    results = [sell(seed).won for seed in range(300)]
    assert results[:20] == [sell(seed).won for seed in range(20)]
    assert list(Counter(results).values()) == approx([100] * 3, abs=25)  # 3 standard deviations


def test_nobody_bids():
    for sale in (sell_units([], units=2), sell_slots([], clicks=[1]), sell_packages([])):
        assert (sale.won, sale.paid, sale.revenue) == ((), (), 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sell_units([10, 9], units=1), r"bids\[0\] must be a list of numbers, not 10"),
        (lambda: sell_units([[1], [2, -1]], units=1), r"bids\[1\]\[1\] must be at least 0"),
        (lambda: sell_units([[np.nan]], units=1), "must be a finite number"),
        (lambda: sell_units({"Ada": [1]}, units=1), "a list of bids for each bidder"),
        (lambda: sell_units([[1]], units=0), "units must be a whole number"),
        (lambda: sell_units([[1]], units=1, rule="dutch"), "'uniform', 'pay-as-bid', 'vickrey'"),
        (lambda: sell_units([[1]], units=1, reserve=-1), "reserve must be at least 0"),
        (lambda: sell_units([[1]], units=1, seed="x"), "seed must be a whole number"),
        (lambda: sell_slots(pd.DataFrame([[5, 6]]), clicks=[1]), "bids must be a list of numbers"),
        (lambda: sell_slots([1], clicks=[100, 200]), "from the best slot down"),
        (lambda: sell_slots([1], clicks=[]), "one or more numbers"),
        (lambda: sell_slots([1], clicks=[1], rule="first"), "'gsp', 'vcg'"),
        (lambda: envy_free_bids(["4"], clicks=[1]), r"values\[0\] must be a number"),
        (lambda: sell_packages({("A",): 1}), "a list with a dict for each bidder"),
        (lambda: sell_packages([[1]]), r"bids\[0\] must be a dict"),
        (lambda: sell_packages([{"AB": 1}]), "a tuple of items"),
        (lambda: sell_packages([{(): 1}]), "a tuple of items"),
        (lambda: sell_packages([{("jade", "jade"): 1}]), "names an item twice"),
        (lambda: sell_packages([{("A",): -1}]), r"bids\[0\]\[\('A',\)\] must be at least 0"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_seed_decides_a_tie_in_cents_as_it_does_in_dollars():
    def sold(a, b, both, seed):
        return sell_packages([{("A", "B"): both}, {("A",): a}, {("B",): b}], seed=seed).won

    in_cents = [sold(0.1, 0.2, 0.3, seed) for seed in range(20)]
    assert in_cents == [sold(1, 2, 3, seed) for seed in range(20)] and len(set(in_cents)) == 2
    assert {sold(0.1, 0.2, 0.3 + 1e-12, seed) for seed in range(20)} == {(("A", "B"), (), ())}
