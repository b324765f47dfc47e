"""Moves and amounts, read from people and written for them."""

import dataclasses
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple


class Offer(NamedTuple):
    """A legal move in plain words: a `label` for its button, and its `consequence`."""

    label: str
    consequence: str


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


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def field_by_field(record: Any) -> str:
    """The repr of a long dataclass, with a line for each public field."""
    names = [field.name for field in dataclasses.fields(record) if field.repr]
    lines = "".join(f"    {name}={getattr(record, name)!r},\n" for name in names)
    return f"{type(record).__name__}(\n{lines})"


def tidy(move: object) -> str:
    """The notation for what somebody typed: " Bid  $4,000" is "bid 4000"."""
    words = str(move).lower().replace("$", " ").split()
    is_amount = re.compile(r"[0-9]{1,3}(,[0-9]{3})+").fullmatch
    return " ".join(word.replace(",", "") if is_amount(word) else word for word in words)


def number_in(argument: str) -> int | None:
    return int(argument) if re.fullmatch("-?[0-9]{1,15}", argument) else None


@lru_cache(maxsize=128)
def moves_for(verb: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """("buy green", "buy red")"""
    return tuple(f"{verb} {name}" for name in names)


def by_verb(moves: Iterable[str]) -> dict[str, list[str]]:
    """{"bid": ["6000", "7000"], "pass": [""]}"""
    grouped: dict[str, list[str]] = {}
    for move in moves:
        verb, _, argument = move.partition(" ")
        grouped.setdefault(verb, []).append(argument)
    return grouped


def choices(moves: Sequence[str], amount: Callable[[int], str] = str) -> str:
    """Moves in a phrase: "bid $6,000 or $7,000, or pass"."""
    phrases = []
    for verb, arguments in by_verb(moves).items():
        if arguments[0].isdigit():
            ends = dict.fromkeys(amount(int(a)) for a in (arguments[0], arguments[-1]))
            options = (" or " if len(arguments) == 2 else " to ").join(ends)
        else:
            options = listed(arguments, "or")
        phrases.append(f"{verb} {options}".strip())
    return ", or ".join(phrases)
