"""A right of first refusal, and a commission."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from gems_and_gold.auctions import CommissionAuction, FirstRefusalAuction


def test_one_outsider_against_the_holder():
    auction = FirstRefusalAuction(bidders=1)
    assert auction.bid([0, 0.3, 1]) == approx([0, 0.15, 0.5], abs=1e-7)
    assert auction.expected_revenue() == approx(1 / 4)
    assert auction.efficiency() == approx(3 / 4)
    assert auction.bidder_surplus() == approx(1 / 12)
    assert auction.auctioneer_gain() == approx(7 / 24)
    assert auction.auctioneer_gain(0.25) == approx(1 / 16, abs=1e-6)


@pytest.mark.parametrize("n", [1, 2, 5, 500])
@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1e9, 0), (1, 100)])
@pytest.mark.parametrize("power", [1, 3])
def test_outsiders_bid_as_if_the_holder_were_a_rival(n, scale, shift, power):
    auction = FirstRefusalAuction(bidders=n, distribution=stats.powerlaw(power, shift, scale))
    share, values = power * n / (power * n + 1), np.array([0.1, 0.5, 1])
    assert (auction.bid(shift + scale * values) - shift) / scale == approx(share * values, rel=5e-5)
    assert (auction.expected_revenue() - shift) / scale == approx(share**2, rel=5e-5)


def test_above_a_point_the_commission_is_never_refused():
    # Bids are 3v/4 until 1.5 b reaches 1, at v = 8/9. After that (v - b) v**2 grows by v**2.
    profit = (8 / 9) ** 3 / 4 + (1 - (8 / 9) ** 3) / 3
    auction = FirstRefusalAuction(bidders=3, commission=0.5)
    assert auction.bid([0.4, 8 / 9, 1]) == approx([0.3, 2 / 3, 1 - profit], rel=5e-5)


@pytest.mark.parametrize(
    "distribution", [stats.uniform(1, 1), stats.expon(), stats.lognorm(0.5), stats.pareto(3)]
)
@pytest.mark.parametrize(("bidders", "commission"), [(1, 0), (1, 0.5), (2, 0.5), (5, 1), (50, 0)])
def test_each_bid_is_a_best_response_and_simulation_agrees(distribution, bidders, commission):
    auction = FirstRefusalAuction(bidders=bidders, commission=commission, distribution=distribution)
    for value in distribution.ppf([0.5, 0.9, 0.999]):
        earned = auction.expected_gain(value, auction.bid(value))
        assert 0 < auction.expected_gain(value, np.linspace(0, value, 3000)).max() < earned * 1.0001
    result = auction.simulate(50_000, seed=1)
    assert result.revenue == approx(auction.expected_revenue(), abs=4 * result.revenue_se + 1e-6)
    surplus = auction.bidder_surplus()
    assert result.bidder_surplus == approx(surplus, abs=4 * result.bidder_surplus_se)
    assert result.efficiency == approx(auction.efficiency(), abs=4 * result.efficiency_se)


@pytest.mark.parametrize("n", [1, 2, 5, 500])
@pytest.mark.parametrize("commission", [0, 0.5, 1])
@pytest.mark.parametrize("value", [0, 0.4, 1, 9])
@pytest.mark.parametrize("scale", [1e-6, 1e9])
def test_the_auctioneers_best_reserve(n, commission, value, scale):
    auction = CommissionAuction(
        bidders=n, commission=commission, distribution=stats.uniform(0, scale)
    )
    r = min(n * (value + commission) / (1 + n + 2 * commission * n), 1)
    revenue = (n - 1) / (n + 1) + r**n - 2 * n / (n + 1) * r ** (n + 1)
    assert auction.best_reserve(value * scale) / scale == approx(r)
    gain = commission * revenue + (value - r) * r**n
    assert auction.auctioneer_gain(value * scale) / scale == approx(gain)


def test_the_auctioneer_pays_for_a_reserve_that_nobody_meets():
    auction = CommissionAuction(bidders=2, commission=0.5)
    gains = auction.auctioneer_gain(0.25, reserve=[0, 0.5, 1, 3])
    assert gains == approx([1 / 6, 5 / 24 - 1 / 16, -0.75, -2.75])


@pytest.mark.parametrize("distribution", [stats.uniform(5, 1), stats.lognorm(1), stats.norm(3)])
@pytest.mark.parametrize("bidders", [1, 3])
@pytest.mark.parametrize("value", [0, 4, 30])
def test_no_reserve_beats_the_best(distribution, bidders, value):
    auction = CommissionAuction(bidders=bidders, commission=0.5, distribution=distribution)
    others = auction.auctioneer_gain(value, reserve=np.linspace(0, 40, 801))
    assert auction.auctioneer_gain(value) >= others.max() - 1e-9


@pytest.mark.parametrize("model", [CommissionAuction, FirstRefusalAuction])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"commission": 50}, "0.5 for 50 %"),
        ({"commission": None}, "commission must be a number"),
        ({"bidders": 0}, "bidders"),
        ({"distribution": stats.pareto(1)}, "infinite mean"),
    ],
)
def test_refusals(model, options, cause):
    with pytest.raises(ValueError, match=cause):
        model(**{"bidders": 2, "commission": 0.5} | options)


def test_what_first_refusal_cannot_solve():
    humps = stats.rv_histogram(([5, 0, 1, 5], [0, 1, 2, 3, 4]), density=False)
    with pytest.raises(ValueError, match="did not converge"):
        FirstRefusalAuction(bidders=2, distribution=humps)
    with pytest.raises(ValueError, match="at least 0"):
        FirstRefusalAuction(bidders=2, distribution=stats.norm(5))
    with pytest.raises(ValueError, match="solved from 0 to 1"):
        FirstRefusalAuction(bidders=2).bid(1.5)
