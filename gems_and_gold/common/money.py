"""Amounts of money, written for people."""

import math
from functools import lru_cache


def dollars(amount: float, decimals: int | None = 0) -> str:
    """An amount of money. With `decimals=None`, they suit its size. NaN is a dash."""
    if math.isnan(amount):
        return "–"
    if decimals is None:
        decimals = 0 if abs(amount) >= 10_000 else 4 if 1e-4 <= abs(amount) < 0.01 else 2
    rounded = round(float(amount) + 1e-9, decimals)  # the nudge settles ties alike everywhere
    return f"{'−' if rounded < 0 else ''}${abs(rounded):,.{decimals}f}"


def cents(amount: float) -> float:
    """The amount, rounded to whole cents."""
    return round(amount, 2) + 0.0  # adding turns -0.0 into 0.0


@lru_cache(maxsize=4096)  # every order redraws a whole market's screens
def price_text(amount: float) -> str:
    """`dollars`, with cents only if the amount has some."""
    return dollars(amount, 0 if cents(amount) == round(amount) else None)
