import copy
import hashlib

import pytest

import goldgame
import kolliergame
from gems_and_gold import IllegalMove
from tests.playing import both_games, played


def test_the_first_chance_moves_follow_from_the_hash_of_the_seed():
    bag = [colour for colour in goldgame.COLOURS for _ in range(13)]
    for k, move in enumerate(goldgame.new_game(3, seed=7).moves):
        ticket = int(hashlib.sha256(f"7:{k}".encode()).hexdigest(), 16) % len(bag)
        assert move == f"draw {bag.pop(ticket)}"
    assert len(bag) == 30


@both_games
def test_states_and_moves_line_up(engine):
    game = played(engine, 60)
    assert [s.play(m) for s, m in zip(game.states, game.moves, strict=False)] == list(
        game.states[1:]
    )
    assert (game.states[0], game.states[-1]) == (engine.new_state(3), game.state)


@both_games
def test_with_no_seed_one_is_picked_and_recorded(engine):
    game = engine.new_game()
    assert engine.new_game(seed=game.seed).moves == game.moves
    assert len({engine.new_game().seed for _ in range(5)}) > 1


@both_games
def test_undo_cannot_re_roll_a_draw_or_undo_the_set_up(engine):
    game = played(engine, 60)
    moves, events = game.moves, game.events()
    decisions = [m for s, m in zip(game.states, moves, strict=False) if not s.is_chance]
    game.undo()
    assert game.moves == played(engine, 59).moves
    game.undo(decisions=59)
    with pytest.raises(ValueError, match="nothing to undo"):
        game.undo()
    assert game.moves == engine.new_game(seed=1).moves
    for move in decisions:
        game.play(move)
    assert (game.moves, game.events()) == (moves, events)


@both_games
def test_observers_hear_of_each_completed_change_once(engine):
    game, heard = played(engine, 0), []
    unsubscribe = game.observe(lambda game: heard.append(game.state.is_chance))
    for _ in range(40):
        game.play(game.state.legal_moves()[-1])
    game.undo(decisions=3)
    with pytest.raises(IllegalMove):
        game.play("cheat")
    unsubscribe()
    unsubscribe()
    game.undo()
    assert heard == [False] * 41


def test_an_observer_that_raises_does_not_silence_the_others():
    game, heard = kolliergame.new_game(seed=1), []
    game.observe(lambda _: 1 / 0)
    game.observe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.play("falling")
    assert (heard, game.moves[-1]) == ([game], "falling")


@both_games
def test_an_illegal_move_names_the_player_and_changes_nothing(engine):
    game = engine.new_game(["{Zoë}", "B", "C"], seed=1)
    moves = game.moves
    with pytest.raises(IllegalMove, match=r"^\{Zoë\} cannot"):
        game.play("bid 999000")
    assert game.moves == moves


@both_games
def test_a_copy_plays_on_alone(engine):
    game, heard = played(engine, 30), []
    game.observe(heard.append)
    twin = copy.deepcopy(game)
    assert twin.moves == game.moves
    twin.undo()
    assert (heard, game.moves) == ([], played(engine, 30).moves)


@both_games
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 1}, "number of players"),
        ({"players": 7}, "number of players"),
        ({"players": "Ada"}, "number of players"),
        ({"players": 3.5}, "number of players"),
        ({"players": ["Ada"]}, "number of players"),
        ({"players": ["Ada", "Ben", "Ada"]}, "Two players are called 'Ada'"),
        ({"players": ["Ada", "Ben", 3]}, "name must be text"),
        ({"seed": "one"}, "seed must be"),
        ({"rules": {"money": 1}}, "rules must be"),
    ],
)
def test_a_bad_table_is_refused(engine, options, cause):
    with pytest.raises(ValueError, match=cause):
        engine.new_game(**options)


def test_kolliers_history():
    game = kolliergame.new_game(seed=1)
    for move in ("open 2000", "bid 5000", "pass"):
        game.play(move)
    history = game.history()
    assert " ".join(history.columns) == "step seat player move text round lot_value format price"
    decisions = history.dropna(subset="seat")[["player", "round", "format", "price"]]
    expected = [["Ada", 1, "open", 2000], ["Ben", 1, "open", 5000], ["Cy", 1, "open", 5000]]
    assert decisions.values.tolist() == expected


def test_black_fridays_history_ends_on_the_final_prices_and_hides_nothing():
    game = played(goldgame)
    history = game.history()
    assert tuple(history.move) == game.moves
    assert history.iloc[-1][list(goldgame.COLOURS)].to_dict() == game.state.prices
    assert (history.silver.iloc[-1], history.crash.sum()) == (100, game.state.view(None).crashes)


@both_games
def test_a_view_lists_its_fields_and_changing_it_changes_no_game(engine):
    state = played(engine, 12).state
    view = state.view(0)
    assert f"    cash={state.cash}," in repr(view).splitlines()
    view.cash = ()
    assert state.view(0).cash == state.cash != ()
