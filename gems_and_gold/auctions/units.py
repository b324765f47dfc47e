"""Several like units sold at once. The highest bids win, and three rules say what they cost."""

import math
from collections.abc import Iterable

from gems_and_gold.common import checks

from .sale import Sale, amount, amounts, draw_lots, entries

RULES = ("uniform", "pay-as-bid", "vickrey")


def sell_units(
    bids: Iterable[Iterable[float]],
    *,
    units: int,
    rule: str = "uniform",
    reserve: float = 0.0,
    seed: int | None = 0,
) -> Sale[int]:
    """Sell `units` like units to the highest bids that reach the `reserve`.

    `bids` has a list for each bidder, with one bid for each unit wanted, in any order. The
    result's `won` counts each bidder's units. Under the `rule`

    - "uniform", every unit costs the highest losing bid;
    - "pay-as-bid", each unit costs the bid that won it;
    - "vickrey", a winner of k units pays the k highest losing bids of the other bidders.

    The reserve stands in for a missing losing bid. `seed` breaks ties, and None draws afresh.

    >>> sell_units([[10, 8, 1], [9, 3], [6]], units=3, rule="vickrey")
    Sale(won=(2, 1, 0), paid=(9.0, 6.0, 0.0))
    """
    listed = entries("bids", bids, "a list with a list of bids for each bidder")
    prices = unit_prices(
        [amounts(f"bids[{bidder}]", own) for bidder, own in enumerate(listed)],
        units=checks.whole("units", units, least=1),
        rule=checks.one_of("rule", rule, RULES),
        reserve=amount("reserve", reserve),
        seed=seed,
    )
    return Sale(won=tuple(map(len, prices)), paid=tuple(map(math.fsum, prices)))


def demand(bids: list[list[float]], seed: int | None = 0) -> list[tuple[float, int]]:
    """Every bid with its bidder, from the highest down."""
    tickets = draw_lots(len(bids), seed)
    everyone = [(bid, bidder) for bidder, own in enumerate(bids) for bid in own]
    return sorted(everyone, key=lambda entry: (entry[0], tickets[entry[1]]), reverse=True)


def unit_prices(
    bids: list[list[float]], *, units: int, rule: str, reserve: float = 0.0, seed: int | None = 0
) -> list[list[float]]:
    """For each bidder, the price of the first unit won, the second, and so on."""
    ranked = [(bid, bidder) for bid, bidder in demand(bids, seed) if bid >= reserve]
    winning, losing = ranked[:units], ranked[units:]
    won: list[list[float]] = [[] for _ in bids]
    for bid, bidder in winning:
        won[bidder].append(bid)

    if rule == "pay-as-bid":
        return won
    if rule == "uniform":
        price = losing[0][0] if losing else reserve
        return [[price] * len(own) for own in won]
    return [_displaced(bidder, len(own), losing, reserve) for bidder, own in enumerate(won)]


def _displaced(
    winner: int, count: int, losing: list[tuple[float, int]], reserve: float
) -> list[float]:
    """The rivals' bids that would have won these units. The first unit displaces the lowest."""
    rivals = (bid for bid, bidder in losing if bidder != winner)
    return sorted(next(rivals, reserve) for _ in range(count))
