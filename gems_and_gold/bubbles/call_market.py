"""A call market: all the orders meet at once, and trade at one price."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gems_and_gold.common import checks


class Order(NamedTuple):
    """Buy up to `quantity` shares at `limit` or less, or sell them at `limit` or more."""

    limit: float
    quantity: int


@dataclass(frozen=True)
class Clearing:
    """The `price` (NaN with no trade), the `volume`, and what each order `bought` or `sold`."""

    price: float
    volume: int
    bought: tuple[int, ...]
    sold: tuple[int, ...]


def clear(
    buys: Iterable[Sequence[float]], sells: Iterable[Sequence[float]], *, seed: int = 0
) -> Clearing:
    """Match the keenest buyers with the keenest sellers, for as long as their limits allow.

    Each order is a pair (limit, quantity). All trade at the middle of the prices at which nobody
    would want to trade more or less. `seed` draws lots between orders with the same limit.

    >>> clear(buys=[(10, 2), (8, 1), (5, 3)], sells=[(4, 1), (7, 3)])
    Clearing(price=7.0, volume=3, bought=(2, 1, 0), sold=(1, 2))
    """
    bids, asks = _orders("buys", buys), _orders("sells", sells)
    lots = random.Random(checks.whole("seed", seed, least=0))
    # The keenest order of each queue is its last.
    buyers = sorted(range(len(bids)), key=lambda i: (bids[i].limit, lots.random()))
    sellers = sorted(range(len(asks)), key=lambda i: (-asks[i].limit, lots.random()))

    bought, sold = [0] * len(bids), [0] * len(asks)
    while buyers and sellers and bids[buyers[-1]].limit >= asks[sellers[-1]].limit:
        b, s = buyers[-1], sellers[-1]
        shares = min(bids[b].quantity - bought[b], asks[s].quantity - sold[s])
        bought[b] += shares
        sold[s] += shares
        if bought[b] == bids[b].quantity:
            buyers.pop()
        if sold[s] == asks[s].quantity:
            sellers.pop()

    price = math.nan
    if any(bought):
        lowest = max(_matched(asks, sold) + _unmatched(bids, bought))
        highest = min(_matched(bids, bought) + _unmatched(asks, sold))
        price = lowest / 2 + highest / 2
    return Clearing(price, sum(bought), tuple(bought), tuple(sold))


def _matched(orders: list[Order], filled: list[int]) -> list[float]:
    return [order.limit for order, n in zip(orders, filled, strict=True) if n]


def _unmatched(orders: list[Order], filled: list[int]) -> list[float]:
    return [order.limit for order, n in zip(orders, filled, strict=True) if n < order.quantity]


def _orders(name: str, given: Any) -> list[Order]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise checks.impossible(name, given, "a list of (limit, quantity) pairs")
    orders = []
    for pair in given.tolist() if isinstance(given, np.ndarray) else given:
        limit, quantity = checks.record(f"Each order in {name}", pair, Order._fields)
        limit = checks.number(f"Each limit in {name}", limit, least=0)
        orders.append(Order(limit, checks.whole(f"Each quantity in {name}", quantity, least=0)))
    return orders
