"""The two boards, wide and narrow."""

from itertools import chain
from xml.etree import ElementTree

import pytest

import goldgame
import kolliergame
from gems_and_gold.common.svg import inline
from gems_and_gold.engine.board_parts import Marks, fitted, length
from tests.playing import both_games, played


def drawn(engine, view, names="ABCDEF", **options):
    drawing = engine.picture.board.board(view, names[: view.players], **options)
    return drawing, ElementTree.fromstring(inline(drawing, "A board"))


def words(svg):
    return [element.text for element in svg.iter() if element.tag.endswith("text")]


@both_games
@pytest.mark.parametrize("narrow", [False, True])
def test_every_position_is_drawn_with_all_its_pieces_and_only_offered_moves(engine, narrow):
    game = played(engine, 10_000, players=5, bot=engine.bots.random_bot)
    for state in game.states[::23]:
        view = state.view(state.to_move)
        marks = Marks(moves={move: move for move in view.legal_moves()})
        drawing, svg = drawn(engine, view, marks=marks, narrow=narrow)
        assert drawing.width == (360 if narrow else 720)
        clicks = {element.get("data-click")[5:] for element in svg.findall(".//*[@data-click]")}
        assert clicks <= set(view.legal_moves())
        if engine is kolliergame:
            heaps, others = (*view.gems, view.given), len(view.lot)
        else:
            heaps = (
                view.market,
                view.purchase_table,
                view.silver_table,
                view.sale_table,
                view.shares,
            )
            others = view.black_on_sale_table
        count = sum(sum(heap.values()) for heap in heaps) + others
        assert len(svg.findall(".//*[@data-piece]")) == count


def test_the_price_tag_says_that_gems_may_pay_only_when_they_may():
    state = kolliergame.new_state(rules=kolliergame.Rules(gem_payment_from_round=1))
    lot = state.play("reveal sapphire")
    rising, falling = (
        words(drawn(kolliergame, lot.play(m).view(None))[1]) for m in ("open 1000", "falling")
    )
    assert ("Gems may pay" in rising, "Cash only" in falling) == (True, True)
    assert not any("Gems" in line for line in falling if line)


def test_each_seats_last_move_is_said_in_a_few_words():
    game = kolliergame.new_game(seed=1)
    for move in ("open 1000", "bid 3000"):
        game.play(move)
    said = kolliergame.picture.board.last_moves(chain.from_iterable(game.events()))
    assert said == {0: "Opened at $1,000", 1: "Bid $3,000"}
    game = goldgame.new_game(seed=1)
    for move in ("subsidy 1", "buy red", "place red", "pass", "place blue", "subsidy 1"):
        game.play(move)
    said = goldgame.picture.board.last_moves(chain.from_iterable(game.events()))
    assert said == {0: "Bought 1 red", 1: "Passed", 2: "Took $20"}


@pytest.mark.parametrize("name", ["Al", "W" * 200, "山田" * 30, "Wolfgang Amadeus Mozart"])
def test_a_name_is_shrunk_and_then_cut_to_its_room(name):
    text = ElementTree.fromstring(fitted(0, 0, name, 16, 100))
    size = int(text.get("font-size"))
    assert (size >= 12, length(text.text) * size <= 100, text.text[:2]) == (True, True, name[:2])


def test_a_finished_board_counts_the_turn_in_which_the_game_ended():
    game = played(goldgame)
    turns = len({view.turn for state in game.states if (view := state.view(None)).phase == "turn"})
    for state in game.states[-2:]:  # the last draw, and the end
        shown = words(drawn(goldgame, state.view(None))[1])
        assert any(text.startswith(f"Turn {turns} ·") for text in shown if text)
