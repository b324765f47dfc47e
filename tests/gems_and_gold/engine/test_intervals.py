import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gems_and_gold import win_rates


def frame(wins):
    """One bot's results, from its wins by deal and rotation."""
    wins = np.asarray(wins, float)
    deals = np.repeat(np.arange(len(wins)), wins.shape[1])
    return pd.DataFrame({"bot": "a", "deal": deals, "win": wins.ravel(), "score": 10 * deals})


def interval(wins, **options):
    return tuple(win_rates(frame(wins), **options).loc["a", ["low", "high"]])


def test_the_columns():
    table = win_rates(frame([[1, 0], [0.5, 0], [0, 0]]))
    assert list(table) == ["games", "win_rate", "low", "high", "mean_score"]
    assert table.loc["a", ["games", "win_rate", "mean_score"]].tolist() == [6, 0.25, 10]


@pytest.mark.parametrize("confidence", [0.8, 0.95])
@pytest.mark.parametrize("won", [0, 3, 250, 1000])
def test_independent_games_give_wilsons_interval(won, confidence):
    wilson = stats.binomtest(won, 1000).proportion_ci(confidence, method="wilson")
    wins = [[1]] * won + [[0]] * (1000 - won)
    assert interval(wins, confidence=confidence) == pytest.approx(tuple(wilson), abs=1e-4)


def test_repeating_a_deal_adds_no_certainty():
    once = np.array([[1]] * 20 + [[0]] * 30)
    assert interval(np.repeat(once, 4, axis=1)) == pytest.approx(interval(once))


def test_luck_that_cancels_within_a_deal_narrows_the_interval():
    low, high = interval([[1, 0, 0, 0]] * 50)
    loose_low, loose_high = interval([[1], [0], [0], [0]] * 50)
    assert loose_low < low < 0.25 < high < loose_high


@pytest.mark.slow
@pytest.mark.parametrize("deals", [10, 60])
def test_intervals_cover_the_truth_when_deals_differ(deals):
    """A deal's chance is Beta(0.3, 0.7), so the true rate is 0.3 and its games are much alike."""
    rng = np.random.default_rng(0)
    chances = rng.beta(0.3, 0.7, (500 * deals, 1))
    runs = frame(rng.random((500 * deals, 4)) < chances)
    table = win_rates(runs.assign(run=runs["deal"] // deals), by="run")
    assert 0.93 <= ((table["low"] <= 0.3) & (table["high"] >= 0.3)).mean() <= 0.995


@given(st.lists(st.tuples(*[st.sampled_from([0, 1 / 3, 0.5, 1])] * 3), min_size=1, max_size=9))
def test_an_interval_holds_its_rate_and_is_never_a_point(wins):
    row = win_rates(frame(wins)).loc["a"]
    assert 0 <= row["low"] <= row["win_rate"] <= row["high"] <= 1
    assert row["low"] < row["high"]


@pytest.mark.parametrize(
    ("results", "options", "words"),
    [
        ([1, 0], {}, "the DataFrame that tournament"),
        (frame([[1]]).drop(columns="deal"), {}, "lacks deal"),
        (frame([[1]])[:0], {}, "holds no games"),
        (frame([[1]]), {"by": "bots"}, "Did you mean bot"),
        (frame([[1]]), {"confidence": 95}, "between 0 and 1"),
    ],
)
def test_bad_input_is_named(results, options, words):
    with pytest.raises(ValueError, match=words):
        win_rates(results, **options)
