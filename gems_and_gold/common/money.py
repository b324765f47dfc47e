"""Amounts of money, written for people."""

import math


def dollars(amount: float, decimals: int | None = 0) -> str:
    """An amount of money. With `decimals=None`, they suit its size. NaN is a dash."""
    if math.isnan(amount):
        return "–"
    if decimals is None:
        decimals = 0 if abs(amount) >= 10_000 else 4 if 1e-4 <= abs(amount) < 0.01 else 2
    rounded = round(float(amount) + 1e-9, decimals)  # the nudge settles ties alike everywhere
    return f"{'-' if rounded < 0 else ''}${abs(rounded):,.{decimals}f}"


def money(amount: float, decimals: int | None = 2) -> str:
    """`dollars` for a page: with cents, and a real minus sign on a loss."""
    return dollars(amount, decimals).replace("-", "−")
