import dataclasses
import random

import pytest
from ipywidgets.widgets.widget import _instances

import goldgame
import kolliergame
from gems_and_gold import Game
from tests.playing import arranged, both_games, played
from tests.widgets.clicking import actions, click, elements, source, text
from widgets import AdjustmentStepper, AuctionStepper, HouseRulesLab, NecklaceBuilder
from widgets.steppers.hand_draw import HandDraw
from widgets.steppers.scenes import adjustment_scenes, auction_scenes


def stepper_for(engine, game=None):
    return (AdjustmentStepper if engine is goldgame else AuctionStepper)(game)


def captions(stepper):
    told = []
    for index in range(stepper._transport.length):
        stepper._transport.index = index
        told.append(text(stepper._caption))
    return " ".join(told)


@pytest.mark.parametrize(
    ("scene", "shows"),
    [
        ("a bidding war", "Ben wins at $6,000"),
        ("nobody bids", "Nobody bid, so Ada buys at the reserve"),
        ("payment with a necklace", "form a necklace, and are worth $12,000"),
        ("a gem as commission", "takes one garnet from the payment"),
        ("the minimum commission", "$4,000: the minimum"),
        ("a pre-emption", "Ada pays Cy $1,000"),
        ("a calm rise", "No black case was drawn"),
        ("one black case", "only a warning"),
        ("a crash", "A crash!"),
        ("a marker at the edge", "is at the edge"),
        ("a missing colour", "The market has no"),
        ("a new level", "which now applies"),
        ("unpaid interest", "becomes debt"),
        ("the last adjustment", "Final count"),
    ],
)
def test_each_scene_shows_what_it_is_named_for(scene, shows):
    kind = AuctionStepper if scene in auction_scenes() else AdjustmentStepper
    assert shows in captions(kind(scene=scene.capitalize()))


def test_an_unknown_scene_lists_the_real_ones():
    with pytest.raises(ValueError, match="'a bidding war', 'nobody bids'"):
        AuctionStepper(scene="war")


def test_the_auction_chart_follows_the_price_against_each_players_gain():
    stepper = AuctionStepper(scene="a pre-emption")
    stepper._transport.index = 4  # the card, the format, two passes, and the fall
    assert source(stepper._plot.figure, "price")["y"][1:] == [7000, 7000, 7000, 6000]
    gains = [source(stepper._plot.figure, f"seat {seat}")["gain"][0] for seat in range(3)]
    assert gains == [(7 + 8) * 2000, (7 + 6) * 2000, (7 + 4) * 2000]


def test_another_move_makes_a_branch_beside_the_original():
    stepper = AuctionStepper(scene="a pre-emption")
    stepper._transport.index = 7
    click(stepper, "try sell")
    assert "As played Ada $6,000 $0 What if Cy $6,000 $4,000" in text(stepper)
    assert text(stepper._caption).startswith("What if: Ada sells")
    click(stepper, "show As played")
    assert text(stepper._caption).startswith("Ada pre-empts")


def test_the_same_lot_runs_in_both_formats():
    stepper = AuctionStepper(scene="nobody bids")
    click(stepper, "formats")
    sold = {label: line.event("sold").data for label, line in stepper._lines.items()}
    assert [data["format"] for data in sold.values()] == ["open", "open", "falling"]
    assert {data["gems"][2] for data in sold.values()} == {("emerald",)}


def test_a_draw_chosen_by_hand_shows_its_prices_at_once():
    stepper = AdjustmentStepper(scene="a calm rise")
    assert "draw black" not in actions(stepper)  # the first bag holds none
    bag = stepper._line.states[stepper._line.start + 1]._draft.bag
    colour = goldgame.COLOURS[bag.index(max(bag))]
    for _ in range(5):
        click(stepper, f"draw {colour}")
    row, column = stepper._line.steps[0].board.view(None).markers[colour]
    assert stepper._step.board.view(None).markers[colour] == (row + 3, column)
    price = goldgame.Rules().grid[row + 3][column]
    assert source(stepper._plot.figure, "prices")[colour][-1] == price


def test_each_of_the_nine_stages_can_be_jumped_to():
    stepper = AdjustmentStepper(scene="a crash")
    for stage in range(1, 10):
        click(stepper, f"stage {stage}")
        assert stepper._step.event.data["stage"] == stage


def test_the_hand_draw_gives_away_nothing_of_a_secret_bag():
    line = adjustment_scenes()["a calm rise"]
    state = line.states[line.start + 1]
    bag, shares = state._draft.bag, state._draft.shares
    given = next(c for c in range(5) if shares[0][c])
    taken = max((c for c in range(5) if c != given), key=bag.__getitem__)
    swap = [(c == given) - (c == taken) for c in range(5)]
    other = arranged(
        state,
        bag=tuple(n + d for n, d in zip(bag, swap, strict=True)),
        shares=(tuple(n - d for n, d in zip(shares[0], swap, strict=True)), *shares[1:]),
    )
    twin = dataclasses.replace(line, states=tuple(other if s is state else s for s in line.states))
    for is_open in (True, False):
        pages = {HandDraw(each, is_open=is_open).html() for each in (line, twin)}
        assert len(pages) == (2 if is_open else 1)


