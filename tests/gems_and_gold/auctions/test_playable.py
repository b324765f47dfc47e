"""Every playable model deals, bids and settles in a way that agrees with its own theory."""

import json

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from gems_and_gold.auctions import (
    FORMATS,
    Auction,
    CommonValueAuction,
    FirstRefusalAuction,
    Procurement,
    asymmetric_first_price,
)
from gems_and_gold.auctions.formats import BY_NAME, Format
from gems_and_gold.auctions.playable_models import KINDS, model_from, play_of

VALUES = stats.uniform(0, 100)
MODELS = [
    *(Auction(format, bidders=3, distribution=VALUES, reserve=30) for format in FORMATS),
    *(
        CommonValueAuction(format, bidders=4, low=25, high=125, noise=15)
        for format in KINDS["common"].formats
    ),
    *(
        Procurement(format, bidders=3, distribution=VALUES)
        for format in KINDS["procurement"].formats
    ),
    Procurement("second-price", bidders=2, distribution=VALUES, reserve=80),
    Auction("first-price", bidders=5, units=2, distribution=VALUES, reserve=30),
    Auction("english", bidders=5, units=3, distribution=VALUES, reserve=30),
    FirstRefusalAuction(bidders=2, commission=0.2, distribution=VALUES),
    asymmetric_first_price([VALUES, stats.uniform(0, 200)]),
]
every_model = pytest.mark.parametrize("model", MODELS, ids=repr)


def settled(model, bids, luck=None):
    play, bids = play_of(model), np.array(bids, dtype=float)
    luck = np.arange(len(bids)) if luck is None else np.array(luck)
    rivals = play.rivals(np.zeros(len(bids)), bids, luck, play.roles)
    return [column.tolist() for column in play.settle(bids, rivals)]


@every_model
def test_equilibrium_play_earns_the_theorys_revenue(model):
    play, lots = play_of(model), 1500
    draws = np.random.default_rng(1).random((lots, play.seats + 1))
    privates = np.concatenate([play.deal(row, 6)[0] for row in draws])
    groups, roles = np.repeat(np.arange(lots), play.seats), np.tile(play.roles, lots)
    bids = play.bids(privates, roles, groups)
    outcome = play.settle(bids, play.rivals(groups, bids, np.arange(len(bids)), roles))
    takings = np.bincount(groups, outcome.paid)
    assert takings.mean() == approx(play.expected_revenue(), abs=4 * stats.sem(takings))
    assert np.bincount(groups, outcome.won).max() == play.units


@every_model
def test_no_bid_beats_the_theorys_in_any_role(model):
    play = play_of(model)
    for role in set(play.roles):
        bid = play.bids([70], [role])[0]
        gains = play.expected_gain(70, bid + np.array([0, -9, -2, 2, 9]), role)
        assert np.isnan(gains).all() if play.reacts else gains[0] > gains[1:].max()


@every_model
def test_a_description_rebuilds_the_model(model):
    play = play_of(model)
    again = play_of(model_from(json.loads(json.dumps(play.describe()))))
    assert again.describe() == play.describe()
    assert again.expected_revenue() == approx(play.expected_revenue())
    assert again.setting(str, play.roles[0]) == play.setting(str, play.roles[0])


@pytest.mark.parametrize(
    ("format", "paid"),
    [
        ("first-price", [0, 9, 0, 0]),
        ("dutch", [0, 9, 0, 0]),
        ("second-price", [0, 6, 0, 0]),
        ("english", [0, 6, 0, 0]),
        ("all-pay", [6, 9, 0, 2]),
    ],
)
def test_who_pays_what(format, paid):
    won = [False, True, False, False]
    assert settled(Auction(format, bidders=4), [6, 9, np.nan, 2])[:2] == [won, paid]


def test_luck_breaks_a_tie_and_a_lone_bid_pays_the_reserve():
    auction = Auction("second-price", bidders=3, distribution=VALUES, reserve=5)
    assert settled(auction, [7, 7, 7], luck=[1, 3, 2])[:2] == [[False, True, False], [0, 7, 0]]
    assert settled(auction, [4, 7, np.nan])[1] == [0, 5, 0]


@pytest.mark.parametrize(
    ("limit", "outcome"),
    [
        (80, [[False, False, True], [0, 0, 50], [0, 0, 0]]),
        (50, [[False, False, True], [0, 0, 50], [0, 0, 0]]),
        (49, [[True, False, False], [50, 0, 0], [0, 0, 10]]),
        (np.nan, [[True, False, False], [50, 0, 0], [0, 0, 10]]),
    ],
)
def test_the_auctioneer_matches_the_best_bid_or_earns_the_commission(limit, outcome):
    auction = FirstRefusalAuction(bidders=2, commission=0.2, distribution=VALUES)
    assert settled(auction, [50, 20, limit], luck=[3, 2, 1]) == outcome


def test_several_units_go_to_the_highest_bids():
    bids, won = [6, 9, 4, 4, np.nan], [True, True, False, True, False]
    assert settled(Auction("second-price", bidders=5, units=3), bids)[:2] == [won, [4, 4, 0, 4, 0]]
    assert settled(Auction("first-price", bidders=5, units=3), bids)[:2] == [won, [6, 9, 0, 4, 0]]
    assert settled(Auction("english", bidders=3, units=2, reserve=1), [6, 0, 0])[1] == [1, 0, 0]


def test_the_lowest_bid_wins_a_contract_and_a_lone_one_is_paid_the_limit():
    tender = Procurement("second-price", bidders=3, distribution=VALUES)
    assert settled(tender, [60, 40, 70])[:2] == [[False, True, False], [0, 60, 0]]
    assert settled(tender, [np.nan, 40, 170])[1] == [0, 100, 0]
    play, bids = play_of(tender), np.array([60.0, 40, 70])
    outcome = play.settle(bids, play.rivals([0, 0, 0], bids, np.arange(3)))
    assert play.profit(outcome, [55, 35, 65]).tolist() == [0, 25, 0]
    assert not play_of(Procurement("english", bidders=2)).rising


def test_a_first_exit_moves_the_other_bids_but_never_below_the_least_worth():
    play = play_of(CommonValueAuction("english", bidders=3, low=25, high=225, noise=12))
    assert play.bids([100, 110]) == approx([100, 110])
    assert play.bids([100, 110], first_exit=90) == approx([95, 100])
    assert play.bids([100, 110], first_exit=0) == approx([88, 98])
    assert play.bids([30, 40], first_exit=28.5) == approx([28.5, 30])  # from a signal of 20


def test_a_format_that_leaves_out_its_theory_cannot_be_made():
    class ThirdPrice(Format):
        name = "third-price"

    with pytest.raises(TypeError, match=r"bids.*shades"):
        ThirdPrice()
    with pytest.raises(ValueError, match="format must be one of"):
        Auction("third-price", bidders=3)


@pytest.mark.parametrize("name", [n for n, f in BY_NAME.items() if f.units_rule or f.buying_rule])
def test_a_format_with_several_units_or_procurement_pays_as_their_theory_assumes(name):
    format = BY_NAME[name]
    paid = format.pays(np.array([True, False]), np.array([9.0, 4.0]), np.array([4.0, 9.0]))
    assert paid.tolist() == [9 if format.shades else 4, 0]


def test_refusals():
    with pytest.raises(ValueError, match="auction must be"):
        play_of("dutch")
    with pytest.raises(ValueError, match="needs a role: 'A' or 'B'"):
        play_of(MODELS[-1]).bids([1, 2])
