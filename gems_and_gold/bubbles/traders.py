"""Simulated traders, for a rehearsal or for one student to trade against.

Each follows a plain rule, and knows only what a person in its seat would. Any bubble that they make
is there because we wrote it in, so it is no evidence about people.
"""

import random
from collections.abc import Callable

from gems_and_gold.common.money import cents

from .asset import MOST_MONEY
from .call_market import Order
from .trading import Floor, Ticket


def value_trader(floor: Floor, rng: random.Random) -> float:
    """Expects the price to be the fundamental value."""
    return floor.value


def trend_follower(floor: Floor, rng: random.Random) -> float:
    """Expects the last change of price to happen again, and at first a rise."""
    prices = floor.prices or [floor.value]
    change = prices[-1] - prices[-2] if len(prices) > 1 else 0.1 * prices[-1]
    return sobered(floor, prices[-1] + change)


def guesser(floor: Floor, rng: random.Random) -> float:
    """Expects anything within a quarter of the last price."""
    return sobered(floor, (floor.prices or [floor.value])[-1]) * rng.uniform(0.75, 1.25)


def sobered(floor: Floor, price: float) -> float:
    """Over the last third of the market, everybody comes round to the fundamental value."""
    periods = floor.terms.asset.periods
    return floor.value + (price - floor.value) * min(3 * (periods - floor.period) / periods, 1)


KINDS: dict[str, Callable[[Floor, random.Random], float]] = {
    "value trader": value_trader,
    "trend follower": trend_follower,
    "guesser": guesser,
}


def kind_of(seat: int) -> str:
    """The kinds take turns round the seats."""
    return list(KINDS)[seat % len(KINDS)]


def ticket_of(kind: str, floor: Floor, seat: int, rng: random.Random) -> Ticket:
    """Every kind buys a share or two below the price that it expects, and sells one above it."""
    expected = min(max(KINDS[kind](floor, rng), 0.02), MOST_MONEY / 2)
    margin = max(expected * rng.uniform(0, 0.05), 0.01)
    bid, ask = cents(expected - margin), cents(expected + margin)
    wanted = min(rng.randint(1, 2), int(floor.budget(seat) // bid))
    return Ticket(
        buy=Order(bid, wanted) if wanted else None,
        sell=Order(ask, 1) if floor.shares[seat] else None,
        forecast=cents(expected),
    )
