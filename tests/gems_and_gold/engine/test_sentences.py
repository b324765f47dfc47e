"""Moves in plain words, and what a view works out for a widget."""

import random

import pytest

import goldgame
import kolliergame
from gems_and_gold import IllegalMove
from goldgame.setup.stand_ins import stand_in
from tests.goldgame.positions import heap, table
from tests.kolliergame.test_play import round_seven
from tests.playing import arranged, both_games, play, random_states


def words(engine, state, move):
    return " | ".join(engine.sentences.describe(state.view(state.to_move), move))


@both_games
def test_every_legal_move_has_words_of_its_own(engine):
    for state, _ in random_states(engine.new_state(3), 5):
        view = state.view(state.to_move)
        offers = [engine.sentences.describe(view, move) for move in view.legal_moves()[-12:]]
        assert len({offer.label for offer in offers}) == len(offers)
        assert all(offer.consequence.endswith(".") for offer in offers)
        assert engine.sentences.question(view)
    with pytest.raises(IllegalMove, match="not one of this view's legal moves"):
        engine.sentences.describe(view, "pass")


def test_kolliers_moves_name_their_amounts():
    paying = play(round_seven(), "open 1000, bid 5000, pass")
    assert words(kolliergame, paying, "give opal").startswith("Give one opal | Then $1,000 is")
    choosing = play(paying, "give opal, pay")
    assert words(kolliergame, choosing, "commission cash").startswith("Take $3,000 in cash")
    refusing = play(round_seven(), "falling, pass, buy")
    assert words(kolliergame, refusing, "sell") == (
        "Sell for $6,000 | You earn a commission of $4,000."
    )


def test_black_fridays_moves_name_what_follows():
    assert words(goldgame, table(market=heap(1)), "buy green") == (
        "Buy green for $7 | You will have $93. Green goes from $7 to $8."
    )
    buying = table(purchase_used=4).play("buy red")
    assert words(goldgame, buying, "place red").endswith("A price adjustment follows.")


def test_gems_pay_from_round_seven_but_not_in_a_falling_auction():
    states = round_seven(round=6), round_seven(), round_seven().play("falling")
    assert [(s.view(None).gems_pay, s.view(None).means(1)) for s in states] == [
        (False, 2000),
        (True, 19_000),
        (False, 2000),
    ]


def test_the_sale_tables_come_as_1_2_3_and_then_2():
    views = [table(sale_adjustments=n).view(None) for n in range(5)]
    assert [view.sale_table_number for view in views] == [1, 2, 3, 2, 2]


def test_places_go_by_score_and_then_cash():
    assert table(4, bars=(3, 5, 3, 3), cash=(1, 0, 2, 1)).places() == (3, 1, 2, 3)


def test_a_stand_in_allows_the_draws():
    view = arranged(table(bag=heap(1)), phase="draw", to_move=None).view(None)
    assert stand_in(view, ["draw red"] * 3, random.Random(0)).chance_counts()["draw red"] >= 3
