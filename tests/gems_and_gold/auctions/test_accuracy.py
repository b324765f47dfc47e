"""Closed forms, where naive numerics fail: crowds, scales, shifts, tails and underflow."""

import math

import numpy as np
import pytest
from scipy import special, stats

from gems_and_gold.auctions import FORMATS, Auction

crowds = pytest.mark.parametrize("n", [2, 3, 20, 500])
scales = pytest.mark.parametrize("scale", [1e-6, 1, 1e9])


def close(expected, rel=1e-8):
    return pytest.approx(expected, rel=rel, abs=0)


def first_price(n, distribution, **options):
    return Auction("first-price", bidders=n, distribution=distribution, **options)


@crowds
@scales
@pytest.mark.parametrize("shift", [0, 3, 1e5])
@pytest.mark.parametrize("risk_aversion", [0, 0.5, 0.999])
def test_uniform(n, scale, shift, risk_aversion):
    low, rivals = shift * scale, (n - 1) / (1 - risk_aversion)
    auction = first_price(n, stats.uniform(low, scale), risk_aversion=risk_aversion)
    above, share = scale * np.array([0.01, 0.2, 0.9, 1]), rivals / (rivals + 1)
    assert auction.bid(low + above) - low == close(share * above)
    assert auction.expected_revenue() - low == close(share * scale * n / (n + 1))
    assert auction.bidder_surplus() == close((1 - share) * scale * n / (n + 1), 1e-7)


@crowds
@pytest.mark.parametrize("power", [0.1, 2, 200])
def test_bids_where_the_chance_of_winning_underflows(n, power):
    values = np.array([1e-12, 1e-3, 0.025, 0.5, 1])
    share = power * (n - 1) / (power * (n - 1) + 1)
    for distribution in (stats.powerlaw(power), stats.beta(power, 1)):
        assert first_price(n, distribution).bid(values) == close(share * values)


@crowds
@scales
def test_exponential(n, scale):
    auction = first_price(n, stats.expon(scale=scale))
    harmonic = sum(1 / k for k in range(1, n + 1))
    assert auction.expected_revenue() == close(scale * (harmonic - 1))
    assert auction.bidder_surplus() == close(scale)
    assert auction.bid(1e6 * scale) == close(scale * (harmonic - 1 / n))


@crowds
@scales
@pytest.mark.parametrize("tail", [1.01, 1.5, 2, 8])
def test_pareto(n, scale, tail):
    def ranked(k, among):
        """The mean of the k-th highest value."""
        logs = special.gammaln([among + 1, k - 1 / tail, among + 1 - 1 / tail, k])
        return scale * math.exp(logs @ [1, 1, -1, -1])

    auction = first_price(n, stats.pareto(tail, scale=scale))
    assert auction.expected_revenue() == close(ranked(2, n))
    assert auction.bidder_surplus() == close(ranked(1, n) - ranked(2, n), 1e-7)
    if tail >= 1.5:
        assert auction.bid(1e30 * scale) == close(ranked(1, n - 1))


@scales
@pytest.mark.parametrize("sigma", [0.01, 1, 3, 5])
def test_two_lognormal_bidders(scale, sigma):
    auction = first_price(2, stats.lognorm(sigma, scale=scale))
    mean, normal = scale * math.exp(sigma**2 / 2), stats.norm.cdf
    assert auction.expected_revenue() == close(2 * mean * normal(-sigma / math.sqrt(2)))
    assert auction.bidder_surplus() == close(2 * mean * (2 * normal(sigma / math.sqrt(2)) - 1))
    z = np.array([-30, -3, 0, 2, 7])
    assert auction.bid(scale * np.exp(sigma * z)) == close(mean * normal(z - sigma) / normal(z))


@pytest.mark.parametrize("mean", [100, 1e9])
@pytest.mark.parametrize("new_style", [False, True])
def test_two_normal_bidders_far_from_zero(mean, new_style):
    auction = first_price(2, stats.Normal(mu=mean, sigma=1) if new_style else stats.norm(mean))
    z = np.array([-50, -3, 0, 4])
    shortfall = np.exp(stats.norm.logpdf(z) - stats.norm.logcdf(z))
    assert mean - auction.bid(mean + z) == pytest.approx(shortfall, abs=1e-13 * mean + 1e-9)
    assert mean - auction.expected_revenue() == close(1 / math.sqrt(math.pi), 1e-9 + 1e-12 * mean)
    assert auction.bidder_surplus() == close(2 / math.sqrt(math.pi), 1e-6)


