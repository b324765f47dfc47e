"""Advertising slots, sold by the click (Edelman, Ostrovsky and Schwarz 2007)."""

from collections.abc import Iterable
from itertools import pairwise

from gems_and_gold.common import checks

from .sale import Sale, amounts, draw_lots

RULES = ("gsp", "vcg")


def sell_slots(
    bids: Iterable[float], *, clicks: Iterable[float], rule: str = "gsp", seed: int | None = 0
) -> Sale[int | None]:
    """Give the best slot to the highest bid for a click, the next slot to the next, and so on.

    `clicks` is what each slot brings, from the best down. The result's `won` is each bidder's
    slot, counted from 0, or None, and `paid` is for all its clicks. Under the `rule`

    - "gsp", the generalised second price, each click costs the next bid down;
    - "vcg", a winner pays for the clicks that the bidders below lose by being pushed down a slot.

    `seed` breaks ties, and None draws afresh.

    >>> sell_slots([10, 4, 2], clicks=[200, 100], rule="gsp")
    Sale(won=(0, 1, None), paid=(800.0, 200.0, 0.0))
    """
    offers, slots = amounts("bids", bids), _slots(clicks)
    charge = _gsp if checks.one_of("rule", rule, RULES) == "gsp" else _vcg
    tickets = draw_lots(len(offers), seed)
    ranking = sorted(range(len(offers)), key=lambda i: (offers[i], tickets[i]), reverse=True)
    ranked = [offers[bidder] for bidder in ranking]

    won: list[int | None] = [None] * len(offers)
    paid = [0.0] * len(offers)
    for slot, bidder in enumerate(ranking[: len(slots)]):
        won[bidder], paid[bidder] = slot, charge(slots[slot:], ranked[slot + 1 :])
    return Sale(won=tuple(won), paid=tuple(paid))


def envy_free_bids(values: Iterable[float], *, clicks: Iterable[float]) -> tuple[float, ...]:
    """The lowest bids under the generalised second price at which nobody would swap places.

    `values` are for one click, and the bids come in the same order. They are an equilibrium when
    all know the values, and they give the payments of VCG. The top bidder and the losers bid their
    values. Of two like values, the earlier takes the better slot. Slots with like `clicks` give
    tied bids, and the equilibrium then needs the tie to go to the higher value.

    >>> envy_free_bids([10, 4, 2], clicks=[200, 100])
    (10.0, 3.0, 2.0)
    """
    bids, slots = amounts("values", values), _slots(clicks)
    ranking = sorted(range(len(bids)), key=bids.__getitem__, reverse=True)
    ranked = [bids[bidder] for bidder in ranking]
    for slot, bidder in enumerate(ranking[1 : len(slots)], start=1):
        if slots[slot]:  # a slot with no clicks is as good as none
            # This bid is the price of a click in the slot above.
            bids[bidder] = _vcg(slots[slot - 1 :], ranked[slot:]) / slots[slot - 1]
    return tuple(bids)


def _gsp(clicks: list[float], bids_below: list[float]) -> float:
    """The charge for a slot. `clicks` are those of that slot and the ones below."""
    return clicks[0] * bids_below[0] if bids_below else 0.0


def _vcg(clicks: list[float], bids_below: list[float]) -> float:
    lost = [above - below for above, below in pairwise([*clicks, 0.0])]
    return sum((count * bid for count, bid in zip(lost, bids_below, strict=False)), 0.0)


def _slots(clicks: object) -> list[float]:
    slots = amounts("clicks", clicks)
    if not slots or slots != sorted(slots, reverse=True):
        raise checks.impossible("clicks", clicks, "one or more numbers, from the best slot down")
    return slots
