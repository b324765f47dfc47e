import hashlib

import pytest
from scipy import stats

from gems_and_gold.auctions import deal_values


def test_the_deal_is_the_documented_hash_so_old_handouts_stay_valid():
    share = int(hashlib.sha256(b"7:s123").hexdigest(), 16) / 2**256
    assert deal_values(["s123"], seed=7)[0] == round(100 * share, 2)


def test_a_value_depends_on_the_id_and_the_seed_alone():
    ada, ben = deal_values(["ada", "0042"], seed=1)
    assert list(deal_values([42, "cy", " ADA ", 42.0], seed=1)[[0, 2, 3]]) == [ben, ada, ben]
    assert deal_values(["ada"], seed=2)[0] != ada


def test_values_follow_the_distribution():
    wanted = stats.lognorm(0.5, scale=100)
    assert stats.kstest(deal_values(range(3000), seed=0, distribution=wanted), wanted.cdf)[1] > 0.01


def test_scipys_newer_distributions_work_too():
    newer = deal_values(["ada"], seed=1, distribution=stats.Uniform(a=0, b=100))
    assert newer == deal_values(["ada"], seed=1)


@pytest.mark.parametrize("students", ["ada", [""], [float("nan")], [None]])
def test_missing_ids_are_refused(students):
    with pytest.raises(ValueError, match="id"):
        deal_values(students, seed=1)