def test_negative_values_stay_out_and_lose_nothing():
    auction = first_price(2, stats.uniform(-1, 2))
    assert math.isnan(auction.bid(-0.1))
    assert auction.expected_revenue() == close(1 / 12)  # both above 0, then the lower of two
    assert auction.efficiency() == auction.simulate(1000).efficiency == 1


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("reserve", "revenue", "surplus"), [(0, 0, 15), (4, 4, 11), (15, 7.5, 1.25)]
)
def test_a_lone_bidder_pays_the_reserve(format, reserve, revenue, surplus):
    auction = Auction(format, bidders=1, distribution=stats.uniform(10, 10), reserve=reserve)
    assert auction.expected_revenue() == close(revenue)
    assert auction.bidder_surplus() == close(surplus)
    assert auction.bid(18) == (18 if format in ("english", "second-price") else reserve)


@pytest.mark.parametrize("format", FORMATS)
def test_reserves_outside_the_support(format):
    def auction(reserve):
        return Auction(format, bidders=3, distribution=stats.uniform(10, 10), reserve=reserve)

    assert auction(5).expected_revenue() == auction(10).expected_revenue() == close(15)
    for unmet in map(auction, (20, 25, 1e300)):
        assert unmet.expected_revenue() == unmet.bidder_surplus() == unmet.efficiency() == 0
        assert np.isnan(unmet.bid([10, 19.9])).all()
        assert unmet.simulate(100).revenue == 0


@pytest.mark.parametrize("reserve", [30, 300])
def test_a_reserve_far_into_the_tail(reserve):
    auction = first_price(3, stats.expon(), reserve=reserve)
    assert auction.expected_revenue() == close(3 * reserve * math.exp(-reserve))
    assert auction.bidder_surplus() == close(3 * math.exp(-reserve))
    assert auction.efficiency() == close(3 * math.exp(-reserve))


def test_values_outside_the_support_get_their_best_reply():
    assert first_price(2, stats.uniform(10, 10)).bid([5, 10, 20, 99]) == close([5, 10, 15, 15])


def test_a_gap_in_the_support():
    auction = first_price(2, stats.rv_histogram(([1, 0, 1], [0, 1, 9, 10]), density=False))
    assert auction.bid([1, 5, 9, 10]) == close([0.5, 0.5, 0.5, 5])
    assert auction.expected_revenue() == close((1 / 3 + 0.5 + 0.5 + 28 / 3) / 4)


def test_a_users_own_distribution():
    class Squared(stats.rv_continuous):
        def _cdf(self, v):
            return v**2

    class HeavyTailed(stats.rv_continuous):
        def _cdf(self, v, tail):
            return 1 - v**-tail

        def _pdf(self, v, tail):
            return tail * v ** (-tail - 1)

    auction = first_price(2, Squared(a=0, b=1))
    assert auction.bid(0.9) == close(0.6)
    assert auction.simulate(100_000).revenue == close(8 / 15, 0.005)
    assert first_price(2, HeavyTailed(a=1)(1.5)).expected_revenue() == close(1.5)
    assert first_price(2, HeavyTailed(a=1)(1.5)).bidder_surplus() == close(3, 1e-6)
    with pytest.raises(ValueError, match="infinite mean"):
        first_price(2, HeavyTailed(a=1)(0.9))


@pytest.mark.slow
def test_a_users_own_distribution_with_no_top_and_no_density():
    class Exponential(stats.rv_continuous):
        def _cdf(self, v):
            return 1 - np.exp(-v)

    auction = first_price(2, Exponential(a=0))
    assert auction.expected_revenue() == close(0.5)
    assert auction.bidder_surplus() == close(1, 1e-6)
    assert auction.simulate(100_000).revenue == close(0.5, 0.01)


def test_an_infinite_mean_is_found_without_a_density():
    class HeavyTailed(stats.rv_continuous):
        def _cdf(self, v):
            return 1 - 1 / v

    with pytest.raises(ValueError, match=r"infinite mean|did not converge"):
        first_price(2, HeavyTailed(a=1))


@pytest.mark.parametrize("distribution", [stats.lognorm(1), stats.triang(0.3), stats.pareto(2)])
@pytest.mark.parametrize("format", ["first-price", "all-pay"])
def test_a_long_array_gets_the_same_bids_as_a_short_one(distribution, format):
    auction = Auction(format, bidders=4, distribution=distribution, reserve=distribution.ppf(0.1))
    values = distribution.rvs(50_000, random_state=1)
    np.testing.assert_allclose(auction.bid(values)[:500], auction.bid(values[:500]), rtol=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("reserve", [0, 0.3])
def test_a_great_many_values_get_the_closed_form_bids(reserve):
    values = np.linspace(max(reserve, 1e-9), 1, 30_000)
    first = 3 / 4 * values + reserve**4 / (4 * values**3)
    for format, bids in (("first-price", first), ("all-pay", first * values**3)):
        assert Auction(format, bidders=4, reserve=reserve).bid(values) == pytest.approx(
            bids, rel=1e-7, abs=0
        )
