from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolliergame import Rules, best_necklace
from kolliergame.necklace import why_left_over


@pytest.mark.parametrize(
    ("gems", "laid_out", "value", "worth"),
    [
        ({"diamond": 1, "opal": 2}, "opal diamond opal", 36_000, 36_000),
        ({"ruby": 1, "emerald": 2, "jade": 3}, "jade emerald ruby emerald jade", 75_000, 77_000),
        ({"sapphire": 2, "garnet": 4}, "garnet garnet sapphire garnet garnet", 38_000, 45_000),
        ({"sapphire": 3}, "", 0, 21_000),
        ({}, "", 0, 0),
    ],
)
def test_worked_examples(gems, laid_out, value, worth):
    necklace = best_necklace(gems)
    assert (" ".join(necklace.gems), necklace.value, necklace.worth) == (laid_out, value, worth)


def test_a_centre_may_equal_its_sides_when_it_is_not_strict():
    assert best_necklace(["sapphire"] * 3, rules=Rules(strict_centre=False)).value == 21_000


def brute_force(values, hand, strict):
    """Try every centre with every choice of pairs."""
    best = 0
    for centre, pairs in product(range(len(hand)), product(*(range(n // 2 + 1) for n in hand))):
        used = [2 * n + (kind == centre) for kind, n in enumerate(pairs)]
        sides = [value for value, n in zip(values, pairs, strict=True) if n]
        if sides and used[centre] <= hand[centre] and max(sides) + strict <= values[centre]:
            total = sum(n * value for n, value in zip(used, values, strict=True))
            best = max(best, total * sum(n > 0 for n in used))
    return best


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(1, 5), st.integers(0, 5)), min_size=1, max_size=5), st.booleans()
)
def test_the_best_necklace_matches_brute_force(kinds, strict):
    values, hand = [value * 1000 for value, _ in kinds], [count for _, count in kinds]
    gems = [(name, value, 5) for name, value in zip("abcde", values, strict=False)]
    rules = Rules(gems=gems, set_aside=[], strict_centre=strict)
    held = Counter(dict(zip("abcde", hand, strict=False)))
    necklace = best_necklace(held, rules=rules)
    assert necklace.value == brute_force(values, hand, strict)
    assert necklace.gems == necklace.gems[::-1]
    assert Counter(necklace.gems + necklace.left_over) == held


@pytest.mark.parametrize(
    ("gems", "name", "reason"),
    [
        ("opal opal ruby jade", "jade", "no partner"),
        ("opal opal ruby ruby ruby", "ruby", "as dear as the centre"),
        ("ruby ruby jade", "ruby", "needs a dearer centre"),
        ("ruby jade", "ruby", "no pair"),
    ],
)
def test_why_a_gem_is_left_over(gems, name, reason):
    assert reason in why_left_over(name, best_necklace(gems.split()), Rules())


@pytest.mark.parametrize(
    ("gems", "cause"),
    [(["rubby"], "Did you mean ruby"), ("ruby", "list of names"), ({"ruby": -1}, "count of ruby")],
)
def test_bad_gems(gems, cause):
    with pytest.raises(ValueError, match=cause):
        best_necklace(gems)
