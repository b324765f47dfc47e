"""Hand-worked examples of Black Friday's set-up and turns."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import goldgame
from gems_and_gold import IllegalMove
from goldgame import COLOURS, Rules, new_game, new_state
from goldgame.markers import step
from tests.goldgame.positions import cells, heap, table, verbs
from tests.playing import arranged, play, random_states, starts


def test_the_grid_is_entry_2r_plus_c_of_the_ladder():
    grid = Rules().grid
    assert (len(grid), grid[0]) == (13, (4, 5, 6, 7, 8, 10, 12))
    assert (grid[5][2], grid[12][0], grid[12][6]) == (38, 156, 234)


@pytest.mark.parametrize(
    ("cell", "direction", "end"),
    [
        ((3, 3), "U", (4, 3)),
        ((3, 6), "R", (4, 6)),
        ((3, 0), "L", (2, 0)),
        ((12, 2), "U", (12, 3)),
        ((0, 2), "D", (0, 1)),
        ((12, 6), "U", (12, 6)),
        ((12, 6), "R", (12, 6)),
        ((0, 0), "D", (0, 0)),
        ((0, 0), "L", (0, 0)),
    ],
)
def test_a_step_at_an_edge_turns(cell, direction, end):
    assert step(Rules(), cell, direction)[0] == end


@pytest.mark.parametrize(("players", "market"), [(2, 30), (3, 40), (4, 40), (5, 40)])
def test_set_up(players, market):
    view = new_game(players, seed=0).state.view(None)
    assert (view.share_counts, sum(view.market.values())) == ((5,) * players, market)
    assert (view.bag_size, view.black_in_bag, view.black_in_supply) == (30, 0, 9)
    assert (view.cash, view.silver_price, set(view.prices.values())) == ((0,) * players, 20, {7})


def test_the_deal_is_weighted_by_the_bag_and_goes_seat_by_seat():
    state = play(new_state(3), ", ".join(["draw red"] * 5 + ["draw blue"]))
    assert dict(state.chance_outcomes())["draw red"] == Fraction(13 - 5, 65 - 6)
    assert (state.view(0).shares["red"], state.view(1).shares["blue"]) == (5, 1)


def test_two_players_each_place_a_case_first():
    state = new_game(2, seed=0).state
    assert (state.to_move, len(verbs(state, "place"))) == (0, len(state.legal_moves()))
    assert state.play("place red").to_move == 1
    view = play(state, "place red, place red").view(None)
    assert (view.to_move, view.phase, view.purchase_used) == (0, "turn", 2)


def test_subsidies_are_taken_once_a_turn_up_to_the_levels_limit():
    state = table(level=3, subsidies=(1, 0, 0))
    assert verbs(state, "subsidy") == ["1", "2", "3"]
    state = state.play("subsidy 2")
    assert (state.cash[0], state.to_move, verbs(state, "subsidy")) == (140, 0, [])


@pytest.mark.parametrize(
    ("players", "seat", "cards"),
    [
        (5, 0, []),
        (5, 1, ["pass"]),
        (5, 2, ["sell", "pass"]),
        (5, 3, ["silver"]),
        (5, 4, ["buy"]),
        (2, 0, ["sell", "buy"]),
        (2, 1, ["sell", "buy"]),
    ],
)
def test_the_special_cards(players, seat, cards):
    assert verbs(table(players, turn=seat), "special") == cards
    assert verbs(table(players, Rules(special_actions=False), turn=seat), "special") == []


def test_a_special_card_needs_its_action_to_be_possible_and_binds_to_it():
    assert verbs(table(4, turn=3, cash=(0, 0, 0, 19)), "special") == []
    state = table(4, turn=3).play("special silver")
    assert state.legal_moves() == ("silver 1", "silver 2")


def test_seat_two_has_one_card_for_either_action():
    state = play(table(turn=2), "special sell, sell red, sell blue")
    assert (state.legal_moves(), state.view(None).cards[2]) == (("drop red", "drop blue"), ())


def test_buying_needs_the_cash_and_a_case_in_the_market():
    state = table(cash=(7, 0, 0), markers=cells(red=(0, 4)), market=heap(5, blue=0))
    assert verbs(state, "buy") == ["green", "orange", "yellow"]


def test_a_purchase_places_one_case_of_a_colour_just_bought():
    state = play(table(level=1), "buy red, buy blue")
    assert (state.cash[0], state.legal_moves()) == (86, ("place red", "place blue"))
    view = state.play("place red").view(0)
    assert (view.market["red"], view.shares["red"], view.purchase_used, view.to_move) == (
        3,
        2,
        1,
        1,
    )


def test_the_last_case_is_sold_at_the_old_price_then_its_marker_moves_right():
    state = table(market=heap(5, red=1, blue=0)).play("buy red")
    assert (state.cash[0], state.prices["red"]) == (93, 8)
    assert verbs(state, "place") == ["green", "orange", "yellow"]


def test_an_empty_market_still_uses_a_field():
    state = table(market=heap(red=1)).play("buy red")
    assert state.legal_moves() == ("place none",)
    assert state.play("place none").view(None).purchase_used == 1
    assert play(table(market=heap()), "pass, place none").view(None).silver_used == 1


@pytest.mark.parametrize(
    ("there", "market", "price"), [(1, 5, 7), (2, 5, 8), (3, 5, 7), (2, 1, 10)]
)
def test_the_third_case_on_a_table_moves_its_marker_and_so_does_the_last(there, market, price):
    state = table(silver_table=heap(red=there), silver_used=there, market=heap(5, red=market))
    assert play(state, "pass, place red").prices["red"] == price


def test_each_table_counts_its_third_case_separately():
    state = table(purchase_table=heap(red=2), purchase_used=2)
    assert play(state, "pass, place red").prices["red"] == 7
    assert play(state, "buy red, place red").prices["red"] == 8


def test_a_sale_pays_first_and_then_one_price_drops():
    view = play(table(level=1), "sell red, sell blue, drop red").view(None)
    assert (view.cash[0], view.prices["red"], view.prices["blue"]) == (114, 6, 7)
    assert (view.market["red"], view.sale_table["red"], view.sale_used) == (7, 1, 1)


def test_another_colour_is_taken_when_the_sale_table_lacks_the_one_dropped():
    state = play(table(sale_table=heap(blue=1, green=2)), "sell red, drop red")
    assert state.legal_moves() == ("take green", "take blue")
    view = state.play("take blue").view(None)
    assert (view.prices["red"], view.prices["blue"], view.market["blue"]) == (6, 7, 6)


def test_a_bare_sale_table_still_uses_a_field():
    view = play(table(sale_table=heap()), "sell red, drop red").view(None)
    assert (view.prices["red"], view.sale_used, view.to_move) == (6, 1, 1)


def test_silver_is_limited_by_the_level_and_by_cash():
    assert verbs(table(level=8, cash=(79, 0, 0)), "silver") == ["1", "2", "3"]
    state = play(table(level=1), "silver 2, place red")
    assert (state.cash[0], state.scores(), state.view(None).bars_bought) == (60, (2, 0, 0), 2)


@pytest.mark.parametrize(("players", "full"), [(2, 5), (4, 5), (5, 6)])
@pytest.mark.parametrize(
    ("used", "moves"),
    [
        ("purchase_used", "buy red, place red"),
        ("silver_used", "silver 1, place red"),
        ("sale_used", "sell red, drop red"),
    ],
)
def test_a_full_table_triggers_an_adjustment(players, full, used, moves):
    assert play(table(players, **{used: full - 1}), moves).is_chance
    assert play(table(players, **{used: full - 2}), moves).to_move == 1


def test_a_pass_prevents_the_adjustment_and_the_next_silver_triggers_it():
    state = play(table(silver_used=4), "pass, place red")
    assert (state.to_move, state.play("silver 1").is_chance) == (1, True)
    assert play(state, "buy red, place red").to_move == 2


@pytest.mark.parametrize(("used", "places"), [(0, 2), (4, 1), (5, 0)])
def test_a_special_pass_places_twice_if_there_is_room(used, places):
    state = play(table(turn=1, silver_used=used), "special pass, pass" + ", place red" * places)
    assert (state.to_move, state.view(None).silver_used) == (2, used + places)


def test_two_rounds_of_idle_passes_in_a_row_break_the_deadlock():
    state = play(table(silver_used=4), "pass, place red" + ", pass" * 5)
    assert (state.is_chance, state.play("pass").view(None).trigger) == (False, "silver")
    assert not play(state, "buy red, place red" + ", pass" * 5).is_chance
    assert play(table(rules=Rules(idle_rounds=1), silver_used=5), "pass, pass, pass").is_chance


def test_a_debtor_with_a_share_may_not_pass_and_income_pays_the_debt_first():
    state = table(cash=(0, 0, 0), debt=(9, 0, 0))
    assert "pass" not in state.legal_moves()
    assert "pass" in arranged(state, shares=(heap(),) * 3).legal_moves()
    sold, subsidised = state.play("sell red").view(None), state.play("subsidy 1")
    assert (sold.cash[0], sold.debt[0]) == (0, 2)
    assert (subsidised.cash[0], "pass" in subsidised.legal_moves()) == (11, True)


@pytest.mark.parametrize(
    ("facts", "move", "cause"),
    [
        ({"cash": (3, 0, 0)}, "buy red", r"they have \$3, and it costs \$7"),
        ({"market": heap(1, red=0)}, "buy red", "the market has no red"),
        ({}, "buy black", "not the colour of a share"),
        ({"shares": (heap(),) * 3}, "sell red", "hold no red"),
        ({}, "silver 2", "limit is 1 bar"),
        ({}, "subsidy 2", "the limit is 1"),
        ({}, "special buy", "no unused card"),
        ({"debt": (1, 0, 0)}, "pass", "debt and a share"),
    ],
)
def test_a_refusal_teaches_the_rule(facts, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        table(**facts).play(move)


@pytest.mark.slow
@given(starts(goldgame), st.integers(0, 999))
def test_cases_are_conserved(start, seed):
    each = 10 + start.players + (2 if start.players == 2 else 4) + 6
    for state, _ in random_states(start, seed):
        v = state.view(None)
        waiting = max(2 - v.sale_adjustments, 0)  # sale tables that still lie ready
        heaps = (v.unseen, v.market, v.purchase_table, v.silver_table, v.sale_table, v.drawn)
        for colour in COLOURS:
            assert min(h[colour] for h in heaps) >= 0
            assert sum(h[colour] for h in heaps) + 2 * waiting == each
        black = (v.black_in_bag, v.black_in_supply, v.black_on_sale_table, v.black_drawn)
        assert min(black) >= 0
        assert sum(black) + (0, 3, 5)[waiting] == 15
        assert all(min(owed) == 0 for owed in zip(v.cash, v.debt, strict=True))


@given(starts(goldgame), st.integers(0, 999))
def test_a_view_does_not_change_when_only_secrets_do(start, seed):
    rng = random.Random(seed)
    for state, _ in list(random_states(start, seed))[::11]:
        bag, shares = list(state._draft.bag), [list(hand) for hand in state._draft.shares]
        rival = rng.randrange(state.players)
        swaps = [
            (a, b) for a in range(5) for b in range(5) if a != b and shares[rival][a] and bag[b]
        ]
        if swaps:
            a, b = rng.choice(swaps)
            shares[rival][a], bag[a] = shares[rival][a] - 1, bag[a] + 1
            shares[rival][b], bag[b] = shares[rival][b] + 1, bag[b] - 1
            other = arranged(state, bag=tuple(bag), shares=tuple(map(tuple, shares)))
            for seat in (None, *range(state.players)):
                assert (other.view(seat) == state.view(seat)) == (seat != rival)


def test_the_deal_is_secret_in_history_and_events_until_asked_for():
    game = new_game(3, seed=4)
    assert list(game.history().move[:16]) == ["draw ?"] * 15 + [game.moves[15]]
    assert list(game.history(seat=1).move[4:11]) == ["draw ?", *game.moves[5:10], "draw ?"]
    assert tuple(game.history(reveal=True).move) == game.moves
    assert not any(colour in repr(game.events()[:15]).replace("secret", "") for colour in COLOURS)
