"""Moves, read from people and written for them."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gems_and_gold.common.words import listed


class Offer(NamedTuple):
    """A legal move in plain words: a `label` for its button, and its `consequence`."""

    label: str
    consequence: str


def tidy(move: object) -> str:
    """The notation for what somebody typed: " Bid  $4,000" is "bid 4000"."""
    words = str(move).lower().replace("$", " ").split()
    is_amount = re.compile(r"[0-9]{1,3}(,[0-9]{3})+").fullmatch
    return " ".join(word.replace(",", "") if is_amount(word) else word for word in words)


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
