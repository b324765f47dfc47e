"""The labs that move a Kollier position, against results worked out from the rules."""

import re
from itertools import product

import numpy as np
import pytest
from pytest import approx

import kolliergame
from tests.widgets.labs.test_labs import SAPPHIRE
from tests.widgets.on_screen import all_text, click, drawn, move, text
from widgets import labs

NAMES = ["Ada", "Ben", "Cy"]


def prices(lab):
    found = re.findall(r": \w+ pays \$([\d,]+)", text(lab))
    return [int(price.replace(",", "")) for price in found]


def test_either_format_sells_within_a_step_of_the_runner_ups_worth():
    lab = labs.FormatLab(SAPPHIRE, [0, 0, 0], names=NAMES)
    for ben, cy in product(range(2500, 7000, 1000), repeat=2):
        move(lab, "Worth to Ben", ben)
        move(lab, "Worth to Cy", cy)
        assert prices(lab) == approx([min(ben, cy)] * 2, abs=500)
        assert "More cash would change nothing" in text(lab)


def test_above_the_base_value_the_formats_part():
    lab = labs.FormatLab(SAPPHIRE, [0, 11_500, 13_500], names=NAMES)
    assert "Open: Cy pays $11,000. Falling: Ben pays $7,000." in text(lab)


def test_a_rivals_lack_of_cash_lowers_the_price_and_your_own_loses_the_lot():
    lab = labs.FormatLab(SAPPHIRE, [0, 6500, 4500], names=NAMES, formats=["falling"])
    move(lab, "Cy's cash", 2000)
    assert "Falling Ben pays $2,000 Ben pays $4,000" in text(lab)
    assert "Cash changes the result" in text(lab)
    assert "Open" not in all_text(lab)
    move(lab, "Cy's cash", 20_000)
    move(lab, "Ben's cash", 2000)
    assert "Falling Cy pays $3,000 Ben pays $4,000" in text(lab)


def test_late_in_a_game_gems_pay_in_the_open_auction_alone():
    hands = [[], ["emerald", "emerald"], []]
    state = kolliergame.set_up(cash=[9000, 0, 9000], gems=hands, lot=["sapphire"], round=7)
    lab = labs.FormatLab(state, [0, 9500, 3500], names=NAMES)
    assert "Open: Ben pays $4,000. Falling: Cy pays $1,000." in text(lab)


def test_two_more_cards_make_a_necklace_only_as_a_pair():
    lab = labs.GuessLab()
    move(lab, "Cards to win", 2)
    pairs = [21, 15, 10, 10, 6, 6]  # of quartz to emerald, among the 528 that 33 cards make
    chances = np.array([528 - sum(pairs), *pairs]) / 528
    adds = np.array([0, *(2 * (7000 + 2 * side) for side in range(1000, 7000, 1000))])
    both = np.outer(chances, chances)
    assert drawn(lab, "truth")["y"] == approx([chances @ adds] * 2)
    highest = [chances @ adds, (both * np.maximum.outer(adds, adds)).sum()]
    assert drawn(lab, "highest")["y"][:2] == approx(highest)


@pytest.mark.slow
def test_the_highest_guess_matches_real_deals_and_falls_with_more_thought():
    def value(hand):
        return kolliergame.best_necklace(hand).value

    deck = [gem for gem, count in SAPPHIRE.view(None).deck.items() for _ in range(count)]
    rng = np.random.default_rng(1)
    deals = [rng.choice(deck, 4, replace=False).tolist() for _ in range(4000)]
    adds = np.array([value([*deal, "sapphire"]) - value(deal) for deal in deals])
    lab = labs.GuessLab()
    (truth, _), (highest,) = drawn(lab, "truth")["y"], drawn(lab, "here")["y"]
    assert truth == approx(adds.mean(), rel=0.08)
    assert highest == approx(adds.reshape(-1, 4).max(axis=1).mean(), rel=0.06)
    assert (round(truth, -2), round(highest, -3)) == (7400, 21_000)  # as lesson 8 quotes them

    move(lab, "Deals imagined", 20)
    assert drawn(lab, "highest")["y"][0] == approx(truth)
    assert truth < drawn(lab, "here")["y"][0] < highest
    before = text(lab)
    click(lab, "guess")
    assert text(lab) != before
