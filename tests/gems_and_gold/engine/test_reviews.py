import math
import random

import pandas as pd
import pytest

import goldgame
import kolliergame
from gems_and_gold import Game, play_game, review
from gems_and_gold.engine import search
from tests.playing import arranged

NAMES = ["Ada", "Ben", "Cy"]


def quick(game, playouts=4, **options):
    return review(game, playouts=playouts, progress=False, **options)


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def last_lot():
    """Whoever buys the last card has the only necklace, and the auctioneer cannot pre-empt."""
    none, two_jades = (0,) * 10, (0, 2, *(0,) * 8)
    start = kolliergame.new_game(3, seed=0).state
    facts = {"deck": none, "set_aside": none, "lot": (9,), "gems": (two_jades,) * 3}
    return Game(arranged(start, **facts, cash=(0, 20_000, 20_000)).play("falling"), NAMES, 0)


def test_throwing_away_a_won_game_costs_everything_and_winning_it_nothing():
    (lost,) = quick(after(last_lot(), "pass"), seat=1).itertuples()
    assert (lost.step, lost.move, lost.best, lost.mistake) == (0, "pass", "buy", True)
    assert (lost.win_rate, lost.best_win_rate, lost.loss, lost.chances) == (0, 1, 1, (0, 0, 1))
    assert lost.margin == pytest.approx(2.58 * math.sqrt(0.25 / (4 * 3)))  # the imaginary future
    (won,) = quick(after(last_lot(), "buy"), seat=1).itertuples()
    assert (won.best, won.win_rate, won.loss, won.mistake) == ("buy", 1, 0, False)


@pytest.mark.slow
@pytest.mark.parametrize("game", [kolliergame, goldgame])
def test_each_real_choice_of_a_whole_game_has_a_row(game):
    played = play_game(game, dict.fromkeys("abcde", game.bots.easy_bot), seed=2)
    rows, states = quick(played, 2, seat=3), played.states
    choices = [i for i, s in enumerate(states) if s.to_move == 3 and len(s.legal_moves()) > 1]
    assert rows.step.tolist() == choices
    for row in rows.itertuples():
        assert row.move == played.moves[row.step] and row.best in states[row.step].legal_moves()
        assert sum(row.chances) == pytest.approx(1) and row.chances[3] == row.win_rate
        assert row.loss == row.best_win_rate - row.win_rate
        assert row.mistake == (row.loss > row.margin)


def test_secrets_and_the_draws_do_not_change_a_verdict_but_the_seed_does():
    state = goldgame.new_game(3, seed=4).state
    mine, first, second = state._draft.shares
    swapped = arranged(state, shares=(mine, second, first))
    assert swapped != state
    move = state.legal_moves()[0]
    one, other = (after(Game(s, NAMES, seed), move) for seed, s in enumerate([state, swapped]))
    pd.testing.assert_frame_equal(quick(one), quick(other))
    assert quick(one).win_rate[0] != quick(one, seed=1).win_rate[0]


def test_equally_good_moves_show_no_winners_curse(monkeypatch):
    """Every move's chance is uniform noise, so the true loss is 0. In the 20 futures that choose
    it, the best of four would lead by about 1.03 * sqrt(1 / 12 / 20) = 0.066.
    """

    def noise(self, view, moves, rng):
        return {move: [rng.random()] * 3 for move in sorted(moves)}

    monkeypatch.setattr(search.Search, "imagine", noise)
    game = after(kolliergame.new_game(3, seed=1), "falling")
    rows = pd.concat(quick(game, 80, seed=seed) for seed in range(100))
    assert (rows.best != rows.move).mean() > 0.5
    assert abs(rows.loss.mean()) < 0.015  # three standard errors
    assert rows.mistake.sum() <= 3


def test_a_seat_that_has_not_moved_has_an_empty_review():
    rows = quick(kolliergame.new_game(3, seed=1))
    assert rows.empty and list(rows[rows.mistake]) == [
        *("step", "move", "best", "win_rate", "best_win_rate", "loss", "margin", "mistake"),
        "chances",
    ]


@pytest.mark.parametrize("game", [kolliergame, goldgame])
def test_a_real_board_game_is_reviewed_once_the_seats_shares_are_known(game):
    entered, rng = game.beside_board(NAMES), random.Random(0)
    while len(entered.moves) < 25:
        entered.play(rng.choice(entered.state.legal_moves()))
    if game is goldgame:
        with pytest.raises(ValueError, match=r"Ada's shares .* partly a guess"):
            quick(entered)
        entered.show_shares({0: dict(entered.state.view(0).shares)})
    assert len(quick(entered)) > 0


@pytest.mark.parametrize(
    ("options", "said"),
    [({"seat": 3}, "seat must"), ({"playouts": 1}, "playouts must"), ({"seed": "x"}, "seed must")],
)
def test_bad_options_are_named(options, said):
    with pytest.raises(ValueError, match=said):
        quick(last_lot(), **options)


def test_only_a_game_with_a_search_is_reviewed(monkeypatch):
    with pytest.raises(ValueError, match="must be a Game"):
        quick(last_lot().state)
    monkeypatch.delitem(search.SEARCHES, kolliergame.State)
    with pytest.raises(ValueError, match="Kollier has no search"):
        quick(last_lot())
