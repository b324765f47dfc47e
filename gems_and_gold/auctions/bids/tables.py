"""Rows of cells, and which of them is the header."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from statistics import median_high
from typing import Any, NamedTuple

from gems_and_gold.common.amounts import is_amount

from .ids import canonical
from .notes import ChoiceError, Findings, Oddity, quoted
from .vocabulary import ROLES, format_named, is_aside, is_design, rank

Cell = str | float
SAMPLE = 60  # how many rows are searched for the header
_MOMENT = re.compile(
    r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\D{1,7}\d{1,2}[:.]\d\d|(?=.*\b20\d\d\b).*\d:\d\d"
)


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def is_moment(text: str) -> bool:
    """Whether it has a date and a time."""
    return _MOMENT.match(text[:60]) is not None


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, column: int) -> str:
        return text_of(self.cell(column))

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def has_amount(self) -> bool:
        return any(is_amount(cell) for cell in self.cells if cell != "")


@dataclass
class BidTable:
    """One row for each bid, under one header, and what is known of the program that wrote it."""

    names: list[str]
    body: list[Row]
    above: Sequence[Row] = ()
    # Where a column is not to be judged by its name: by these texts instead, or by none.
    meanings: dict[int, tuple[str, ...]] = field(default_factory=dict)
    is_form: bool = False  # many hands typed it, each with a notation of its own
    is_quiz: bool = False  # a form to which its program adds many columns of its own
    is_lab: bool = False  # it has rows for rounds that were set up and never played
    is_room: bool = False
    _texts: dict[int, list[str]] = field(default_factory=dict)
    _labels: dict[int, list[str]] = field(default_factory=dict)

    def replace_rows(self, rows: list[Row]) -> None:
        self.body, self._texts, self._labels = rows, {}, {}
        vars(self).pop("filled_columns", None)

    def leave_out(
        self, findings: Findings, oddity: Oddity, what: str, test: Callable[[Row], object]
    ) -> None:
        """Take out the rows that pass ``test``, and note each."""
        for row in filter(test, self.body):
            findings.leave_out(row.number, oddity, what)
        self.replace_rows([row for row in self.body if not test(row)])

    @cached_property
    def filled_columns(self) -> dict[int, Sequence[Cell]]:
        """The columns that are not empty."""
        rows, width = [row.cells for row in self.body], len(self.names)
        rows = [row if len(row) >= width else [*row, *[""] * (width - len(row))] for row in rows]
        columns = ((at, list(map(itemgetter(at), rows))) for at in range(width))
        return {at: cells for at, cells in columns if cells.count("") < len(cells)}

    def cells(self, column: int) -> Sequence[Cell]:
        return self.filled_columns.get(column) or [""] * len(self.body)

    def texts(self, column: int) -> list[str]:
        if column not in self._texts:
            cells: Any = self.cells(column)  # a CSV file's are texts already
            self._texts[column] = list(map(text_of, cells) if float in map(type, cells) else cells)
        return self._texts[column]

    def labels(self, column: int) -> list[str]:
        """Students who type "Red" and "red", or "2" and "02", are in one group, as first spelt.

        Where a sheet gives each label only in its first row, as merged cells do, it runs on down.
        """
        if column not in self._labels:
            texts, first = self.texts(column), dict[str, str]()
            spelt = {t: t and first.setdefault(canonical(t), t) for t in dict.fromkeys(texts)}
            labels = [spelt[text] for text in texts]
            is_merged = any(labels[:1]) and labels.count("") >= len(labels) / 2
            if is_merged and not (self.is_form or self.is_lab or self.is_room):
                for row in range(1, len(labels)):
                    labels[row] = labels[row] or labels[row - 1]
            self._labels[column] = labels
        return self._labels[column]

    def has_amounts(self, column: int) -> bool:
        return any(is_amount(cell) for cell in self.cells(column) if cell != "")

    def holds_amounts(self, column: int) -> bool:
        """Whether at least half of its first hundred answers are amounts."""
        answers = [cell for cell in self.cells(column) if cell != ""][:100]
        return sum(map(is_amount, answers)) >= len(answers) / 2

    def is_flag(self, column: int) -> bool:
        return len(self.body) >= 4 and set(self.texts(column)) - {""} == {"0", "1"}

    def headers(self, columns: Iterable[int]) -> list[str]:
        return [self.names[column] for column in columns]

    def wordings(self, column: int) -> tuple[str, ...]:
        return self.meanings.get(column, (self.names[column],))

    def rank(self, role: str, column: int) -> int | None:
        ranks = (rank(role, text) for text in self.wordings(column))
        return min((place for place in ranks if place is not None), default=None)

    def gives_a_design(self, column: int) -> bool:
        """Whether it says each row's format or treatment, by its header or by naming formats."""
        if any(map(is_design, self.wordings(column))):  # but not "Other information", in free text
            texts = self.texts(column)
            return texts.count("") < len(texts) / 2 and len(set(texts)) <= max(2, len(texts) / 2)
        given = filter(None, self.texts(column))
        names_formats = all(format_named(t) or t.casefold() in ("first", "second") for t in given)
        return names_formats and not any(map(is_aside, self.wordings(column)))

    def has_role(self, column: int, but: Sequence[str] = ()) -> bool:
        """Whether its header names any kind of column, other than those in ``but``."""
        return any(self.rank(role, column) is not None for role in ROLES if role not in but)

    def column(self, option: str, name: str) -> int:
        """The column that the caller means by ``option=name``."""
        if name in self.names:
            return self.names.index(name)
        for column, header in enumerate(self.names):
            if any(same(text, str(name)) for text in (header, *self.meanings.get(column, ()))):
                return column
        problem = f"There is no column {quoted(name)} for {option}=."
        raise ChoiceError(problem, columns=self.names)


