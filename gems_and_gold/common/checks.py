"""Turn what a user typed into numbers, or say what is wrong with it."""

import difflib
import math
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from gems_and_gold.common.words import number_in

from .words import listed

if TYPE_CHECKING:  # a game imports this module, and loads no NumPy
    import numpy as np
    from numpy.typing import NDArray


def impossible(name: str, value: object, needed: str) -> ValueError:
    return ValueError(f"{name} must be {needed}, not {reprlib.repr(value)}.")


def number(name: str, given: Any, *, least: float = -math.inf, most: float = math.inf) -> float:
    """`given` as a finite float from `least` to `most`."""
    given = _unboxed(given)
    if not _is_number(given):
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


def whole(name: str, given: Any, *, least: int, most: float = math.inf, step: int = 1) -> int:
    """`given` as an int. A float that is whole will do, because people write 1e6."""
    given = _unboxed(given)
    is_whole = _is_number(given) and _is_finite(given) and int(given) == given
    if not is_whole or not least <= int(given) <= most or int(given) % step:
        kind = f"a multiple of {step}" if step > 1 else "a whole number"
        span = f"from {least} to {int(most)}" if most < math.inf else f"of at least {least}"
        raise impossible(name, given, f"{kind} {span}")
    return int(given)


def share(name: str, given: object) -> float:
    """`given` as a fraction of a whole."""
    if not 0 <= (result := number(name, given)) <= 1:
        raise ValueError(f"{name} must be a share from 0 to 1, such as 0.5 for 50 %, not {given}.")
    return result


def numbers(name: str, given: object) -> "NDArray[np.float64]":
    """`given` as an array of finite floats, of any shape."""
    import numpy as np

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


def check_keys(name: str, keys: Iterable[object], known: Sequence[str]) -> None:
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(str(key).lower(), known, 1)
            advice = f"Did you mean {close[0]}?" if close else f"It has {listed(known)}."
            raise ValueError(f"{name} has no {reprlib.repr(key)}. {advice}")


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise impossible(name, value, "true or false")
    return value


def sequence(name: str, value: Any, fewest: int, most: int) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple | range) or not fewest <= len(value) <= most:
        length = fewest if fewest == most else f"{fewest} to {most}"
        raise impossible(name, value, f"a list of {length} entries")
    return tuple(value)


def record(name: str, value: object, fields: Sequence[str]) -> tuple[Any, ...]:
    """The values of `fields`, from a list in that order or from a dict."""
    if not isinstance(value, Mapping):
        return sequence(f"{name} ({', '.join(fields)})", value, len(fields), len(fields))
    check_keys(name, value, fields)
    if missing := [field for field in fields if field not in value]:
        raise ValueError(f"{name} lacks {listed(missing)}.")
    return tuple(value[field] for field in fields)


def numbered(name: str, value: Any, defaults: Iterable[tuple[int, Any]]) -> dict[int, Any]:
    """A table by number: from all its values in order, or from the entries that change."""
    table = dict(defaults)
    if isinstance(value, Mapping):
        pairs = list(value.items())
    elif all(isinstance(entry, list | tuple) for entry in sequence(name, value, 0, len(table))):
        pairs = [(*sequence(f"each entry of {name}", entry, 2, 2),) for entry in value]
    else:
        pairs = list(zip(table, sequence(name, value, len(table), len(table)), strict=True))
    for key, entry in pairs:
        number = number_in(str(key))
        if number is None or number not in table:
            raise impossible(f"each key of {name}", key, f"from {min(table)} to {max(table)}")
        table[number] = entry
    return table


def settle(model: object, **fields: object) -> None:
    """Store checked fields on a frozen dataclass."""
    for name, checked in fields.items():
        object.__setattr__(model, name, checked)


def _unboxed(given: Any) -> Any:
    """The plain value in a NumPy scalar, or in an array with no dimensions."""
    return given.item() if getattr(given, "ndim", None) == 0 else given


def _is_number(given: object) -> bool:
    return isinstance(given, Real | Decimal) and not isinstance(given, bool)


def _is_finite(given: Any) -> bool:
    return isinstance(given, Integral) or math.isfinite(given)
