"""The labs of lessons 21 to 23, against amounts worked by hand."""

import ipywidgets
import pytest
from pytest import approx

import kolliergame
from kolliergame.bots import heuristic_bot
from tests.widgets.on_screen import all_text, drawn, move, on_show, text
from widgets import labs

OPALS = {"Ada": [65_000, 40_000], "Ben": [37_000, 24_000], "Cy": [26_000, 16_000]}
RING = {"Ada": 8000, "Ben": 12_000, "Cy": 14_000}


def played(players, seed, until):
    game = kolliergame.new_game(players, seed=seed)
    while not game.state.is_over and (view := game.state.view(game.state.to_move)).round < until:
        game.play(heuristic_bot(view, None))
    return game


def test_the_lessons_positions_have_the_values_that_their_prose_quotes():
    view = played(3, 138, 8).state.view(None)
    assert view.deck["opal"] == 4
    for hand, values in zip(view.gems, OPALS.values(), strict=True):
        grown = [{**hand, "opal": hand["opal"] + count} for count in (0, 2, 4)]
        none, one, two = (kolliergame.best_necklace(gems).value for gems in grown)
        assert [one - none, two - one] == values
    view = played(4, 40, 4).state.view(None)
    assert (view.auctioneer, [view.lot_gain(seat) for seat in range(3)]) == (3, [*RING.values()])
    assert min(view.cash[:3]) >= max(RING.values())


def test_shading_the_second_bid_pays_at_a_uniform_price_and_not_under_vickrey():
    lab = labs.UnitsLab(OPALS)
    assert "You win 2 units. Ben's bid of $37,000 sets" in text(lab)
    assert "Your profit $31,000 $0 $42,000 Revenue $74,000 $105,000 $63,000" in text(lab)
    assert drawn(lab, "uniform prices")["y"] == [37_000] * 4
    assert drawn(lab, "pay-as-bid prices")["y"] == [65_000] * 2 + [40_000] * 2
    assert drawn(lab, "vickrey prices")["y"] == [26_000] * 2 + [37_000] * 2
    assert (max(drawn(lab, "uniform")["y"]), max(drawn(lab, "vickrey")["y"])) == (39_000, 42_000)
    move(lab, "Second bid", 30_000)
    assert "You win 1 unit. Your own bid of $30,000 sets" in text(lab)
    assert drawn(lab, "you")["y"] == [35_000, 0, 39_000]
    move(lab, "Units", 6)
    assert "No bid loses" in text(lab)


def test_a_lie_pays_for_a_slot_only_under_gsp_and_only_with_a_good_second_slot():
    lab = labs.SlotsLab()
    assert drawn(lab, "you")["y"] == [700, 1300]
    move(lab, "Your bid", 5)
    assert "GSP leaves you $1,125, $425 more than an honest bid" in text(lab)
    assert "VCG leaves you $1,125, $175 less than an honest bid" in text(lab)
    assert "Ben $6.50 200 $1,000 $625 You $5.00 150 $375 $375 Cy $2.50 0 $0 $0" in text(lab)
    move(lab, "Second slot's clicks", 0)
    assert drawn(lab, "gsp")["y"] == drawn(lab, "vcg")["y"] == [0, 0, 0, 0, 700, 700]


def test_a_bidder_who_needs_a_pair_is_exposed_and_vcg_can_earn_nothing():
    game = played(3, 4, 7)
    lab = labs.PairLab(game.state, seat=2, gem="emerald", names=game.players)
    # Cy: (7 + 2 + 2 + 6 + 6) x 3 kinds, less (7 + 2 + 2) x 2. Ben: (7 + 6 + 6) x 2, from nothing.
    assert "Ben: one adds $38,000, two add $38,000 " in text(lab)
    assert "Cy: one adds $0, two add $47,000" in text(lab)
    assert set(drawn(lab, "in turn")["y"]) == {0, 47_000 - 2 * 38_000}
    move(lab, "Your bid for the first", 50_000)
    assert "you win 2 gems and lose $29,000. Under VCG you gain $7,000" in text(lab)
    move(lab, "Two of", "quartz")  # whose slider is shorter than the bid
    assert "by VCG Ada 1, Ben 1 $37,000 $0" in text(lab)
    assert drawn(lab, "you")["y"] == [-19_000]  # Ada takes the second, and the first is wasted
    assert "win 1 gem and lose $19,000" in text(lab)


