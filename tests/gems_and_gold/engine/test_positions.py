"""Any position: from plain facts and back, and as the start of a game that saves."""

import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goldgame
import kolliergame
from gems_and_gold import Game, IllegalMove
from gems_and_gold.engine import saves
from gems_and_gold.engine.state import trace
from goldgame.picture.timeline import adjustments, market_rows
from tests.playing import both_games, play, played, random_states, starts

K, G, NAMES = kolliergame.set_up, goldgame.set_up, ["A", "B", "C"]


def reloaded(engine, game):
    return engine.setup.new_game.loads(saves.dumps(game).encode(), "game.json")


@both_games
@settings(max_examples=8)
@given(data=st.data(), seed=st.integers(0, 999))
def test_every_position_of_a_game_comes_back_from_its_facts(engine, data, seed):
    states = [state for state, _ in random_states(data.draw(starts(engine)), seed)]
    for state in (states[0], *states[::-5]):
        assert engine.set_up(**json.loads(json.dumps(state.facts())), rules=state.rules) == state


@both_games
def test_a_position_with_one_fact_changed_is_refused_or_can_be_played_out(engine):
    rng, outcomes = random.Random(0), set()
    sheets = [state.facts() for state, _ in random_states(engine.new_state(3), 2)]
    for _ in range(500):
        facts = dict(rng.choice(sheets))
        name = rng.choice(list(facts))
        facts[name] = rng.choice([rng.choice(sheets)[name]] * 5 + [None, -1, "x", [[]], {"x": 1}])
        try:
            state = engine.set_up(**facts)
        except ValueError:
            outcomes.add("refused")
            continue
        for (later, move), _ in zip(random_states(state, 0), range(12), strict=False):
            assert min(later.cash) >= 0 and (move is None or later.explain(move))
        assert engine.set_up(**later.facts()) == later
        outcomes.add("played")
    assert outcomes == {"refused", "played"}


def test_kollier_fills_in_what_is_left_out():
    assert K(4) == kolliergame.new_state(4)
    view = K(cash=[1000, 2000, 3000], gems=[["jade"] * 2, {"ruby": 1}, []], round=5).view(None)
    assert (view.bank, view.deck["jade"], view.deck["ruby"]) == (54_000, 4, 1)
    assert (view.second_deck, view.auctioneer, view.phase) == (True, 1, "reveal")
    bidding = play(kolliergame.new_state(3), "reveal emerald, open 1000, bid 4000")
    assert K(lot=["emerald"], phase="bidding", price=4000, buyer=1) == bidding


def test_black_friday_fills_in_what_is_left_out():
    facts = G(prices={"red": 32}, to_move=2).facts()
    assert (facts["markers"]["red"], facts["level"], facts["turn"]) == ((4, 3), 3, 2)
    assert (facts["market"]["red"], facts["bag"]["red"]) == (8, 6)  # 23, less 6 for sale, less 3
    assert (facts["black_in_bag"], facts["black_in_supply"]) == (3, 6)
    assert G(bag={"red": 14}).facts()["market"] == dict.fromkeys(goldgame.COLOURS, 14) | {"red": 0}


