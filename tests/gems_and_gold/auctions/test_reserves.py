"""The optimal reserve, from r - (1 - F) / f = the seller's value."""

import math

import numpy as np
import pytest
from scipy import optimize, stats

from gems_and_gold.auctions import Auction, optimal_reserve


@pytest.mark.parametrize("scale", [1e-6, 1, 1e9])
@pytest.mark.parametrize(
    ("family", "shapes", "shift", "seller_value", "reserve"),
    [
        (stats.uniform, (), 0, 0, 0.5),
        (stats.uniform, (), 0, 0.4, 0.7),
        (stats.uniform, (), 0, 0.9999, 0.99995),
        (stats.uniform, (), 0, 3, 3),  # the seller keeps it
        (stats.uniform, (), 2, 0, 2),  # the edge of the support
        (stats.uniform, (), 1, 0, 1),
        (stats.uniform, (), 2, 1.5, 2.25),
        (stats.uniform, (), -0.5, 0, 0.25),
        (stats.uniform, (), -2, 0, 0),
        (stats.expon, (), 0, 0, 1),
        (stats.expon, (), 0, 100, 101),
        (stats.pareto, (1.5,), 0, 0, 1),
        (stats.pareto, (1.01,), 0, 2, 202),
        (stats.powerlaw, (2,), 0, 0, 3**-0.5),
        (stats.powerlaw, (0.5,), 0, 0, 4 / 9),
        (stats.weibull_min, (0.25,), 0, 0, 256),
    ],
)
def test_closed_forms(scale, family, shapes, shift, seller_value, reserve):
    distribution = family(*shapes, loc=shift * scale, scale=scale)
    found = optimal_reserve(distribution, seller_value=seller_value * scale)
    assert found == pytest.approx(reserve * scale, rel=1e-9, abs=0)


@pytest.mark.parametrize("sigma", [0.01, 1, 5])
def test_lognormal(sigma):
    z = optimize.brentq(lambda z: stats.norm.pdf(z) / stats.norm.sf(z) - sigma, -9, 9)
    assert optimal_reserve(stats.lognorm(sigma)) == pytest.approx(math.exp(sigma * z))


def test_with_two_humps_it_depends_on_the_number_of_bidders():
    humps = stats.rv_histogram(([4, 0, 1], [3, 4, 10, 11]), density=False)
    with pytest.raises(ValueError, match="bidders="):
        optimal_reserve(humps)
    assert optimal_reserve(humps, bidders=1) == pytest.approx(3)  # 3 for sure, against 10 / 5
    best = optimal_reserve(humps, bidders=6)
    assert best == pytest.approx(10)
    revenues = [
        Auction("english", bidders=6, distribution=humps, reserve=reserve).expected_revenue()
        for reserve in [best, *np.linspace(0, 11, 45)]
    ]
    assert revenues[0] == pytest.approx(max(revenues))


@pytest.mark.parametrize(
    ("distribution", "options", "cause"),
    [
        (stats.pareto(0.9), {}, "infinite mean"),
        (stats.uniform(), {"seller_value": math.nan}, "seller_value"),
        (stats.uniform(), {"seller_value": -1}, "seller_value"),
        (stats.norm(), {"seller_value": 100}, "too far into the tail"),
        (stats.uniform(), {"bidders": 0}, "bidders"),
    ],
)
def test_refusals(distribution, options, cause):
    with pytest.raises(ValueError, match=cause):
        optimal_reserve(distribution, **options)
