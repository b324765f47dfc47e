"""Sliders for labs whose amounts the user supplies, in dollars or in thousands."""

from collections.abc import Mapping
from typing import Any

from gems_and_gold.common import checks
from gems_and_gold.common.svg import shorten

_MOST_BIDDERS = 6
_MOST_STEPS = 200


def by_name(values: object, example: str) -> dict[str, Any]:
    """Each bidder's entry, under a name that fits a chart."""
    if not isinstance(values, Mapping) or not 2 <= len(values) <= _MOST_BIDDERS:
        needed = f"a dict of 2 to {_MOST_BIDDERS} bidders, such as {example}"
        raise checks.impossible("values", values, needed)
    names = [shorten(str(name), 8) for name in values]
    if len(set(names)) < len(names):
        names = [f"Bidder {i}" for i in range(1, len(names) + 1)]
    return dict(zip(names, values.values(), strict=True))


def value(given: object) -> int:
    return checks.whole("Each of the values", given, least=0, most=10**9)


def steps(highest: int) -> range:
    """Round amounts for a slider, from 0 to a little above the `highest` value."""
    step = 1
    while highest > step * _MOST_STEPS // 2:
        step *= 10
    return range(0, highest + highest // 6 + 2 * step, step)
