"""What a reader or a debrief has to say, as fields that a notebook and a widget each word."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Literal, Self

from gems_and_gold.common.words import plural

if TYPE_CHECKING:
    import pandas as pd

    from .debrief import Debrief

_LISTED = 12


class BidsWarning(UserWarning):
    """Some rows of a file of bids need a look. ``bids.attrs["notes"]`` lists them all."""


class Note(str):
    """A sentence about a result. Its ``kind`` is "warning" if it changes or undermines it."""

    kind: Literal["warning", "remark"]

    def __new__(cls, text: str, kind: Literal["warning", "remark"] = "remark") -> Self:
        note = super().__new__(cls, text)
        note.kind = kind
        return note


class ChoiceError(ValueError):
    """Reading needs a choice. ``problem`` names no argument, so that a widget can show it.

    ``option`` is the argument that settles it, and ``likely`` the values worth trying.
    ``columns`` and ``sheets`` are all that there are to choose from. ``hint`` is for those
    who write code.
    """

    def __init__(
        self,
        problem: str,
        option: str = "",
        likely: Sequence[object] = (),
        *,
        columns: Sequence[str] = (),
        sheets: Sequence[str] = (),
        hint: str = "",
    ) -> None:
        self.problem, self.option, self.likely = problem, option, list(likely)[:6]
        self.columns, self.sheets = list(columns), list(sheets)
        choices = " or ".join(f"{option}={value!r}" for value in self.likely)
        parts = [problem, f"Choose with {choices or option + '='}." if option else "", hint]
        for what, names in (("columns", columns), ("sheets", sheets)):
            parts += [f"The {what} are: {some(map(quoted, names))}."] if names else []
        super().__init__(" ".join(filter(None, parts)))


def what_was_read(bids: "pd.DataFrame", debriefs: Collection["Debrief"]) -> str:
    """The line above the debriefs of ``bids``, or "" if those were not read from a file."""
    if "read" not in bids.attrs:
        return ""
    made = sum(debrief.table["bid"].count() for debrief in debriefs)
    held = sum(len(debrief.by_auction) for debrief in debriefs)
    return f"Read {plural(made, 'bid')} in {plural(held, 'auction')}. {bids.attrs['read']}"


def quoted(value: object) -> str:
    """``repr``, cut short: a form's header may be a whole paragraph."""
    return repr(value[:57] + "..." if isinstance(value, str) and len(value) > 60 else value)


def some(items: Iterable[object]) -> str:
    """The first dozen, and how many more there are."""
    texts = list(map(str, items))
    more = f" and {len(texts) - _LISTED:,} more" if len(texts) > _LISTED else ""
    return ", ".join(texts[:_LISTED]) + more


def named_rounds(rounds: Sequence[object]) -> str:
    return f"{'Rounds' if len(rounds) > 1 else 'Round'} {some(rounds)}"


class Oddity(Enum):
    """What can be odd about a row, and the heading under which such rows are counted."""

    HEADING = "Headings left out"
    OUTSIDE = "Totals and other rows outside the table, left out"
    TRIAL = "Demo, preview and practice rows left out"
    UNPLAYED = "Rows that were never played, left out"
    NO_AUCTION = "Rows that do not say which auction they are in"
    NO_BIDDER = "Rows without a bidder"
    ROUNDED_ID = "Ids that a spreadsheet has rounded, which cannot say who bid"
    ODD_NAME = "Names of several lines, perhaps from a stray quotation mark"
    NO_BID = "Bids that are missing or cannot be read"
    NO_VALUE = "Values that are missing or cannot be read"
    BRANCHES = "Rows with a bid in several branches, of which the last counts"
    REPEAT = "Repeated submissions left out"
    KEPT_REPEAT = "Rows that may repeat a bidder, and still count"


class Findings:
    """Everything odd that one reading meets. Only ``lines`` quotes what students typed."""

    def __init__(self) -> None:
        self._file: list[Note] = []
        self._rows: list[tuple[int, str, Oddity]] = []

    def about_file(self, text: str, kind: Literal["warning", "remark"] = "warning") -> None:
        self._file.append(Note(text, kind))

    def about_row(self, number: int, oddity: Oddity, text: str) -> None:
        self._rows.append((number, text, oddity))

    def leave_out(self, number: int, oddity: Oddity, what: str) -> None:
        self.about_row(number, oddity, f"{what}, so it was left out.")

    def lines(self) -> list[str]:
        rows = sorted({(number, text) for number, text, _ in self._rows})
        return [*self._file, *(f"Row {number} {text}" for number, text in rows)]

    def summary(self) -> list[Note]:
        """One short note for each kind of oddity."""
        notes = list(self._file)
        for oddity in Oddity:
            if numbers := [number for number, _, kind in self._rows if kind is oddity]:
                rows = sorted(set(numbers))
                where = f"rows {some(rows)}" if len(rows) > 1 else f"row {rows[0]}"
                text = f"{oddity.value}: {len(numbers):,} ({where})."
                notes.append(Note(text, "remark" if oddity is Oddity.HEADING else "warning"))
        return notes