@both_games
@pytest.mark.parametrize("decisions", [0, 70, 10_000])
def test_random_clicking_never_fails_changes_the_game_or_makes_models(engine, decisions):
    game, rng = played(engine, decisions, players=4, bot=engine.bots.random_bot), random.Random(0)
    stepper, moves = stepper_for(engine, game), game.moves
    models = set(_instances), len(stepper._plot.figure.references())
    episodes = [e["value"] for e in elements(stepper._menu) if e["tag"] == "option"]
    for _ in range(25):
        click(stepper, "pick ", rng.choice(episodes))
        for _ in range(3):
            stepper._transport.index = rng.randrange(stepper._transport.length)
            click(stepper, rng.choice(actions(stepper)))
    assert game.moves == moves
    assert len(set(_instances) - models[0]) == 0
    assert abs(len(stepper._plot.figure.references()) - models[1]) <= 1  # a scene has one seat less


@both_games
def test_a_stepper_follows_its_game_forwards_and_back(engine):
    game = engine.new_game(seed=1)
    stepper = stepper_for(engine, game)
    before = text(stepper._menu)
    for _ in range(70):
        game.play(engine.bots.heuristic_bot(game.state.view(game.state.to_move), random.Random(0)))
    click(stepper, "pick ", f"{stepper._EPISODE} 2")
    game.undo(decisions=70)
    assert text(stepper._menu) == before


def test_an_assumed_rule_carries_a_mark_that_explains_itself():
    stepper = AuctionStepper(scene="nobody bids")
    stepper._transport.index = 4
    (mark,) = (e for e in elements(stepper._caption) if e.get("class") == "gg-mark")
    assert "is our assumption" in mark["title"]


def test_the_necklace_builder():
    builder = NecklaceBuilder(["opal", "opal", "ruby", "jade"])
    assert "jade +$29,000" in text(builder)  # from 17,000 x 2 to 21,000 x 3
    assert "jade: no partner" in text(builder)
    click(builder, "add diamond")
    assert "add diamond" not in actions(builder)  # there is only one
    assert "$18,000 × 2 kinds = $36,000" in text(builder)
    click(builder, "remove opal")
    assert (builder.necklace.value, "No necklace yet" in text(builder)) == (0, True)
    click(builder, "clear")
    assert builder.necklace.left_over == ()


@both_games
def test_the_house_rules_lab_differs_only_where_the_rule_does(engine):
    lab = HouseRulesLab(engine)
    for rule in lab._rule.options:
        lab._rule.value = rule
        assert lab._value.value != getattr(engine.Rules(), rule)
        lab._value.value = getattr(engine.Rules(), rule)
        default, house = text(lab).split("Default")[1].split("One seed")[0].split("House rule")
        assert default.split() == house.split()


def test_both_formats_sell_the_lot_of_the_what_if_on_show():
    def lots():
        return {label: line.event("sold").data["gems"][2] for label, line in stepper._lines.items()}

    stepper = AuctionStepper(scene="nobody bids")
    click(stepper, "try reveal sapphire")
    click(stepper, "formats")
    changed = dict.fromkeys(("What if", "Open", "Falling"), ("sapphire",))
    assert lots() == {"As played": ("emerald",), **changed}
    click(stepper, "show As played")
    click(stepper, "formats")
    assert (lots()["Open"], lots()["What if"]) == (("emerald",), ("sapphire",))
    assert "Both formats sell the lot of “As played”" in text(stepper)


def test_the_slots_hold_the_draw_of_the_line_on_show():
    def slots():
        return [e["aria-label"] for e in elements(stepper._what_if) if e["tag"] == "svg"]

    stepper = AdjustmentStepper(scene="a calm rise")
    as_played = slots()
    click(stepper, next(a for a in actions(stepper) if a[:4] == "draw" and a[5:] not in slots()[0]))
    chosen = slots()
    click(stepper, "show As played")
    assert slots() == as_played != chosen
    click(stepper, "show What if")
    assert slots() == chosen


@pytest.mark.parametrize("is_open", [True, False])
def test_a_final_count_is_never_made_from_stand_in_shares(is_open):
    hand = HandDraw(adjustment_scenes()["the last adjustment"], is_open=is_open)
    steps = hand.pick(hand.cases[0]).steps
    told = " ".join(step.event.text for step in steps)
    assert ("Final count" in told, " wins " in told, steps[-1].board.is_over) == (is_open,) * 3
    assert ("would end the game" in told) != is_open


def test_a_round_that_was_set_up_after_its_format_is_not_run_in_both():
    game = Game(kolliergame.new_state().play("reveal sapphire").play("falling"), list("ABC"), 1)
    game.play("pass")
    assert ("formats" in actions(AuctionStepper(game)), "formats" in actions(AuctionStepper())) == (
        False,
        True,
    )
