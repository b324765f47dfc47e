import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import goldgame
from goldgame import COLOURS, Rules, State
from goldgame.adjustment import begin_adjustment
from goldgame.odds import forecasts, next_adjustment
from tests.playing import arranged

SHORT_DRAWS = Rules(levels=[(0, 2, 2, 2, 3), (1, 4, 3, 3, 4), (2, 6, 3, 3, 4), (3, 9, 3, 3, 4)])


def played(seed, players=4, rules=None, bot=goldgame.bots.random_bot):
    game, rng = goldgame.new_game(players, seed=seed, rules=rules), random.Random(seed)
    while not game.state.is_over:
        game.play(bot(game.state.view(game.state.to_move), rng))
    return game


def triggered(state, table):
    position = state._draft.copy()
    begin_adjustment(position, table)
    return State(position)


def enumerated(starts):
    """Play every chance move to the end of the draw, from some states with their chances."""
    crash, silver = 0, defaultdict(Fraction)
    prices = {colour: defaultdict(Fraction) for colour in COLOURS}
    crashes = next(iter(starts)).view(None).crashes
    while starts:
        following = defaultdict(Fraction)
        for state, chance in starts.items():
            for move, odds in state.chance_outcomes():
                following[state.play(move)] += chance * odds
            if not state.is_chance:
                crash += chance * (state.view(None).crashes - crashes)
                silver[state.silver_price] += chance
                for colour, price in state.prices.items():
                    prices[colour][price] += chance
        starts = following
    return crash, prices, silver


def numbers(odds):
    return odds.crash, odds.prices, odds.silver


@pytest.fixture
def start():
    return goldgame.new_game(2, seed=1).state


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_draw_of_a_game_matches_full_enumeration(players):
    draws = [s for s in played(players, players, SHORT_DRAWS).states if s.view(None).trigger]
    assert {state.view(None).trigger for state in draws} >= {"sale", "purchase"}
    for state in draws:
        assert numbers(next_adjustment(state)) == enumerated({state: 1})


def test_a_long_draw_under_the_default_rules_matches_full_enumeration():
    states = played(1, bot=goldgame.bots.heuristic_bot).states
    state = next(s for s in states if s.view(None).trigger and s.view(None).to_draw == 8)
    assert 0 < next_adjustment(state).crash < 1
    assert numbers(next_adjustment(state)) == enumerated({state: 1})


@pytest.mark.parametrize("table", ["purchase", "silver", "sale"])
def test_the_refill_and_scarcity_are_counted(start, table):
    state = arranged(
        start, market=(0, 1, 2, 3, 0), sale_adjustments=2, bag=(3, 1, 2, 0, 1), black_in_bag=3
    )
    odds = next_adjustment(state, table=table)
    assert numbers(odds) == enumerated({triggered(state, table): 1})
    assert table in odds.assumes


def test_the_fullest_table_triggers_by_default(start):
    state = arranged(start, market=(2,) * 5, sale_adjustments=2, sale_used=3, purchase_used=2)
    assert next_adjustment(state) == next_adjustment(state, table="sale")
    assert next_adjustment(state).prices != next_adjustment(state, table="purchase").prices


def test_a_worked_example(start):
    """5 of 7 cases are drawn, so 2 stay. Both black ones come out in C(5,2) of C(7,2) ways."""
    odds = next_adjustment(arranged(start, bag=(5, 0, 0, 0, 0), black_in_bag=2))
    assert odds.crash == Fraction(10, 21)
    assert odds.silver == {20: Fraction(1, 21), 21: Fraction(10, 21), 22: Fraction(10, 21)}
    # From row 0, column 3: net 1 is U (10), net 4 is UUR (18), and net 5 is UUU (22).
    assert odds.prices["green"] == {10: Fraction(10, 21), 18: Fraction(10, 21), 22: Fraction(1, 21)}


def test_an_empty_bag_leaves_nothing_to_chance(start):
    odds = next_adjustment(arranged(start, bag=(0,) * 5, market=(1,) * 5, bars_bought=7))
    assert numbers(odds) == (0, {colour: {6: 1} for colour in COLOURS}, {22: 1})


