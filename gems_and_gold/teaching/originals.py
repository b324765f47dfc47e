"""Where the course is kept as it was delivered: its lessons, their data and their questions."""

import re
from pathlib import Path

PREDICTION = re.compile(r"^lesson\.predict\(.*\)", re.MULTILINE)  # in the cell that asks one
_PACKAGE = Path(__file__).parents[1]


def course() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    return _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent / "notebooks"


def lessons() -> list[str]:
    return sorted(path.stem for path in course().glob("[0-9][0-9]-*.ipynb"))
