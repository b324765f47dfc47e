"""Two unlike bidders, against the closed form for uniform values and the best-response check."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from gems_and_gold.auctions import Auction, asymmetric_first_price


def test_uniform_against_twice_as_wide():
    found = asymmetric_first_price([stats.uniform(0, 1), stats.uniform(0, 2)])
    assert found.max_bid == approx(2 / 3, abs=1e-7)
    assert [found.bid(0, 0.5), found.bid(1, 0.5)] == approx([0.262966, 0.239266], abs=1e-6)
    assert found.expected_revenue() == approx(0.459005, abs=1e-6)
    assert found.second_price_revenue() == approx(5 / 12)
    assert found.win_chance(0) + found.win_chance(1) == approx(1)
    assert found.bid(0, [-1, 0, 1, 5]) == approx([-1, 0, 2 / 3, 2 / 3])


def test_v_against_v_squared():
    assert asymmetric_first_price([stats.uniform(), stats.powerlaw(2)]).max_bid == approx(37 / 64)


@pytest.mark.parametrize(
    ("ratio", "scale", "shift"), [(1.01, 1, 0), (0.2, 1e-6, 0), (3, 1e9, 2), (100, 1, 1000)]
)
def test_any_two_uniform_bidders(ratio, scale, shift):
    tops, low = [1, ratio], shift * scale
    found = asymmetric_first_price([stats.uniform(low, top * scale) for top in tops])
    for bidder in (0, 1):
        values = tops[bidder] * np.array([1e-4, 0.01, 0.3, 0.9, 0.999, 1])
        k = 1 / tops[bidder] ** 2 - 1 / tops[1 - bidder] ** 2
        expected = values / (1 + np.sqrt(1 - k * values**2))
        assert (found.bid(bidder, low + scale * values) - low) / scale == approx(expected, rel=1e-5)


@pytest.mark.parametrize("scale", [1e-6, 1e9])
@pytest.mark.parametrize(
    ("weak", "strong"),
    [((0, 1), (0.5, 1.5)), ((0, 1), (1.5, 2)), ((0, 3), (1, 2)), ((5, 6), (5.001, 7))],
)
def test_uniform_bidders_with_different_lowest_values(weak, strong, scale):
    """The sum of the two first-order conditions integrates exactly, and gives the top bid."""
    pair = [stats.uniform(low * scale, (high - low) * scale) for low, high in (weak, strong)]
    lowest = (weak[0] + strong[0]) / 2
    top = (weak[1] * strong[1] - lowest**2) / (weak[1] + strong[1] - 2 * lowest)
    for order in (1, -1):
        found, first = asymmetric_first_price(pair[::order]), int(order < 0)
        assert found.max_bid / scale == approx(top)
        assert found.bid(1 - first, strong[0] * scale) / scale == approx(lowest)
        assert found.bid(first, 0.99 * lowest * scale) / scale == approx(0.99 * lowest)
        assert found.win_chance(0) + found.win_chance(1) == approx(1)


@pytest.mark.parametrize("distribution", [stats.expon(), stats.lognorm(0.5), stats.beta(2, 3)])
def test_like_bidders_give_the_symmetric_equilibrium(distribution):
    found = asymmetric_first_price((distribution, distribution))
    symmetric = Auction("first-price", bidders=2, distribution=distribution)
    values = distribution.ppf([1e-100, 1e-30, 1e-9, 0.01, 0.5, 0.99, 1 - 1e-12])
    assert found.bid(1, values) == approx(symmetric.bid(values), rel=1e-5, abs=0)
    assert found.expected_revenue() == approx(symmetric.expected_revenue())
    assert found.efficiency() == approx(1)


@pytest.mark.parametrize(
    "pair",
    [
        (stats.uniform(), stats.uniform(0, 2)),
        (stats.uniform(), stats.powerlaw(20)),
        (stats.uniform(), stats.lognorm(0.5)),
        (stats.lognorm(0.25), stats.lognorm(1)),
        (stats.pareto(3), stats.pareto(5)),
        (stats.triang(0.3), stats.uniform()),
        (stats.uniform(), stats.uniform(0.5, 1)),
        (stats.expon(1), stats.expon()),
        (stats.lognorm(0.5), stats.uniform(1, 1)),
    ],
)
def test_each_bid_is_a_best_response_and_simulation_agrees(pair):
    found = asymmetric_first_price(pair)
    bids = np.linspace(0, 1.1 * found.max_bid, 5001)
    for bidder in (0, 1):
        for value in pair[bidder].ppf([0.02, 0.3, 0.7, 0.99]):
            earned = found.expected_gain(bidder, value, found.bid(bidder, value))
            assert 0 <= found.expected_gain(bidder, value, bids).max() <= earned * 1.00001 + 1e-10
    result = found.simulate(100_000, seed=1)
    assert result.revenue == approx(found.expected_revenue(), abs=4 * result.revenue_se)
    assert result.efficiency == approx(found.efficiency(), abs=4 * result.efficiency_se)


GAP = stats.rv_histogram(([1, 0, 1], [0, 1, 9, 10]), density=False)


@pytest.mark.parametrize(
    ("distributions", "cause"),
    [
        ([stats.uniform()], "exactly two"),
        ([stats.uniform()] * 3, "exactly two"),
        (stats.uniform(), "exactly two"),
        ([stats.uniform(), stats.uniform(3, 1)], "no contest"),
        ([stats.norm(), stats.norm(1)], "at least 0"),
        ([stats.pareto(1.1), stats.pareto(1.2)], "did not converge"),
        ([GAP, stats.uniform(0, 10)], "did not converge"),
    ],
)
def test_what_cannot_be_solved_is_refused(distributions, cause):
    with pytest.raises(ValueError, match=cause):
        asymmetric_first_price(distributions)


@pytest.mark.slow
def test_a_histogram_with_empty_bins_is_given_up_after_little_work(monkeypatch):
    sample = np.random.default_rng(0).normal(50, 10, 10_000)
    histogram, calls = stats.rv_histogram(np.histogram(sample, 100), density=False), []
    quantile = histogram.ppf
    monkeypatch.setattr(histogram, "ppf", lambda p: calls.append(1) or quantile(p))
    with pytest.raises(ValueError, match="empty bins, use fewer"):
        asymmetric_first_price([histogram, stats.uniform(0, 100)])
    assert 0 < len(calls) < 2000


@pytest.mark.slow
def test_a_histogram_of_a_hundred_full_bins_is_solved():
    heights = np.random.default_rng(0).integers(50, 150, 100)
    histogram = stats.rv_histogram((heights, np.linspace(0, 1, 101)), density=False)
    found, bids = asymmetric_first_price([histogram, stats.uniform(0, 2)]), np.linspace(0, 1, 2001)
    earned = found.expected_gain(0, 0.6, found.bid(0, 0.6))
    assert earned == approx(found.expected_gain(0, 0.6, bids).max(), rel=1e-4)


def test_there_are_only_two_bidders():
    with pytest.raises(ValueError, match="bidder must be a whole number from 0 to 1"):
        asymmetric_first_price([stats.uniform()] * 2).bid(2, 0.5)