@pytest.mark.parametrize("drawn", [[], ["draw black"], ["draw green", "draw black"]])
def test_a_view_averages_over_every_hand_that_the_rival_could_hold(start, drawn):
    mine, pool = (1, 0, 0, 0, 0), [0, 0, 0, 1, 1, 3, 4]
    deals = Counter()
    for hand in combinations(pool, 2):
        rival = tuple(hand.count(colour) for colour in range(5))
        bag = tuple(pool.count(colour) - rival[colour] for colour in range(5))
        deals[
            triggered(arranged(start, shares=(mine, rival), bag=bag, black_in_bag=3), "sale")
        ] += 1
    for move in drawn:  # Bayes' rule
        deals = {s.play(move): w * dict(s.chance_outcomes())[move] for s, w in deals.items()}
    expected = enumerated({s: Fraction(w) / sum(deals.values()) for s, w in deals.items()})
    for state in deals:
        assert numbers(next_adjustment(state.view(0))) == expected
        assert "unseen" in next_adjustment(state.view(0)).assumes


def test_a_share_that_a_rival_is_seen_to_buy_cannot_be_drawn(start):
    state = arranged(start, phase="turn", cash=(50, 0), shares=((0,) * 5,) * 2, bag=(0, 5, 0, 0, 0))
    state = state.play("buy green")
    for seat in (0, 1, None):
        assert next_adjustment(state.view(seat)) == next_adjustment(state)


@pytest.mark.slow
@given(st.integers(0, 10**6), st.integers(2, 5))
def test_any_position_has_whole_distributions_and_scipys_crash_odds(seed, players):
    state = random.Random(seed).choice(played(seed, players).states[:-1])
    view = state.view(None)
    draws = view.to_draw if view.trigger else min(view.limits.draws, view.bag_size)
    for position in (state, view, state.view(0)):
        odds = next_adjustment(position)
        for distribution in (odds.silver, *odds.prices.values()):
            assert sum(distribution.values()) == 1
            assert list(distribution) == sorted(distribution)
            assert min(distribution.values()) > 0
        if view.bag_size:
            expected = stats.hypergeom.sf(
                1 - view.black_drawn, view.bag_size, view.black_in_bag, draws
            )
            assert float(odds.crash) == pytest.approx(expected)


def test_bad_input_is_named(start):
    with pytest.raises(ValueError, match="game is over"):
        next_adjustment(played(0).state.view(None))
    with pytest.raises(ValueError, match=r"State or View, like game\.state"):
        next_adjustment(goldgame.new_game(2))
    with pytest.raises(ValueError, match="table must be 'purchase'"):
        next_adjustment(start, table="gold")
    with pytest.raises(ValueError, match="sale table has already triggered"):
        next_adjustment(triggered(start, "sale"), table="silver")


def test_forecasts_agree_with_the_games_own_story():
    games = [played(seed, bot=goldgame.bots.heuristic_bot) for seed in (1, 2)]
    table = forecasts(games)
    for number, game in enumerate(games):
        own, end = table[table["game"] == number], game.state.view(None)
        events = [event for told in game.events() for event in told]
        assert own["adjustment"].tolist() == list(range(1, end.adjustments + 1))
        assert own["trigger"].tolist() == [
            e.data["table"] for e in events if e.kind == "adjustment"
        ]
        assert (own["crash"].sum(), own["new_levels"].sum()) == (end.crashes, end.level)
        removed = sum(event.data["black"] for event in events if event.kind == "crash")
        assert own["black_added"].sum() == removed + end.black_in_bag
        assert own.iloc[-1][["price", "silver"]].tolist() == [sum(end.prices.values()) / 5, 100]
    assert set(table["coloured_added"]) == {5}
    size = table["coloured"] + table["black"]
    expected = stats.hypergeom.sf(1, size, table["black"], table["draws"].clip(upper=size))
    assert table["crash_odds"].tolist() == pytest.approx(expected)


def test_forecasts_take_one_game_or_none_but_nothing_else():
    assert forecasts(goldgame.new_game(3)).empty
    assert list(forecasts([])) == list(forecasts(played(0)))
    with pytest.raises(ValueError, match="a game of Black Friday"):
        forecasts(played(0).states)
