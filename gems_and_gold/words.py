"""Moves and amounts, read from people and written for them."""

import re
from collections.abc import Callable, Iterable, Sequence


def dollars(amount: int) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def tidy(move: object) -> str:
    """The notation for what somebody typed: " Bid  $4,000" is "bid 4000"."""
    words = str(move).lower().replace("$", " ").split()
    is_amount = re.compile(r"[0-9]{1,3}(,[0-9]{3})+").fullmatch
    return " ".join(word.replace(",", "") if is_amount(word) else word for word in words)


def number_in(argument: str) -> int | None:
    return int(argument) if re.fullmatch("-?[0-9]{1,15}", argument) else None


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
