"""Whether the values beside a class's bids can be the ones that its students saw.

Values dealt with the wrong seed, or to the wrong ids, look like any others. What gives them away is
that the bids do not rise with them, as bids do in every model and in any real class.
"""

import math
import warnings
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from ..numerics.array_types import Floats
from .notes import BidsWarning, Note, named_rounds
from .seating import is_recorded, students_of

_MISMATCH = (
    "The bids do not follow these values, so they are probably not the values that the students "
    "saw. Were they dealt from another seed (perhaps one more or less, or another round's), or to "
    "other ids (names or emails in place of student numbers)? Or is it the wrong column, or one "
    "that was sorted by itself? Every comparison that needs them is left out."
)

_FEWEST_BIDS = 6
_NOISY_CLASS = 0.75  # the rank correlation of values and bids, in a class that bids carelessly
_FALSE_ALARM = 0.01  # the chance of taking that class's values for wrong ones
_COINCIDENCE = 0.001  # the chance of taking wrong values for right ones, in a large class


def mismatched_rounds(table: pd.DataFrame) -> list[Any]:
    """The rounds whose bids do not follow their values.

    ``table`` is a debrief's, with a ``round`` column. Each round is tested, since each may have had
    its own seed. If none fails, they are tested together, which catches rounds that are too small
    to tell by themselves. The live room showed its values itself, so they cannot be wrong.
    """
    if is_recorded(table):
        return []
    seen = table[table["observed"] & table["value"].notna()]
    seen = seen.assign(student=students_of(seen))
    rounds = dict(list(seen.groupby("round", sort=False)))
    tests = len(rounds) + 1 if len(rounds) > 1 else 1

    def fails(rows: pd.DataFrame) -> bool:
        # A student who has one value in several rounds is one observation.
        bids = rows.groupby(["student", "value"])["bid"].mean().reset_index()
        return is_unrelated(bids["value"].to_numpy(), bids["bid"].to_numpy(), tests)

    failed = [number for number, rows in rounds.items() if fails(rows)]
    if not failed and len(rounds) > 1 and fails(seen):
        return list(rounds)
    return failed


def note_on(wrong: Sequence[Any], rounds: int) -> Note | None:
    """What to say about the ``wrong`` ones of so many ``rounds``, if there are any."""
    if not wrong:
        return None
    text = _MISMATCH if len(wrong) == rounds else f"{named_rounds(wrong)}: {_MISMATCH}"
    return Note(text, "warning")


def warn(note: Note) -> None:
    """Tell the caller of the debrief, who may never look at its notes."""
    advice = "If the values are right, pass trust_values=True."
    warnings.warn(f"{note} {advice}", BidsWarning, stacklevel=3)


def is_unrelated(values: Floats, bids: Floats, tests: int = 1) -> bool:
    """Whether the correlation is too low even for a noisy class, and could well be zero.

    It is Spearman's, which a joker's huge bid hardly moves. The ``tests`` that are made of one
    class share the chance of a false alarm.
    """
    if len(bids) < _FEWEST_BIDS:
        return False
    # Bids made for other values still vary about as much as values do. Bids that vary far less
    # (a bidding ring) or far more (values that hardly differ) say nothing about the deal.
    if not _spread(values) / 10 < _spread(bids) < _spread(values) * 2:
        return False
    # Students who keep below their values far more often than chance would must have seen them.
    above_by_chance = np.searchsorted(np.sort(values), bids).mean()
    if np.sum(bids > values) < above_by_chance // 3:
        return False
    correlation = np.corrcoef(stats.rankdata(values), stats.rankdata(bids))[0, 1]
    error = 1.06 / math.sqrt(len(bids) - 3)  # of atanh(correlation), which is nearly normal
    too_low = math.atanh(_NOISY_CLASS) + NormalDist(0, error).inv_cdf(_FALSE_ALARM / tests)
    could_be_zero = NormalDist(0, error).inv_cdf(1 - _COINCIDENCE)
    return bool(correlation < math.tanh(min(too_low, could_be_zero)))


def _spread(amounts: Floats) -> float:
    """The range without the highest and lowest tenth."""
    ordered, tenth = np.sort(amounts), math.ceil(len(amounts) / 10)
    return float(ordered[-1 - tenth] - ordered[tenth])
