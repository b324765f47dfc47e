"""Hand-worked examples of each rule of Kollier."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kolliergame
from gems_and_gold import IllegalMove
from kolliergame import Rules, new_state
from tests.playing import arranged, play, random_states, starts

NAMES = [gem.name for gem in Rules().gems]


def heap(**counts):
    return tuple(counts.get(name, 0) for name in NAMES)


def held(state, seat):
    return {name: n for name, n in state.view(None).gems[seat].items() if n}


def lot(players=3, rules=None, **facts):
    """Seat 0 is about to auction an emerald."""
    return arranged(new_state(players, rules=rules), **facts).play("reveal emerald")


def round_seven(**facts):
    """Seat 1 has $2,000, two jades, an opal and a quartz: (2 + 4 + 2) x 2 + 1 = $17,000 in gems."""
    gems = (heap(), heap(jade=2, opal=1, quartz=1), heap())
    return lot(**{"round": 7, "gems": gems, "cash": (20_000, 2000, 38_000)} | facts)


@pytest.mark.parametrize(("players", "each"), [(3, 20_000), (4, 15_000), (5, 12_000), (6, 10_000)])
def test_money_is_shared_equally(players, each):
    assert new_state(players).cash == (each,) * players


def test_a_remainder_starts_in_the_bank():
    view = new_state(3, rules=Rules(money=62_000)).view(None)
    assert (view.cash, view.bank) == ((20_000,) * 3, 2000)


def test_the_first_deck_has_34_cards_and_no_precious_gem():
    counts = dict(zip(NAMES, (7, 6, 5, 5, 4, 4, 3), strict=False))
    expected = tuple((f"reveal {name}", Fraction(n, 34)) for name, n in counts.items())
    assert new_state(3).chance_outcomes() == expected


@pytest.mark.parametrize(("players", "cards"), [(3, 6), (4, 5), (5, 5), (6, 4)])
def test_cards_are_turned_up_until_the_threshold(players, cards):
    state = play(new_state(players), ", ".join(["reveal quartz"] * (cards - 1)))
    assert state.is_chance
    assert state.play("reveal quartz").to_move == 0


def test_the_reserve_runs_from_1000_to_the_auctioneers_means():
    assert lot(cash=(3000, 0, 0)).legal_moves() == (
        "open 1000",
        "open 2000",
        "open 3000",
        "falling",
    )
    assert lot(cash=(0, 0, 0)).legal_moves() == ("falling",)


def test_the_highest_bid_wins_and_the_commission_is_rounded_up():
    state = play(lot(), "open 4000, bid 5000, bid 6000, bid 7000, pass")
    assert state.cash == (24_000, 13_000, 20_000)
    assert (state.view(None).bank, held(state, 1)) == (3000, {"emerald": 1})
    assert (state.view(None).round, state.view(None).auctioneer) == (2, 1)


def test_a_pass_is_final_and_the_auctioneer_never_bids():
    state, asked = lot(4).play("open 1000"), []
    for move in ("pass", "bid 2000", "bid 3000", "bid 4000", "pass"):
        asked.append(state.to_move)
        state = state.play(move)
    assert (asked, held(state, 2)) == ([1, 2, 3, 2, 3], {"emerald": 1})


def test_a_bid_must_beat_the_price_and_a_player_who_cannot_is_still_asked():
    state = lot(cash=(20_000, 7000, 5000)).play("open 5000")
    assert state.legal_moves() == ("bid 6000", "bid 7000", "pass")
    assert (state.play("pass").to_move, state.play("pass").legal_moves()) == (2, ("pass",))


def test_with_no_bid_the_auctioneer_buys_at_the_reserve_and_earns_nothing():
    state = play(lot(), "open 4000, pass, pass")
    assert (state.cash, held(state, 0)) == ((16_000, 20_000, 20_000), {"emerald": 1})


def test_gems_count_as_means_from_round_seven():
    assert round_seven().play("open 1000").legal_moves()[-2] == "bid 19000"
    assert round_seven(round=6).play("open 1000").legal_moves()[-2] == "bid 2000"


def test_a_necklace_pays_at_its_full_value():
    state = play(round_seven(), "open 1000, bid 17000, pass, give jade, give jade")
    assert state.legal_moves() == ("give quartz", "give opal")
    state = play(state, "give opal, pay")
    assert state.legal_moves() == ("commission cash", "commission jade", "commission opal")
    assert held(state, 1) == {"quartz": 1}  # the lot comes only after the commission
    state = state.play("commission cash")
    assert (state.cash, held(state, 1)) == ((29_000, 1000, 38_000), {"quartz": 1, "emerald": 1})


def test_giving_stops_at_the_price_and_there_is_no_change():
    state = play(round_seven(), "open 1000, bid 3000, pass, give opal")
    assert state.legal_moves() == ("pay",)
    assert state.play("pay").cash == (20_000, 2000, 38_000)


def test_a_gem_as_commission_leaves_the_rest_to_the_bank():
    state = play(
        round_seven(), "open 1000, bid 7000, pass, give opal, give jade, pay, commission opal"
    )
    assert (state.cash, held(state, 0)) == ((20_000, 1000, 38_000), {"opal": 1})
    assert tuple(state.view(None).bank_gems.values()) == heap(jade=1)


def test_from_round_seven_even_a_buyer_with_no_gems_has_a_payment_move():
    state = play(round_seven(), "open 1000, pass, bid 4000")
    assert (state.to_move, state.legal_moves()) == (2, ("pay",))
    assert state.play("pay").cash == (22_000, 2000, 34_000)


def test_an_auctioneer_who_buys_gives_every_gem_to_the_bank():
    state = play(round_seven(auctioneer=1), "open 4000, pass, pass, give opal, pay")
    assert state.is_chance
    assert (state.cash, state.view(None).bank_gems["opal"]) == ((20_000, 2000, 38_000), 1)


def test_a_falling_price_drops_after_each_round_of_passes_and_earns_the_minimum():
    state = play(lot(), "falling, pass, pass, pass, buy, sell")
    assert (state.cash, state.view(None).bank) == ((24_000, 20_000, 15_000), 1000)


def test_a_falling_commission_above_the_minimum_is_half_rounded_up():
    state = play(new_state(3), "reveal opal, reveal sapphire, falling, buy, sell")
    assert state.cash == (26_000, 9000, 20_000)


def test_a_falling_auction_is_cash_only():
    assert round_seven().play("falling").legal_moves() == ("pass",)


def test_when_all_pass_at_zero_the_auctioneer_gets_the_lot_free():
    state = play(lot(), "falling" + ", pass" * 13)
    assert (state.view(None).price, state.legal_moves()) == (0, ("buy", "pass"))
    state = state.play("pass")
    assert (state.cash, held(state, 0)) == ((20_000,) * 3, {"emerald": 1})


def test_pre_emption_compensates_the_would_be_buyer():
    state = play(lot(), "falling, buy, preempt")
    assert (state.cash, held(state, 0)) == ((13_000, 21_000, 20_000), {"emerald": 1})


@pytest.mark.parametrize(("cash", "moves"), [(6000, ("sell",)), (7000, ("sell", "preempt"))])
def test_pre_emption_needs_the_price_and_the_compensation(cash, moves):
    assert play(lot(cash=(cash, 6000, 0)), "falling, buy").legal_moves() == moves


def test_house_rules_change_the_commission_the_compensation_and_the_next_auctioneer():
    rules = Rules(
        commission_percent=10, min_falling_commission=0, compensation=3000, buyer_auctions_next=True
    )
    sold = play(lot(rules=rules), "falling, pass, buy, sell")
    assert (sold.cash, sold.view(None).auctioneer) == ((21_000, 20_000, 14_000), 2)
    assert play(lot(rules=rules), "falling, buy, preempt").cash == (11_000, 23_000, 20_000)


def test_the_second_deck_takes_the_banks_gems_and_the_same_lot_goes_on():
    state = arranged(new_state(3), deck=heap(jade=1), bank_gems=heap(opal=1)).play("reveal jade")
    view = state.view(None)
    assert (view.lot, tuple(view.deck.values())) == (
        ("jade",),
        heap(opal=1, topaz=3, ruby=2, diamond=1),
    )


def test_the_second_deck_is_made_only_when_a_card_is_needed():
    state = round_seven(deck=heap(emerald=1))
    assert not state.view(None).second_deck
    state = play(state, "open 1000, bid 2000, pass, give jade, pay, commission cash")
    assert "reveal jade" in state.legal_moves()


def test_a_short_last_lot_is_auctioned_and_late_gems_stay_in_the_bank():
    last = {"second_deck": True, "set_aside": heap(), "bank_gems": heap(ruby=1)}
    state = arranged(new_state(3), deck=heap(jade=1), **last).play("reveal jade")
    assert play(state, "falling, buy, sell").is_over


@pytest.mark.parametrize(
    ("rival", "cash", "winners"),
    [
        (heap(opal=2, diamond=1), (50_000, 0, 0), (1,)),  # 36,000 beats 28,000, whatever the cash
        (heap(garnet=2, topaz=1), (9000, 7000, 0), (0,)),  # 28,000 each, and 8,000 beats 7,000
        (heap(garnet=2, topaz=1), (8000, 7000, 40_000), (0, 1)),
    ],
)
def test_the_best_necklace_wins_then_cash_then_it_is_shared(rival, cash, winners):
    last = {"second_deck": True, "set_aside": heap(), "deck": heap(emerald=1)}
    state = lot(gems=(heap(opal=2), rival, heap()), cash=cash, **last)
    assert state.winners() == ()
    state = play(state, "open 1000, pass, pass")
    assert (state.scores()[0], state.winners()) == (28_000, winners)


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("open 5000", "bid 9000", r"\$2,000, and gems count as payment only from round 7"),
        ("open 5000", "bid 5000", r"above \$5,000"),
        ("open 1000", "bid 1500", r"multiple of \$1,000. They may bid \$2,000, or pass"),
        ("open 1000", "buy", "an open auction is under way"),
        ("falling", "buy", "cash only"),
    ],
)
def test_a_refusal_teaches_the_rule(moves, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(round_seven(round=6), moves).play(move)


def test_events_name_the_source_of_their_rule():
    def sources(rules, moves, move):
        return {e.rule: e.source for e in play(lot(rules=rules), moves).explain(move)}

    assert sources(None, "falling, buy", "sell")["minimum commission"] == "published"
    assert sources(None, "open 1000, pass", "pass")["no bids"] == "assumed"
    assert sources(None, "open 1000, pass", "bid 2000")["payment"] == "review"
    assert sources(Rules(compensation=0), "falling, buy", "preempt")["pre-emption"] == "house"


@pytest.mark.slow
@given(starts(kolliergame), st.integers(0, 999))
def test_money_and_gems_are_conserved(start, seed):
    for state, _ in random_states(start, seed):
        view = state.view(None)
        assert sum(view.cash) + view.bank == view.rules.money
        assert all(cash >= 0 and cash % 1000 == 0 for cash in view.cash)
        heaps = (*view.gems, view.deck, view.set_aside, view.bank_gems, view.given)
        for name, _, cards in view.rules.gems:
            assert min(h[name] for h in heaps) >= 0
            assert sum(h[name] for h in heaps) + view.lot.count(name) == cards