@pytest.mark.parametrize(
    ("set_up", "facts", "cause"),
    [
        (K, {"gems": [["diamond"], ["diamond"], []]}, r"1 of diamond, but this has 2 \(2 in gems"),
        (K, {"deck": {}, "bank_gems": {}}, "7 of quartz, but this has 0"),
        (K, {"bank": 5000}, r"players have \$60,000 and the bank \$5,000"),
        (K, {"cash": [500, 0, 0]}, "cash of seat 0 must be a multiple of 1000"),
        (K, {"gems": [["ruby"], [], []], "second_deck": False}, "only with the second deck"),
        (K, {"lot": ["emerald"] * 2}, "fewer cards would have been turned up"),
        (K, {"lot": ["jade"], "phase": "format"}, r"\$2,000, and a lot needs \$6,000"),
        (K, {"lot": ["emerald"], "phase": "bidding", "price": 21_000}, r"pay only \$20,000"),
        (K, {"lot": ["emerald"], "phase": "bidding", "passed": [1, 2]}, "nobody is left"),
        (K, {"lot": ["emerald"], "phase": "offer", "price": 7000}, r"falls from \$6,000"),
        (K, {"lot": ["emerald"], "phase": "refusal"}, "needs a buyer"),
        (K, {"rounds": 2}, "Did you mean round"),
        (G, {"bag": {"red": 15}}, "23 of red, but this has 24 .*3 in shares.*15 in bag"),
        (G, {"black_in_bag": 10}, "15 of black, but this has 16"),
        (G, {"prices": {"red": 9}}, "red cannot cost 9"),
        (G, {"prices": {"red": 8}, "markers": {"red": [0, 3]}}, "marker is on 7, not on 8"),
        (G, {"silver_price": 100}, "over just when"),
        (G, {"subsidies": [2, 0, 0]}, "2 subsidies, but level 0 allows 1"),
        (G, {"cash": [5, 0, 0], "debt": [1, 0, 0]}, "both cash and debt"),
        (G, {"purchase_table": {"red": 5}}, "5 of 5 fields used, so it is full"),
        (G, {"cards": [["buy"], [], []]}, "but is dealt"),
        (G, {"turn": 4, "to_move": 0}, "seat 0 is not to move"),
        (G, {"special": "buy"}, "no legal move"),
    ],
)
def test_an_impossible_position_is_refused_by_what_does_not_add_up(set_up, facts, cause):
    with pytest.raises(ValueError, match=cause):
        set_up(**facts)


@both_games
def test_a_game_from_any_position_saves_and_loads(engine):
    for start in played(engine).states[::-17]:
        game = Game(start, NAMES, 5)
        for _ in range(8):
            if not game.state.is_over:
                game.play(game.state.legal_moves()[0])
        assert reloaded(engine, game).states == game.states
        assert len(game.history()) == len(game.moves)


def test_a_board_from_the_middle_of_a_move_is_not_saved():
    _, halfway = trace(G(), "pass")[0]
    with pytest.raises(ValueError, match=r"impossible|halfway"):
        saves.dumps(Game(halfway, NAMES, 0))


def test_charts_of_a_late_start_show_only_what_happened_since():
    start = G(crashes=1, phase="draw", trigger="silver", silver_used=5)
    states = Game(start, NAMES, 0).states
    assert (adjustments(states), any(row["crash"] for row in market_rows(states))) == ([], False)


@both_games
def test_seats_and_new_names_are_saved_and_copied(engine):
    game = played(engine, 5)
    assert game.seats is None and "Ada" in repr(game.events())
    game.seats = ["person", "search_bot", "person"]
    game.rename(NAMES)
    assert "Ada" not in repr(game.events())
    for twin in (reloaded(engine, game), copy.copy(game)):
        assert (twin.seats, twin.players) == (("person", "search_bot", "person"), tuple(NAMES))
    for names, cause in ((["A", "B"], "list of 3"), ("ABC", "list of 3"), (["A"] * 3, "Two")):
        with pytest.raises(ValueError, match=cause):
            game.rename(names)


def test_an_open_auction_may_need_the_base_value_in_cash():
    rules = kolliergame.Rules(open_needs_cash=True)
    short, enough, late = (
        K(rules=rules, lot=["emerald"], cash=[cash, 0, 0], round=number)
        for cash, number in ((5000, 1), (6000, 1), (5000, 7))
    )
    assert short.legal_moves() == ("falling",)
    assert enough.legal_moves()[0] == late.legal_moves()[0] == "open 1000"
    with pytest.raises(IllegalMove, match="needs the lot's base value in cash"):
        short.play("open 1000")


def test_pre_emption_may_need_a_price_below_the_base_value():
    offer = K(rules=kolliergame.Rules(preempt_below_base_only=True), lot=["emerald"], phase="offer")
    assert play(offer, "pass, pass, buy").legal_moves() == ("sell", "preempt")
    with pytest.raises(IllegalMove, match="must first fall below the lot's base value"):
        play(offer, "buy, preempt")


@both_games
@given(data=st.data())
def test_rules_come_back_from_their_toml(engine, data):
    rules = data.draw(starts(engine)).rules
    assert engine.Rules.parse_toml(rules.to_toml()) == rules
