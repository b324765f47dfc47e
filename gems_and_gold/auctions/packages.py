"""Unlike items sold in packages, by the Vickrey-Clarke-Groves (VCG) rule."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from gems_and_gold.common import checks

from .numerics.array_types import Floats
from .sale import Sale, amount, draw_lots, entries

MOST_ITEMS = 12
# Totals that differ by less than this share are equal: in floats, 0.1 + 0.2 is not quite 0.3.
_ROUNDING = 4e-15


class _Offer(NamedTuple):
    package: tuple[Hashable, ...]
    items: int  # the same package, with a bit for each item
    bid: float


_NOTHING = _Offer((), 0, 0.0)


def sell_packages(
    bids: Iterable[Mapping[Any, float]], *, seed: int | None = 0
) -> Sale[tuple[Hashable, ...]]:
    """Share out items so that the winning bids add up to the most, and charge by VCG.

    `bids` has a dict for each bidder, from a package (a tuple of items) to the bid for all of it.
    Each bidder wins at most one of their packages, and pays what the others lose by that. The
    result's `won` is each bidder's package, or `()`. A bid of 0 wins nothing.

    There may be 12 items at most, as the work doubles with each. `seed` breaks ties, and None
    draws afresh.

    >>> sell_packages([{("A", "B"): 10}, {("A",): 10}, {("B",): 10}])
    Sale(won=((), ('A',), ('B',)), paid=(0.0, 0.0, 0.0))
    """
    offers, items = _read(bids)
    won = _share_out(offers, items, seed)
    paid = [0.0] * len(offers)
    for winner, offer in enumerate(won):
        if offer.package:
            others = _best_totals(offers[:winner] + offers[winner + 1 :], items)[-1]
            # The others' best with every item, less their best with what the winner leaves.
            with_all, with_rest = float(others[items]), float(others[items - offer.items])
            if not _is_tie(with_all, with_rest):
                paid[winner] = min(with_all - with_rest, offer.bid)
    return Sale(won=tuple(offer.package for offer in won), paid=tuple(paid))


def _best_totals(offers: list[list[_Offer]], items: int) -> list[Floats]:
    """`totals[k][s]` is the most that the first k bidders' bids add up to, from the items in s."""
    sets = np.arange(items + 1)
    totals: list[Floats] = [np.zeros(items + 1)]
    for own in offers:
        before, best = totals[-1], totals[-1].copy()
        for offer in own:
            fits = sets[sets & offer.items == offer.items]
            best[fits] = np.maximum(best[fits], before[fits - offer.items] + offer.bid)
        totals.append(best)
    return totals


def _share_out(offers: list[list[_Offer]], items: int, seed: int | None) -> list[_Offer]:
    """Walk back through the best totals, to find the offer that each bidder added to them."""
    tickets = iter(draw_lots(len(offers) + sum(map(len, offers)), seed))
    order = sorted(range(len(offers)), key=lambda _: next(tickets))
    shuffled = [sorted(offers[bidder], key=lambda _: next(tickets)) for bidder in order]
    totals = _best_totals(shuffled, items)

    won = [_NOTHING] * len(offers)
    for k in reversed(range(len(order))):
        fitting = [offer for offer in shuffled[k] if items & offer.items == offer.items]
        choices = [_NOTHING, *fitting]
        sums = [totals[k][items - offer.items] + offer.bid for offer in choices]
        best = max(sums)
        won[order[k]] = choices[[_is_tie(total, best) for total in sums].index(True)]
        items -= won[order[k]].items
    return won


def _is_tie(total: float, other: float) -> bool:
    return math.isclose(total, other, rel_tol=_ROUNDING)


def _read(bids: object) -> tuple[list[list[_Offer]], int]:
    """Each bidder's offers, and the set of all the items."""
    bits: dict[Hashable, int] = {}
    offers: list[list[_Offer]] = []
    for bidder, own in enumerate(entries("bids", bids, "a list with a dict for each bidder")):
        if not isinstance(own, Mapping):
            raise checks.impossible(f"bids[{bidder}]", own, "a dict, such as {('A', 'B'): 10}")
        offers.append([])
        for given, bid in own.items():
            package = _package(f"A package in bids[{bidder}]", given)
            items = sum(bits.setdefault(item, 1 << len(bits)) for item in package)
            offers[-1].append(_Offer(package, items, amount(f"bids[{bidder}][{given!r}]", bid)))
    if len(bits) > MOST_ITEMS:
        raise ValueError(
            f"These bids name {len(bits)} items, and the limit is {MOST_ITEMS}: "
            "the work of sharing them out doubles with each item."
        )
    return offers, sum(bits.values())


def _package(name: str, given: object) -> tuple[Hashable, ...]:
    if not isinstance(given, tuple | frozenset) or not given:
        raise checks.impossible(name, given, "a tuple of items, such as ('A', 'B') or ('A',)")
    if len(set(given)) < len(given):
        raise ValueError(
            f"{name} names an item twice: {given!r}. "
            "Give like items names of their own, such as 'jade 1' and 'jade 2'."
        )
    return tuple(given) if isinstance(given, tuple) else tuple(sorted(given, key=repr))
