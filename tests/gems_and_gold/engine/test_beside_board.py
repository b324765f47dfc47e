"""People enter a real game, here a seeded one whose secrets the entered game is never told."""

import copy
from pathlib import Path

import pytest

import goldgame
import kolliergame
from gems_and_gold import IllegalMove
from gems_and_gold.engine import saves
from tests.playing import any_verb, both_games, played


def enter(game, moves):
    for move in moves.split(", "):
        game.play(move)
    return game


def stocked():
    return enter(goldgame.beside_board(), ", ".join(f"draw {c}" for c in goldgame.COLOURS * 4))


def test_kollier_waits_for_each_card():
    real, game = played(kolliergame), kolliergame.beside_board()
    for move in real.moves:
        assert move in game.entries()
        game.play(move)
    assert (game.states, game.guessed) == (real.states, ())


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_any_real_game_can_be_entered_without_its_deal(players):
    real = played(goldgame, players=players, seed=players, bot=any_verb)
    game, dealt, first_guess = goldgame.beside_board(players), 5 * players, None
    for state, move in zip(real.states[dealt:], real.moves[dealt:], strict=False):
        first_guess = first_guess or game.state
        assert game.state.view(None) == state.view(None)
        assert set(state.legal_moves()) <= set(game.entries())
        assert move in game.state_for(move).legal_moves()
        game.play(move)
    assert game.states[0] != first_guess
    for seat in game.guessed:
        game.show_shares({seat: real.states[-2].view(seat).shares})
    assert (game.states, game.events()) == (real.states[dealt:], real.events()[dealt:])


def test_a_final_count_from_stand_ins_is_a_guess_until_the_shares_are_shown():
    real, game = played(goldgame, bot=goldgame.bots.buy_and_hold), goldgame.beside_board()
    enter(game, ", ".join(real.moves[15:]))
    assert game.guessed and "This is a guess" in game.events()[-1][-1].text
    with pytest.raises(ValueError, match=r"Ada holds \d+ shares, not 1\."):
        game.show_shares({0: ["red"]})
    for seat in range(3):
        game.show_shares({seat: real.states[-2].view(seat).shares})
    assert game.events()[-1] == real.events()[-1]
    assert goldgame.setup.new_game.loads(saves.dumps(game).encode(), "").guessed == ()


def test_an_entry_that_no_deal_allows_is_refused_and_changes_nothing():
    game = enter(goldgame.beside_board(), ", ".join(["draw red"] * 13))  # all the bag's red cases
    states = game.states
    assert "draw red" not in game.entries()
    with pytest.raises(IllegalMove, match="'draw red': the game has too few red cases"):
        game.play("draw red")
    assert game.states == states
    enter(game, "draw blue, " * 6 + "draw blue")
    with pytest.raises(IllegalMove, match="too few red cases"):
        game.play("sell red")


def test_shown_shares_are_never_revised():
    game = stocked()
    game.show_shares({0: {"blue": 5}})
    assert [move for move in game.entries() if move.startswith("sell")] == ["sell blue"]
    with pytest.raises(IllegalMove, match="what Ada has bought, sold and shown"):
        game.play("Sell red")


@both_games
def test_it_undoes_a_draw_and_comes_back_waiting(engine):
    game = engine.beside_board(["A", "B", "C"])
    game.play(game.entries()[0])
    for twin in (engine.setup.new_game.loads(saves.dumps(game).encode(), ""), copy.deepcopy(game)):
        assert (twin.states, twin.entries()) == (game.states, game.entries())
        twin.undo()
        assert (twin.moves, twin.state.is_chance) == ((), True)


@both_games
def test_it_can_join_a_game_under_way(engine):
    start = played(engine, 30, players=4).state
    assert engine.beside_board(start=start).state == start
    with pytest.raises(ValueError, match="start must be a State of this game"):
        engine.beside_board(start=played(engine, 0))


def test_the_stored_file_opens():
    game = goldgame.load(Path(__file__).parents[2] / "fixtures/black-friday-beside-board-v2.json")
    assert (game.moves[-1], game.guessed, game.state.cash) == ("sell red", (0, 2), (7, 0, 0))