def test_a_rings_guard_is_free_only_in_a_second_price_auction():
    lab = labs.RingLab(RING, reserve=2000)
    assert "Ben gains by cheating. With no ring, Cy would gain $2,000" in text(lab)
    assert (drawn(lab, "agent")["y"], drawn(lab, "cheat")["y"]) == ([12_000] * 2, [9999, 10_000])
    move(lab, "Cy's bid", 12_000)
    assert "Ben cannot gain by cheating" in text(lab)
    assert (drawn(lab, "agent")["y"], drawn(lab, "cheat")["y"]) == ([2000, 12_000], [0, 0])
    move(lab, "Reserve", 10_000)
    assert drawn(lab, "agent")["y"] == [2000, 4000]
    move(lab, "Reserve", 15_000)
    assert drawn(lab, "agent")["y"] == [0, 0]
    assert "With no ring, Cy would gain $0" in text(lab)


@pytest.mark.parametrize(("n", "noise"), [(4, 12), (2, 20), (12, 2)])
def test_the_winner_keeps_less_where_the_price_follows_the_worth(n, noise):
    lab = labs.LinkageLab(bidders=n, noise=noise)
    for name, slope in (("first-price", 0), ("second-price", 1 / n), ("english", 1 / 2)):
        low, _, high = drawn(lab, name)["y"]
        assert (high - low) / (2 * noise) == approx(slope)
        assert drawn(lab, f"{name} profit")["y"] == approx([2 * noise * (1 - slope) / (n + 1)])


@pytest.mark.parametrize(
    "make",
    [
        lambda: labs.UnitsLab(
            {"$$a$$<b>": [0, 0], "A very long name": [0], "A very long nose": [0]}
        ),
        lambda: labs.UnitsLab({"Ada": [10, 8], "Ben": [9]}, units=1),
        lambda: labs.RingLab({"Ada": 0, "Ben": 0}),
        lambda: labs.RingLab({1: 10**9, 2: 7}),
        lambda: labs.PairLab(kolliergame.new_state(players=6)),
        labs.SlotsLab,
        labs.LinkageLab,
    ],
)
def test_every_control_can_go_to_both_its_ends(make):
    lab = make()
    for control in on_show(lab, ipywidgets.ValueWidget):
        is_menu = hasattr(control, "options")
        for end in (len(control.options) - 1, 0) if is_menu else (control.max, control.min):
            setattr(control, "index" if is_menu else "value", end)
            assert "nan" not in all_text(lab)
    assert "A picture of" in lab._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: labs.UnitsLab([[10, 8], [9]]), "a dict of 2 to 6 bidders"),
        (lambda: labs.UnitsLab({"Ada": [10], "Ben": [9]}), "give that bidder two values"),
        (lambda: labs.UnitsLab({"Ada": [0, 10], "Ben": [9]}), "the higher first"),
        (lambda: labs.UnitsLab(OPALS, units=7), "units must be a whole number from 1 to 6"),
        (lambda: labs.RingLab({"Ada": 1.5, "Ben": 2}), "values must be a whole number"),
        (lambda: labs.RingLab(RING, reserve=-1), "reserve must be"),
        (lambda: labs.SlotsLab(clicks=300), "clicks must be a whole number from 0 to 200"),
        (lambda: labs.PairLab(kolliergame.new_game(3)), "such as game.state"),
        (lambda: labs.PairLab(kolliergame.new_state(), gem="diamond"), "two cards to come"),
        (lambda: labs.PairLab(played(3, 4, 99).state), "Choose an earlier position"),
    ],
)
def test_bad_options_are_refused_by_name(make, message):
    with pytest.raises(ValueError, match=message):
        make()
