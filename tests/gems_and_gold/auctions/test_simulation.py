"""Simulations agree with the formulas, repeat exactly, and use bounded memory."""

import math
import tracemalloc

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from gems_and_gold.auctions import FORMATS, Auction


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "options",
    [
        {"bidders": 5},
        {"bidders": 1, "reserve": 0.5},
        {"bidders": 3, "reserve": 0.5},
        {"bidders": 500, "distribution": stats.lognorm(0.5, scale=1e-6)},
        {"bidders": 4, "distribution": stats.norm(1, 2), "reserve": 2},
        {"bidders": 2, "distribution": stats.uniform(1e9, 1)},
        {"bidders": 3, "distribution": stats.pareto(3), "reserve": 0.5},
        {
            "bidders": 2,
            "distribution": stats.rv_histogram(([1, 0, 1], [0, 1, 9, 10]), density=False),
        },
    ],
)
def test_simulation_agrees_with_the_formulas(format, options):
    auction = Auction(format, **options)
    result = auction.simulate(100_000, seed=1)
    assert result.revenue == approx(auction.expected_revenue(), abs=4 * result.revenue_se)
    surplus, efficiency = auction.bidder_surplus(), auction.efficiency()
    assert result.bidder_surplus == approx(surplus, abs=4 * result.bidder_surplus_se)
    assert result.efficiency == approx(efficiency, abs=4 * result.efficiency_se)
    assert result.counts.sum() == result.auctions == 100_000


@pytest.mark.parametrize(("format", "sd"), [("first-price", 0.11269), ("second-price", 0.17817)])
def test_same_mean_but_different_spreads(format, sd):
    result = Auction(format, bidders=5).simulate(1e6)
    assert result.revenue_sd == approx(sd, abs=4e-4)
    assert result.revenue_se == approx(sd / 1000, rel=0.005)


def test_it_matches_drawing_every_bidder_and_sorting():
    values = np.sort(stats.chi2(2).rvs((50_000, 5), random_state=0))
    auction = Auction("second-price", bidders=5, distribution=stats.chi2(2), reserve=2)
    prices = np.where(values[:, -1] >= 2, values[:, -2].clip(2), 0)
    result = auction.simulate(50_000, bins=8, span=(-0.5, 7.5))
    counts, _ = np.histogram(prices.clip(max=7.4), result.edges)
    seen = counts > 0
    assert not result.counts[~seen].any()
    assert stats.chi2_contingency([counts[seen], result.counts[seen]]).pvalue > 0.001


def test_the_standard_error_is_the_spread_between_runs():
    auction = Auction("first-price", bidders=3, risk_aversion=0.5)
    runs = [auction.simulate(500, seed=seed) for seed in range(200)]
    scores = [(run.revenue - 0.8 * 0.75) / run.revenue_se for run in runs]
    assert np.mean(scores) == approx(0, abs=0.25)
    assert np.std(scores) == approx(1, abs=0.15)


def test_no_standard_error_is_claimed_where_there_is_none():
    heavy = Auction("first-price", bidders=3, distribution=stats.pareto(1.5)).simulate(1000)
    assert heavy.bidder_surplus_se == math.inf
    assert heavy.revenue_se < 0.1
    assert Auction("dutch", bidders=2).simulate(1).revenue_se == math.inf


def test_the_seed_decides_the_result_and_threads_do_not():
    auction = Auction("all-pay", bidders=3)
    one, *others = (auction.simulate(300_001, seed=7, workers=n) for n in (1, 2, 5))
    for other in others:
        assert repr(other) == repr(one)
        assert (other.counts == one.counts).all()
    assert auction.simulate(100, seed=8).revenue != auction.simulate(100, seed=7).revenue
    assert auction.simulate(100, seed=None).revenue != auction.simulate(100, seed=None).revenue


def test_one_seed_draws_the_same_values_in_every_format():
    runs = [Auction(format, bidders=4).simulate(1000, seed=2) for format in FORMATS]
    totals = [run.revenue + run.bidder_surplus for run in runs]
    assert totals == approx([totals[0]] * 5, rel=1e-9)


def test_memory_does_not_grow_with_the_number_of_auctions():
    tracemalloc.start()
    try:
        Auction("second-price", bidders=500).simulate(3_000_000, workers=2)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000 * 8
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "options",
    [
        {"auctions": 0},
        {"auctions": 1.5},
        {"auctions": "many"},
        {"seed": -1},
        {"seed": "x"},
        {"bins": 0},
        {"span": (1, 1)},
        {"span": 3},
        {"workers": 0},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Auction("dutch", bidders=2).simulate(**{"auctions": 10} | options)


@pytest.mark.parametrize("format", FORMATS)
def test_a_reserve_that_nobody_meets_sells_nothing(format):
    run = Auction(format, bidders=3, reserve=2).simulate(100)
    assert (run.revenue, run.bidder_surplus, run.efficiency) == (0, 0, 0)
