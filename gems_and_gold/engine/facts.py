"""Reading the plain facts of a position, and saying which of them does not add up."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from gems_and_gold.common.checks import check_keys, impossible, sequence, whole
from gems_and_gold.common.counts import Counts

T = TypeVar("T")


def need(is_so: object, otherwise: str) -> None:
    if not is_so:
        raise ValueError(f"That position is impossible: {otherwise}.")


def heap(name: str, given: object, kinds: Sequence[str]) -> Counts:
    """A heap of pieces, from a count for some of the `kinds`, or from a list of their names."""
    if isinstance(given, list | tuple):
        given = Counter(map(str, given))
    if not isinstance(given, Mapping):
        raise impossible(name, given, f"counts like {{{kinds[0]!r}: 2}}, or a list of names")
    check_keys(name, given, kinds)
    return tuple(whole(f"{kind} in {name}", given.get(kind, 0), least=0) for kind in kinds)


class Facts:
    """What somebody said about a position. A fact that is left out, or None, gets its default."""

    def __init__(self, given: Mapping[str, Any], known: Sequence[str], players: int) -> None:
        check_keys("A position", given, known)
        self.given = {name: value for name, value in given.items() if value is not None}
        self.players = players

    def __contains__(self, name: str) -> bool:
        return name in self.given

    def read(self, name: str, default: T, check: Callable[[str, Any], T]) -> T:
        return check(name, self.given[name]) if name in self else default

    def count(self, name: str, default: int = 0, *, most: int = 10**6, least: int = 0) -> int:
        return whole(name, self.given.get(name, default), least=least, most=most)

    def seat(self, name: str, default: int | None) -> int | None:
        return self.count(name, most=self.players - 1) if name in self else default

    def heap(self, name: str, kinds: Sequence[str], default: Counts | None = None) -> Counts:
        return self.read(name, default or (0,) * len(kinds), lambda n, v: heap(n, v, kinds))

    def by_seat(
        self, name: str, default: tuple[T, ...], check: Callable[[str, Any], T]
    ) -> tuple[T, ...]:
        if name not in self:
            return default
        values = sequence(f"{name}, by seat,", self.given[name], self.players, self.players)
        return tuple(check(f"{name} of seat {seat}", value) for seat, value in enumerate(values))


def rest(kinds: Sequence[str], totals: Counts, heaps: Mapping[str, Counts]) -> Counts:
    """The pieces that lie in none of the `heaps`."""
    left = tuple(total - sum(h[i] for h in heaps.values()) for i, total in enumerate(totals))
    _check_counts(kinds, totals, heaps, [count >= 0 for count in left])
    return left


def check_complete(kinds: Sequence[str], totals: Counts, heaps: Mapping[str, Counts]) -> None:
    """Every piece lies in exactly one of the `heaps`."""
    _check_counts(kinds, totals, heaps, [count == 0 for count in rest(kinds, totals, heaps)])


def _check_counts(
    kinds: Sequence[str], totals: Counts, heaps: Mapping[str, Counts], fits: Sequence[bool]
) -> None:
    if not all(fits):
        i = fits.index(False)
        where = ", ".join(f"{h[i]} in {name}" for name, h in heaps.items() if h[i]) or "none at all"
        found = sum(h[i] for h in heaps.values())
        need(False, f"the game has {totals[i]} of {kinds[i]}, but this has {found} ({where})")
