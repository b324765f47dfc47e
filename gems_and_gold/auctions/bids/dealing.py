"""Private values that follow from a student's id, for auctions run on a form."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gems_and_gold.auctions.values import Values


def deal_values(
    students: Iterable[object], *, seed: int, distribution: Any = None, decimals: int = 2
) -> NDArray[np.float64]:
    """One private value for each student id, from ``distribution`` (default: uniform on 0 to 100).

    A value depends only on the seed and that id, so the list you hand out and the answers that
    come back agree, whatever their order. Letter case, spaces and the leading zeros that a
    spreadsheet drops make no difference. Keep the seed to yourself, and change it for each round.
    """
    if isinstance(students, str):
        raise ValueError(f"Give a list of student ids, such as [{students!r}].")
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    draws = np.array([draw(seed, _canonical(student)) for student in students])
    values = 100 * draws if distribution is None else Values(distribution).at_depth(-np.log(draws))
    return np.asarray(np.round(values, decimals), dtype=float)


def draw(*key: object) -> float:
    """A number strictly between 0 and 1 that depends only on ``key``, on every platform."""
    digest = hashlib.sha256(":".join(map(str, key)).encode()).hexdigest()
    return (int(digest[:13], 16) + 0.5) / 16**13


def _canonical(student: object) -> str:
    text = "".join(unicodedata.normalize("NFKC", str(student)).casefold().split())
    if not text or (not isinstance(student, str) and text in ("none", "nan", "<na>")):
        raise ValueError("A student id is empty, so no value can be dealt to it.")
    number = re.fullmatch(r"0*([0-9]+)(\.0)?", text)
    return number[1] if number else text
