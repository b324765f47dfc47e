"""Counts, lists and records in words."""

import dataclasses
import re
from collections.abc import Iterable
from typing import Any


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def number_in(argument: str) -> int | None:
    return int(argument) if re.fullmatch("-?[0-9]{1,15}", argument) else None


def field_by_field(record: Any) -> str:
    """The repr of a long dataclass, with a line for each public field."""
    names = [field.name for field in dataclasses.fields(record) if field.repr]
    lines = "".join(f"    {name}={getattr(record, name)!r},\n" for name in names)
    return f"{type(record).__name__}(\n{lines})"
