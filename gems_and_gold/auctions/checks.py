"""Turn what a user typed into numbers, or say what is wrong with it."""

import math
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MOST_BIDDERS = 100_000


def number(name: str, given: object, *, least: float = -math.inf, most: float = math.inf) -> float:
    """`given` as a finite float from `least` to `most`."""
    if isinstance(given, np.ndarray) and given.ndim == 0:
        given = given.item()
    if isinstance(given, bool) or not isinstance(given, Real | Decimal):
        raise ValueError(f"{name} must be a number, not {given!r}.")
    try:
        result = float(given)
    except OverflowError:
        result = math.inf
    if not math.isfinite(result):
        raise ValueError(f"{name} must be a finite number, not {result}.")
    if result < least:
        raise ValueError(f"{name} must be at least {least:,.12g}, not {given}.")
    if result > most:
        raise ValueError(f"{name} must be at most {most:,.12g}, not {given}.")
    return result


def whole(name: str, given: Any, *, least: int, most: float = math.inf) -> int:
    """`given` as an int. A float that is whole will do, because people write 1e6."""
    if not number(name, given, least=least, most=most).is_integer():
        raise ValueError(f"{name} must be a whole number, not {given}.")
    return int(given)


def share(name: str, given: object) -> float:
    """`given` as a fraction of a whole."""
    if not 0 <= (result := number(name, given)) <= 1:
        raise ValueError(f"{name} must be a share from 0 to 1, such as 0.5 for 50 %, not {given}.")
    return result


def numbers(name: str, given: object) -> Floats:
    """`given` as an array of finite floats, of any shape."""
    try:
        array = np.asarray(given)
    except ValueError:
        raise ValueError(f"{name} must be a number or a rectangular array of numbers.") from None
    if array.dtype.kind not in "iuf":
        for item in array.ravel().tolist():
            number(f"Each of the {name}", item)
    array = array.astype(np.float64)
    if np.ma.is_masked(given) or not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite numbers, but some are missing (NaN) or infinite.")
    return array


def one_of(name: str, given: object, choices: Sequence[str]) -> str:
    """The choice that `given` spells, forgiving case, spaces and underscores."""
    if isinstance(given, str):
        spelt = "-".join(given.lower().replace("_", " ").split())
        if spelt in choices:
            return spelt
    raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {given!r}.")


def like_input(result: Floats) -> Any:
    """A plain float for a single number, and an array for an array."""
    return float(result) if np.ndim(result) == 0 else result


def settle(model: object, **fields: object) -> None:
    """Store checked fields on a frozen dataclass."""
    for name, checked in fields.items():
        object.__setattr__(model, name, checked)
