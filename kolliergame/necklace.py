"""The best necklace that some gems allow, and what they are worth as payment."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import mul

from gems_and_gold.common.checks import check_keys, impossible, whole
from gems_and_gold.common.counts import Counts, spread

from .rules import Rules


@dataclass(frozen=True)
class Necklace:
    """`gems` from end to end (none if there is no necklace), and the gems `left_over`.

    `value` is `base_value` times `kinds`. `worth` adds the base values of the gems left over,
    and is what all the gems pay for.
    """

    gems: tuple[str, ...]
    left_over: tuple[str, ...]
    base_value: int
    kinds: int
    value: int
    worth: int


def best_necklace(
    gems: Iterable[str] | Mapping[str, int], *, rules: Rules | None = None
) -> Necklace:
    """The best necklace from a list of gem names, or from a count for each name."""
    rules = Rules._given_or_default(rules)
    if isinstance(gems, str):
        raise impossible("gems", gems, "a list of names")
    held = Counter(gems)
    check_keys("The list of gems", held, rules.gem_names)
    hand = tuple(
        whole(f"The count of {name}", held[name], least=0, most=1000) for name in rules.gem_names
    )

    used = _gems_used(hand, rules.gem_values, rules.strict_centre)
    pairs = spread(rules.gem_names, tuple(count // 2 for count in used))
    side = sorted(pairs, key=lambda name: rules.gem_values[rules.gem_names.index(name)])
    centre = spread(rules.gem_names, tuple(count % 2 for count in used))
    return Necklace(
        gems=(*side, *centre, *reversed(side)),
        left_over=spread(rules.gem_names, tuple(h - u for h, u in zip(hand, used, strict=True))),
        base_value=base_value(used, rules.gem_values),
        kinds=_kinds(used),
        value=necklace_value(hand, rules),
        worth=worth(hand, rules),
    )


def why_left_over(name: str, necklace: Necklace, rules: Rules) -> str:
    """In a few words, why the necklace has no place for that gem."""
    values = dict(zip(rules.gem_names, rules.gem_values, strict=True))
    if not necklace.gems and necklace.left_over.count(name) > 1:
        return "needs a dearer centre" if rules.strict_centre else "needs a centre"
    if not necklace.gems:
        return "no pair to go with it"
    is_top = values[name] == max(values[gem] for gem in necklace.gems)
    return "as dear as the centre" if is_top and rules.strict_centre else "no partner to pair with"


def necklace_value(hand: Counts, rules: Rules) -> int:
    return _value_and_worth(hand, rules.gem_values, rules.strict_centre)[0]


def worth(hand: Counts, rules: Rules) -> int:
    return _value_and_worth(hand, rules.gem_values, rules.strict_centre)[1]


def base_value(hand: Iterable[int], values: Counts) -> int:
    return sum(map(mul, hand, values))


def _kinds(hand: Counts) -> int:
    return len(hand) - hand.count(0)


@lru_cache(maxsize=50_000)
def _value_and_worth(hand: Counts, values: Counts, strict: bool) -> tuple[int, int]:
    used = _gems_used(hand, values, strict)
    base = base_value(used, values)
    value = base * _kinds(used)
    return value, value + base_value(hand, values) - base


def _gems_used(hand: Counts, values: Counts, strict: bool) -> Counts:
    """A dearest gem in the centre admits every pair that any other centre would, and each pair
    adds value. So the only choice is between centres of the same, highest value.
    """
    top = max((value for value, count in zip(values, hand, strict=True) if count), default=0)
    best, best_value = (0,) * len(hand), 0
    for centre, count in enumerate(hand):
        if count and values[centre] == top:
            spare = list(hand)
            spare[centre] -= 1
            used = [
                0 if strict and value == top else n - n % 2
                for value, n in zip(values, spare, strict=True)
            ]
            used[centre] += 1
            value = base_value(tuple(used), values) * _kinds(tuple(used))
            if sum(used) >= 3 and value > best_value:
                best, best_value = tuple(used), value
    return best
