"""A heap of like pieces is a tuple of counts, one for each kind: cheap to copy and to hash."""

from collections.abc import Iterable
from functools import lru_cache
from operator import add
from typing import TypeVar

Counts = tuple[int, ...]
T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def added(counts: Counts, index: int, amount: int = 1) -> Counts:
    changed = list(counts)
    changed[index] += amount
    return tuple(changed)


def merged(heap: Counts, *others: Counts) -> Counts:
    for other in others:
        heap = tuple(map(add, heap, other))
    return heap


def named(names: tuple[str, ...], items: tuple[T, ...]) -> dict[str, T]:
    """A new dict of each item by its name: {"jade": 2, "ruby": 1}."""
    return _named(names, items).copy()


@lru_cache(maxsize=4096)  # every view names its heaps, and few of them change from move to move
def _named(names: tuple[str, ...], items: tuple[T, ...]) -> dict[str, T]:
    return dict(zip(names, items, strict=True))


def spread(names: Iterable[str], counts: Counts) -> tuple[str, ...]:
    """Every piece by name: ("jade", "jade", "ruby")."""
    return tuple(name for name, count in zip(names, counts, strict=True) for _ in range(count))
