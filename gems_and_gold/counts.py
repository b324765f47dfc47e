"""A heap of like pieces is a tuple of counts, one for each kind: cheap to copy and to hash."""

from collections.abc import Iterable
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


def merged(*heaps: Counts) -> Counts:
    return tuple(map(sum, zip(*heaps, strict=True)))


def named(names: Iterable[str], counts: Iterable[int]) -> dict[str, int]:
    return dict(zip(names, counts, strict=True))


def spread(names: Iterable[str], counts: Counts) -> tuple[str, ...]:
    """Every piece by name: ("jade", "jade", "ruby")."""
    return tuple(name for name, count in zip(names, counts, strict=True) for _ in range(count))
