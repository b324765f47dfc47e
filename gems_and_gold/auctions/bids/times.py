"""When an answer was handed in, from the dates and times that forms write."""

import re
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..numerics.array_types import Floats
from .amounts import plain_digits

_MOMENT = re.compile(r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\D{1,7}\d{1,2}[:.]\d\d")
_DATED = re.compile(r"(?=.*\b(19|20)\d\d(?!\d)).*\d:\d\d")
_HALVES = {
    "am": re.compile(r"\ba\. ?m\.|\bvorm\.|午前|上午|凌晨|清晨|오전|\bص\b|π\.μ\."),
    "pm": re.compile(r"\bp\. ?m\.|\bnachm\.|午後|下午|中午|晚上|오후|\bم\b|μ\.μ\."),
}
_FIGURES = re.compile(
    r"(\d{1,4})[-/.] ?(\d{1,2})[-/.] ?(\d{1,4})[.,]? (?:klo |kl\.? )?"
    r"(\d{1,2})[:.](\d\d)(?:[:.](\d\d))?"
)
_GERMAN = {"januar": "jan", "februar": "feb", "märz": "mar", "mai": "may", "juni": "jun"}
_GERMAN |= {"juli": "jul", "oktober": "oct", "dezember": "dec", "uhr": ""}
_WEEKDAY = re.compile(r"^[^\W\d]+(day|tag|woch),? ")
_ZONE = re.compile(r"(?<=[\dm]) (?![ap]m$)[a-z]{2,5}([-+][\d:]+)?$")  # one file has one zone


def is_moment(text: str) -> bool:
    """Whether it starts with a date and a time, in figures."""
    return _MOMENT.match(text) is not None


def looks_like_a_time(text: str) -> bool:
    """Whether it has a date and a time, perhaps in words that ``seconds`` does not know."""
    return is_moment(text) or _DATED.match(text[:60]) is not None


def seconds(texts: Sequence[str]) -> Floats:
    """Numbers that put ``texts`` in the order of time, with NaN for each that cannot be read.

    ``01/02/2026`` reads two ways. The way that puts the whole column closest together is taken,
    since a class answers within days.
    """
    cells = pd.Series([_tidy(text) for text in texts], dtype=object)
    counts = pd.to_numeric(cells, errors="coerce").to_numpy(float)
    if not np.isnan(counts).all():  # a spreadsheet's days or Unix time; less is a duration
        return np.where(counts > 20_000, counts, np.nan)
    readings = [_read(cells, day_first=False)]
    if not re.match(r"\d{4}", max(cells, key=len)):
        readings.append(_read(cells, day_first=True))
    return min(readings, key=lambda times: np.ptp(times[~np.isnan(times)].tolist() or [0]))


def _tidy(text: str) -> str:
    text = _WEEKDAY.sub("", " ".join(plain_digits(text).casefold().split()))
    text = re.sub(r"[^\W\d]+", lambda word: _GERMAN.get(word[0], word[0]), text).strip()
    halves = [half for half, sign in _HALVES.items() if sign.search(text)]
    for half in halves:  # some languages put it before the time
        text = " ".join(_HALVES[half].sub(" ", text).split())
    text = _ZONE.sub("", text)
    if figures := _FIGURES.fullmatch(text):
        text = "{}/{}/{} {}:{}:{}".format(*figures.groups("00"))
    return " ".join([text, *halves]).upper()


def _read(cells: "pd.Series[str]", *, day_first: bool) -> Floats:
    with warnings.catch_warnings(action="ignore"):  # about the order of day and month
        times = pd.to_datetime(cells, errors="coerce", format="mixed", dayfirst=day_first, utc=True)
    return np.array((times - pd.Timestamp(0, tz="UTC")).dt.total_seconds(), dtype=float)
