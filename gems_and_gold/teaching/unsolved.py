"""A lesson as a student first meets it: with no solutions, and nobody's work in its exercises."""

import re
from pathlib import Path
from typing import Any

import nbformat

from .originals import course, lessons

NOTEBOOKS: Any = nbformat  # which has no type annotations
CHECK = re.compile(r"^(?:\w+\.)?check\(.*", re.MULTILINE | re.DOTALL)
UNANSWERED = "answer = None"
_QUESTION = re.compile(r"""^lesson\.check\(["'](.*?)["']""", re.MULTILINE)
_DEFINED = re.compile(r"^(?:def +|class +|(?=\w+ *=))(\w+)", re.MULTILINE)
_SOLUTION = re.compile(r"<details>\s*<summary>Solution.*?</details>", re.DOTALL)
_LOCAL_LINK = re.compile(r"\[([^]]+)\]\((?!https?:)[^)]+\.(?:ipynb|md)[^)]*\)")


def tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def is_exercise(cell: Any) -> bool:
    """Whether it is the cell in which an answer is typed and checked."""
    is_marked = "exercise" in tags(cell) or _QUESTION.search(cell.source)
    return bool(cell.cell_type == "code" and is_marked and CHECK.search(cell.source))


def unsolved(lesson: Path) -> tuple[Any, list[str]]:
    """The notebook, and a note on each thing of the user's that was left out of it."""
    notebook = _read(lesson)
    original = _original_code(notebook)
    work = _work(notebook.cells, original)
    notes = [
        f"Left out cell {index + 1}, as work on an exercise: {cell.source.strip().splitlines()[0]}"
        for index, cell in enumerate(notebook.cells)
        if index in work and cell.source.strip()
    ]
    notebook.cells = [cell for index, cell in enumerate(notebook.cells) if index not in work]
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.metadata.pop("gems-and-gold-predicted", None)
        if cell.cell_type == "markdown":
            cell.source = _LOCAL_LINK.sub(r"\1", _SOLUTION.sub("", cell.source)).strip()
        elif is_exercise(cell):
            cell.source = _unanswered(cell.source, original)
    notebook.cells = [c for c in notebook.cells if c.source and "solution" not in tags(c)]
    return notebook, notes


def _read(lesson: Path) -> Any:
    try:
        return NOTEBOOKS.reads(lesson.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, NOTEBOOKS.ValidationError) as error:
        raise ValueError(f"{lesson} is not a notebook that can be read: {error}") from None


def _code(cells: list[Any]) -> list[str]:
    return [cell.source for cell in cells if cell.cell_type == "code"]


def _original_code(notebook: Any) -> list[str]:
    """The code cells of the course's lesson that this is a copy of, if it is one."""
    number = re.search(r"\bLesson\((\d+)\)", "\n".join(_code(notebook.cells)))
    for name in lessons():
        if number and int(name[:2]) == int(number[1]):
            return _code(_read(course() / f"{name}.ipynb").cells)
    return []


def _work(cells: list[Any], original: list[str]) -> set[int]:
    """Where the cells are that were added to solve an exercise.

    They are the untagged ones under an exercise's heading. In a copy of one of the course's
    lessons, they are also any others that define a name which an answer needs, or try one out.
    """
    found, is_in_exercises = set(), False
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            is_in_exercises = "exercise" in tags(cell)
        elif is_in_exercises and not tags(cell) and not is_exercise(cell):
            found.add(index)
    if not original:
        return found
    ours = _defined(original)
    unread = [cell for index, cell in enumerate(cells) if index in found or is_exercise(cell)]
    while unread:
        needed = set(re.findall(r"\w+", unread.pop().source)) - ours
        for index, cell in enumerate(cells):
            is_candidate = cell.cell_type == "code" and index not in found and not is_exercise(cell)
            if is_candidate and needed & _defined([cell.source]):
                found.add(index)
                unread.append(cell)
    return found | _trials(cells, found, original)


def _trials(cells: list[Any], work: set[int], original: list[str]) -> set[int]:
    """Where the added cells are that use a name from that work, and so cannot run without it."""
    ours = _defined(original)
    left_out = [cell for index, cell in enumerate(cells) if index in work or is_exercise(cell)]
    found, missing = set(), _defined(_code(left_out)) - ours
    for index, cell in enumerate(cells):
        if cell.cell_type != "code" or is_exercise(cell) or cell.source in original:
            continue
        defined = _defined([cell.source])
        if missing.intersection(re.findall(r"\w+", cell.source)) and ours.isdisjoint(defined):
            found.add(index)
            missing |= defined
    return found


def _defined(sources: list[str]) -> set[str]:
    return set(_DEFINED.findall("\n".join(sources)))


def _unanswered(source: str, original: list[str]) -> str:
    """The course's own cell for that exercise, or else this one without its answer."""
    asked = _QUESTION.findall(source)
    for delivered in original:
        if asked and _QUESTION.findall(delivered) == asked:
            return delivered
    check = CHECK.findall(source)[0]
    if source.removesuffix(check).rstrip().endswith(UNANSWERED):
        return source
    return f"{UNANSWERED}\n{check}"
