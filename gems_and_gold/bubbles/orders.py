"""From what a trader types to the end of the period, on a phone and in the solo market alike."""

import random
import re
from collections.abc import Callable, Mapping, Sequence

from .traders import ticket_of
from .trading import Floor

# The boxes of an order form, and what a refusal calls each.
BOXES = {
    "buy_limit": "price to buy",
    "buy_quantity": "quantity to buy",
    "sell_limit": "price to sell",
    "sell_quantity": "quantity to sell",
    "forecast": "forecast",
}
# Nothing in a market has three decimals, so "1,000" is a thousand, as the screens write it.
_THOUSANDS = re.compile(r"\D*[1-9]\d{0,2},\d{3}\D*")


def submit_typed(
    floor: Floor, seat: int, typed: Mapping[str, str], read_number: Callable[[str, str], float]
) -> Floor:
    """Replace the seat's ticket with what is in its `BOXES`. A `ValueError` says why not.

    `read_number` is given a box's text and what it is called.
    """

    def number(box: str) -> float | None:
        text = typed[box].strip()
        if _THOUSANDS.fullmatch(text):
            text = text.replace(",", "")
        return read_number(text, BOXES[box]) if text else None

    def order(side: str) -> tuple[float | None, float | None] | None:
        limit, quantity = number(f"{side}_limit"), number(f"{side}_quantity")
        return None if limit is None and quantity is None else (limit, quantity)

    return floor.submit(seat, buy=order("buy"), sell=order("sell"), forecast=number("forecast"))


def close_period(floor: Floor, kinds: Sequence[str | None], rng: random.Random) -> Floor:
    """Take the simulated traders' orders, and call the market. A person's seat has no kind."""
    for seat, kind in enumerate(kinds):
        if kind:
            floor = floor.submit(seat, **ticket_of(kind, floor, seat, rng)._asdict())
    return floor.call()
