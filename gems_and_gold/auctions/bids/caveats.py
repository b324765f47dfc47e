"""Whatever makes a debrief's comparison with the theory less than exact."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from ..numerics.array_types import Flags
from ..numerics.distributions import Values
from ..playable import PlayableAuction
from .notes import Note


def reading_notes(attrs: Mapping[Any, Any], play: PlayableAuction) -> Iterator[Note]:
    """What ``read_bids`` had to guess or leave out."""
    yield from (Note(line, "warning") for line in attrs.get("warnings", "").splitlines())
    if attrs.get("has_costs") and play.sign > 0:
        yield Note("A column of costs was taken for the values. Is it a procurement?", "warning")


def dealing_notes(left_over: Flags | None, play: PlayableAuction) -> Iterator[Note]:
    if left_over is not None:
        yield Note(f"The class was dealt into groups of {play.seats} at random.")
        if count := left_over.sum():
            text = f"Bidders left over, who are in no auction and so win nothing: {count:,}."
            yield Note(text, "warning")


def unplayed_notes(unplayed: int, auctions: int) -> Iterator[Note]:
    if unplayed == auctions:
        yield Note("No student bid, so there is no revenue to compare with the theory.", "warning")
    elif unplayed:
        text = "Auctions in which no student bid, left out of revenue and efficiency"
        yield Note(f"{text}: {unplayed:,}.", "warning")


def table_notes(
    table: pd.DataFrame, play: PlayableAuction, repriced: int, was_held: Flags
) -> Iterator[Note]:
    """``repriced`` counts the auctions that the live room had settled differently.

    ``was_held`` marks the rows of the auctions that count. The others have notes of their own.
    """

    def count(column: str, value: object) -> int:
        return int(table[column].eq(value).sum()) if column in table else 0  # type: ignore[arg-type]

    format, bids = play.format, table["bid"]
    other_rules = len(table) - count("format", format.name) if "format" in table else 0
    silent = bids.isna() & table["equilibrium"].notna() & was_held & (not format.claims)
    sizes = table["auction"][was_held].value_counts(dropna=False)
    yield from _counted({f"Bids that were not made under {format.name} rules": other_rules})
    yield from _misfit(table, play)
    yield from _counted(
        {
            "Auctions that the room settled at another price, so under other terms": (
                0 if other_rules else repriced
            ),
            "Rows without a value, left out of the comparisons": table["value"].isna().sum(),
            f"Auctions that did not have {play.seats} bidders": sizes.ne(play.seats).sum(),
            "Bidders who made no bid, though the theory would": silent.sum(),
            "Bids that the room made for an absent student, which set prices but are not judged": (
                count("automatic", True)
            ),
        }
    )
    if robots := count("kind", "robot"):
        yield Note(f"Seats filled by equilibrium robots: {robots:,}.")
    if format.drops_out:
        yield Note("The clock hides how far winners would go: the line omits them.")
    if format.claims and bids.isna().any():
        lean = "high" if play.sign > 0 else "low"
        yield Note(f"The clock shows only winners' bids, which lean {lean}.")
    if play.reacts:
        yield Note("Later drop-outs are judged by what their group's first one revealed.")


def _counted(counts: Mapping[str, Any]) -> Iterator[Note]:
    return (Note(f"{what}: {count:,}.", "warning") for what, count in counts.items() if count)


def _misfit(table: pd.DataFrame, play: PlayableAuction) -> Iterator[Note]:
    """Signs that this theory cannot be the one that the class played."""
    low, high = play.span
    span, margin = f"{low:,.6g} to {high:,.6g}", (high - low) / 100
    values, bids = table["value"].dropna(), table["bid"].dropna()
    if outside := (~values.between(low - margin, high + margin)).sum():
        yield Note(f"Values outside the theory's {span}: {outside:,}.", "warning")
    elif play.distribution is not None and len(values) >= 8 and _is_lopsided(values, play):
        text = f"The values, {values.min():,.6g} to {values.max():,.6g}, are not spread as"
        yield Note(f"{text} the theory's are, from {span}.", "warning")
    elif len(bids) and high > 0:
        is_tiny = len(bids) >= 4 and 0 < bids.max() < table["equilibrium"].fillna(high).max() / 50
        if bids.median() > 2 * high or is_tiny:
            text = f"The median bid is {bids.median():,.10g}, but the theory's values run"
            yield Note(f"{text} from {span}. It cannot fit these bids.", "warning")


def _is_lopsided(values: "pd.Series[float]", play: PlayableAuction) -> bool:
    """By Kolmogorov and Smirnov's test: far from the theory's distribution, and not by chance."""
    test = stats.kstest(Values(play.distribution).below(np.array(values, dtype=float)), "uniform")
    return bool(test.statistic > 0.4 and test.pvalue < 1e-4 and np.ptp(values.to_numpy()) > 0)
