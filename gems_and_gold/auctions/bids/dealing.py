"""Private values that follow from a student's id, for auctions run on a form."""

import warnings
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gems_and_gold.auctions.numerics.distributions import Values
from gems_and_gold.common.draws import draw

from .ids import canonical, is_stand_in
from .notes import BidsWarning


def deal_values(
    students: Iterable[object], *, seed: int, distribution: Any = None, decimals: int = 2
) -> NDArray[np.float64]:
    """One private value for each student id, from ``distribution`` (default: uniform on 0 to 100).

    A value depends only on the seed and that id, so the list you hand out and the answers that
    come back agree, whatever their order. Letter case, spaces and the leading zeros that a
    spreadsheet drops make no difference. Keep the seed to yourself, and change it for each round.
    A row in which ``read_bids`` found no id gets NaN, since nobody was handed a value for it.
    """
    if isinstance(students, str):
        raise ValueError(f"Give a list of student ids, such as [{students!r}].")
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    found = getattr(students, "attrs", {}).get("found")  # set if it is a column from read_bids
    is_numbered = getattr(students, "name", "") == "bidder" and found and "bidder" not in found
    if is_numbered:
        message = "The file has no column of ids, so no values were dealt. Name it with bidder=."
        warnings.warn(message, BidsWarning, stacklevel=2)
    ids = list(students)
    draws = np.array([draw(seed, canonical(student)) for student in ids])
    values = 100 * draws if distribution is None else Values(distribution).at_depth(-np.log(draws))
    unknown = [bool(is_numbered) or is_stand_in(student) for student in ids]
    return np.where(unknown, np.nan, np.round(values, decimals))
