"""What the sales of many items share: their result, their bids, and the lot that breaks ties."""

import math
import random
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gems_and_gold.common import checks

Won = TypeVar("Won")

MOST_MONEY = 1e100  # so that no sum or product of bids overflows


@dataclass(frozen=True)
class Sale(Generic[Won]):
    """What each bidder `won`, and the total that each `paid`, in the order of the bids.

    `sell_units`, `sell_slots` and `sell_packages` each return one.
    """

    won: tuple[Won, ...]
    paid: tuple[float, ...]

    @property
    def revenue(self) -> float:
        """What the seller takes in all."""
        return math.fsum(self.paid)


def entries(name: str, given: Any, needed: str) -> list[Any]:
    """The entries of a list, a tuple, an array or a Series."""
    is_table = hasattr(given, "columns")  # whose entries would be its column names
    is_scalar = not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0
    if is_table or is_scalar or isinstance(given, str | bytes | Mapping | Set):
        raise checks.impossible(name, given, needed)
    return list(given)


def amount(name: str, given: object) -> float:
    return checks.number(name, given, least=0, most=MOST_MONEY)


def amounts(name: str, given: object) -> list[float]:
    listed = entries(name, given, "a list of numbers")
    return [amount(f"{name}[{i}]", entry) for i, entry in enumerate(listed)]


def draw_lots(count: int, seed: int | None) -> list[float]:
    """A ticket for each contender. The higher ticket wins a tie."""
    rng = random.Random(None if seed is None else checks.whole("seed", seed, least=0))
    return [rng.random() for _ in range(count)]
