"""The exact solution of a falling auction, against hands worked from the rules."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kolliergame
from kolliergame import solve_falling


def sapphire(players=3, **rules):
    """Seat 0 is about to auction a sapphire, whose base value is $7,000."""
    return kolliergame.new_state(players, rules=kolliergame.Rules(**rules)).play("reveal sapphire")


@pytest.mark.parametrize(
    ("worths", "winner", "price", "gains"),
    [
        # Both want it at the opening price, so the first in line has it.
        ([0, 9000, 20000], 1, 7000, (4000, 2000, 0)),
        # Seat 1 would buy at $2,000, so seat 2 must strike at $3,000.
        ([0, 2500, 6000], 2, 3000, (4000, 0, 3000)),
        # Seat 0 pre-empts at any price, so seat 1 "buys" at once, for the compensation.
        ([20000, 0, 0], 0, 7000, (12000, 1000, 0)),
        # Seat 0 pre-empts below $5,000. Seat 1 would rather buy there than be compensated.
        ([10000, 8000, 0], 1, 5000, (4000, 3000, 0)),
        ([0, 0, 0], 0, 0, (0, 0, 0)),
    ],
)
def test_worked_hands(worths, winner, price, gains):
    solution = solve_falling(sapphire(), worths)
    assert (solution.winner, solution.price, solution.gains) == (winner, price, gains)


def test_a_buyer_needs_the_cash():
    solution = solve_falling(sapphire(money=12000), [50000, 50000, 50000])
    assert solution.moves == ("falling", *["pass"] * 6, "buy", "sell")  # nobody can pay over $4,000
    assert solution.decisions[-1].gains == {"sell": 4000}


def test_it_can_start_in_the_middle():
    state = sapphire().play("falling").play("buy")
    (decision,) = solve_falling(state, [13000, 0, 0]).decisions
    assert decision == (0, 7000, "preempt", {"sell": 4000, "preempt": 5000})


@given(st.lists(st.integers(-2, 16).map(lambda k: k * 1000), min_size=3, max_size=6))
def test_the_moves_are_legal_and_nobody_regrets_one(worths):
    state = start = sapphire(len(worths))
    solution = solve_falling(state, worths)
    for decision in solution.decisions:
        assert state.to_move == decision.seat
        assert decision.gains[decision.move] == solution.gains[decision.seat]
        assert decision.gains[decision.move] == max(decision.gains.values())
        if decision.move != "falling":
            assert set(decision.gains) == set(state.legal_moves())
        state = state.play(decision.move)
    for seat, gems in enumerate(state.view(None).gems):
        gain = state.cash[seat] - start.cash[seat] + gems["sapphire"] * worths[seat]
        assert gain == solution.gains[seat]


@pytest.mark.parametrize(
    "worths", [[1, 2], 5, "123", {0: 1, 1: 1, 2: 1}, {1, 2, 3}, [1, 2, math.nan], [1, 2, "3"]]
)
def test_bad_worths_are_refused(worths):
    with pytest.raises(ValueError, match="worths"):
        solve_falling(sapphire(), worths)


def test_only_a_falling_auction_can_be_solved():
    with pytest.raises(ValueError, match="bidding phase"):
        solve_falling(sapphire().play("open 1000"), [0, 0, 0])
    with pytest.raises(ValueError, match=r"game\.state"):
        solve_falling(kolliergame.new_game(seed=1), [0, 0, 0])
