"""Reading house rules, and the checks that both games' `Rules` make."""

import dataclasses
import difflib
import reprlib
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any, Self

from . import files
from .words import listed, number_in


@dataclasses.dataclass(frozen=True, kw_only=True)
class HouseRules:
    @classmethod
    def from_toml(cls, path: files.FilePath) -> Self:
        """Rules from a TOML file that sets any of the fields. Raises `ValueError`."""
        try:
            return cls._from_fields(tomllib.loads(files.decode(files.read(path))))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            reason = f"it is not valid TOML: {error}."
        except ValueError as error:
            reason = str(error)
        raise ValueError(f"Cannot read the house rules in {Path(path).name}: {reason}")

    @classmethod
    def _from_fields(cls, values: Mapping[str, Any]) -> Self:
        check_keys("this game", values, [field.name for field in dataclasses.fields(cls)])
        return cls(**values)

    @classmethod
    def _given_or_default(cls, rules: object) -> Self:
        if rules is None:
            return _default(cls)  # type: ignore[arg-type, no-any-return]
        if not isinstance(rules, cls):
            wanted, given = (kind.__module__.split(".")[0] for kind in (cls, type(rules)))
            found = f"a {given}.Rules" if isinstance(rules, HouseRules) else reprlib.repr(rules)
            raise ValueError(f"rules must be a {wanted}.Rules, not {found}.")
        return rules

    def _store(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        """Only what differs from the default rules."""
        own = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        changed = [f"{k}={v!r}" for k, v in own.items() if v != getattr(type(self), k)]
        return f"Rules({', '.join(changed)})"


@cache
def _default(rules: Any) -> Any:
    return rules()


def impossible(name: str, value: object, needed: str) -> ValueError:
    return ValueError(f"{name} must be {needed}, not {reprlib.repr(value)}.")


def check_keys(name: str, keys: Iterable[object], known: Sequence[str]) -> None:
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(str(key).lower(), known, 1)
            advice = f"Did you mean {close[0]}?" if close else f"It has {listed(known)}."
            raise ValueError(f"{name} has no {reprlib.repr(key)}. {advice}")


def whole(name: str, value: object, low: int, high: int, *, step: int = 1) -> int:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    number = int(value) if is_whole else None  # type: ignore[call-overload]
    if number is None or not low <= number <= high or number % step:
        kind = f"a multiple of {step}" if step > 1 else "a whole number"
        raise impossible(name, value, f"{kind} from {low} to {high}")
    return int(number)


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