class Header(NamedTuple):
    names: list[str]
    body: int  # the position of the first row under it; 0 if the table has no header
    score: int = 0  # how many kinds of column it names
    has_bids: bool = False  # whether it names a bid column, with an amount under it


def same(name: str, other: str) -> bool:
    return " ".join(name.casefold().split()) == " ".join(other.casefold().split())


def names_in(row: Row) -> list[str]:
    """A header's cells as names, none empty and no two alike."""
    names: dict[str, None] = {}
    for index in range(len(row.cells)):
        text = " ".join(row.text(index).split()) or f"column {index + 1}"
        names[f"{text} (column {index + 1})" if text in names else text] = None
    return list(names)


def kinds_named(names: Sequence[str]) -> int:
    """How many kinds of column these would name. A lone "B" is more often a name or a group."""
    worded = [name for name in names if len(name.strip()) > 1 and any(map(str.isalpha, name))]
    return sum(any(rank(role, name) is not None for name in worded) for role in ROLES)


def find_header(rows: Sequence[Row], bid: str | None) -> Header:
    """The row that names most kinds of column. Titles above it are narrower or name fewer."""
    rows = rows[:SAMPLE]
    if not rows:
        return Header([], 0)
    usual_width = median_high(row.filled for row in rows)
    best = Header([], 0)
    for position, row in enumerate(rows):
        has_amount = row.has_amount
        if has_amount and best.has_bids and row.filled >= usual_width / 2:
            break
        header = _as_header(rows, position, bid)
        wide = row.filled > usual_width / 2
        if header.has_bids and (wide or header.score > 1):
            if not best.has_bids or header.score >= best.score:
                best = header
        elif wide and not (has_amount or best.has_bids):
            best = header if not best.names or header.score > best.score else best
    above = rows[: max(best.body - 1, 0)]
    if not best.names or (not best.score and any(row.has_amount for row in above)):
        width = max(len(row.cells) for row in rows)
        return Header([f"column {index + 1}" for index in range(width)], 0)
    return best


def _as_header(rows: Sequence[Row], position: int, bid: str | None) -> Header:
    row = rows[position]
    names = names_in(row)
    texts = {at: name for at, name in enumerate(names) if row.text(at)}
    if bid:
        bids = [at for at, name in texts.items() if same(name, bid)]
    else:
        bids = [at for at, name in texts.items() if len(name) > 1 and rank("bid", name) is not None]
    score = kinds_named([name for at, name in texts.items() if at not in bids])
    below = rows[position + 1 :]
    has_bids = any(is_amount(row.cell(index)) for index in bids for row in below)
    return Header(names, position + 1, score + bool(bids), has_bids)
