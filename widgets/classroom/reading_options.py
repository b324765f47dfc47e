"""The pickers that say how to read a file of bids."""

from collections.abc import Iterable
from typing import Any

import ipywidgets
import pandas as pd

from gems_and_gold.auctions.bids import deal_values
from gems_and_gold.auctions.bids.notes import ChoiceError, Note, quoted
from gems_and_gold.auctions.bids.reading import Reading
from gems_and_gold.auctions.bids.sheets import SEPARATORS
from gems_and_gold.auctions.playable import PlayableAuction

from .first_rows import first_rows, hidden_headers, hide
from .parts import reveal, sized

MOST_UPLOADED = 10_000_000  # bytes; Jupyter drops its connection at a message of 10 MiB
_DEALT = True  # a choice for the value column, beside None (find it) and False (there is none)
_NONE = "(there is none)"
_LISTED_COLUMNS = 2000
_SEPARATORS = SEPARATORS | {"space": " "}
_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western (Windows)": "cp1252",
    "Western (Mac)": "mac_roman",
    "Western (MS-DOS)": "cp850",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Japanese": "cp932",
    "Chinese (simplified)": "gb18030",
    "Chinese (traditional)": "cp950",
    "Korean": "cp949",
}


class ReadingOptions(ipywidgets.HBox):
    """Each picker starts at "find it". While `is_loading`, a change is not the user's.

    When a reading stops to ask, its likeliest answer is put in the picker and `has_suggestion`.
    """

    def __init__(self) -> None:
        self.columns = {
            role: ipywidgets.Dropdown(description=role.capitalize(), **sized(400))
            for role in ("bid", "value", "bidder", "auction", "worth")
        }
        marks = [("find out", None), ("point: 1,234.5", "."), ("comma: 1.234,5", ",")]
        self.decimal = ipywidgets.Dropdown(description="Decimal", options=marks, **sized(200))
        repeats = [("last, if few", None), ("last counts", "last"), ("first counts", "first")]
        repeats += [("keep all", "keep")]
        self.repeats = ipywidgets.Dropdown(description="Repeats", options=repeats, **sized(196))
        self.sheet = ipywidgets.Dropdown(description="Sheet", **sized(200))
        self.sep = ipywidgets.Dropdown(description="Separator", **sized(240))
        self.encoding = ipywidgets.Dropdown(description="Encoding", **sized(260))
        self.seed = ipywidgets.Text(
            description="Seed of the deal", continuous_update=False, **sized(240)
        )
        self.names = ipywidgets.Checkbox(
            description="Names in these rows", indent=False, **sized(190)
        )
        self._file = {"sheet": self.sheet, "sep": self.sep, "encoding": self.encoding}
        self._pickers = self.columns | self._file | {"decimal": self.decimal}
        self.controls = (
            *(*self.columns.values(), self.decimal, self.repeats),
            *(*self._file.values(), self.seed),
        )
        super().__init__([*self.controls, self.names], layout={"flex_flow": "row wrap"})
        self.reset()

    def reset(self) -> None:
        self.is_loading, self.has_suggestion = True, False
        self._reading = Reading({})
        self._together: dict[str, list[tuple[str, ...]]] = {role: [] for role in self.columns}
        self._sheets: list[str] = []
        self.decimal.index, self.repeats.index, self.seed.value = 0, 0, ""
        self.names.value = False
        for picker in (*self._file.values(), *self.columns.values()):
            picker.options = []
        self.offer()

    def read(self, source: bytes | str) -> pd.DataFrame:
        """Read it as the pickers say. A ValueError names the picker that would help."""
        chosen = {role: picker.value for role, picker in self.columns.items()}
        chosen["value"] = False if self.deals else chosen["value"]
        self._reading, self.has_suggestion = Reading(chosen), False
        try:
            bids = read_quietly(
                source,
                self._reading,
                decimal=self.decimal.value,
                repeats=self.repeats.value,
                **{option: picker.value for option, picker in self._file.items()},
            )
        except ChoiceError as error:
            raise ValueError(self._ask(error)) from error
        finally:
            self.offer()
        return bids

    def first_rows(self) -> str:
        """The start of the table that was last opened, as HTML."""
        layout = self._reading.layout
        return first_rows(layout, shows_names=self.names.value) if layout else ""

    @property
    def deals(self) -> bool:
        return self.columns["value"].value is _DEALT

    def dealt(self, bids: pd.DataFrame, play: PlayableAuction) -> pd.DataFrame:
        """`bids` with the values that the seed gives, if that is where they are to come from."""
        if not self.deals:
            return bids
        if play.distribution is None:
            raise ValueError("Only private values from one distribution can be dealt from a seed.")
        if "bidder" not in bids.attrs["found"]:
            raise ValueError("Values are dealt by student id. Pick that column under Bidder.")
        try:
            seed = int(self.seed.value)
        except ValueError:
            raise ValueError(
                "Under Seed of the deal, type the whole number that you dealt the values with."
            ) from None
        values = deal_values(bids["bidder"], seed=seed, distribution=play.distribution)
        return bids.assign(value=values)

    def _ask(self, error: ChoiceError) -> str:
        """Fill in the likeliest answer, and word the question with a picker for its argument."""
        self._sheets = error.sheets or self._sheets
        likely = [tuple(value) if isinstance(value, list) else value for value in error.likely]
        if error.option in self._together:
            self._together[error.option] += [names for names in likely if isinstance(names, tuple)]
        self.offer()
        if (picker := self._pickers.get(error.option)) is None:
            return error.problem
        labels = {value: label for label, value in picker.options}
        if not (likely := [value for value in likely if value in labels]):
            return f"{error.problem} Pick it under {picker.description}."
        self.is_loading, self.has_suggestion = True, True
        picker.value = likely[0]
        self.is_loading = False
        if self.names.value:  # the message outlasts the tick
            return f"{error.problem} Confirm or change the choice under {picker.description}."
        choice = quoted(labels[likely[0]])
        return f"{error.problem} Confirm {choice} under {picker.description}, or pick another."

    def offer(self) -> None:
        """Put the file's columns and sheets in the pickers, keeping each choice that was made."""
        self.is_loading = True
        layout, sheet = self._reading.layout, self._reading.sheet
        hidden = {} if self.names.value else hidden_headers(layout)

        def label(names: Iterable[str]) -> str:
            return " + ".join(hidden.get(name, name) for name in names)[:90]

        names = layout.table.names[:_LISTED_COLUMNS] if layout else []
        used = layout.used if layout else {}
        for role, picker in self.columns.items():
            is_found = picker.value is None and (role in used or "bid" in used)
            found = f"(found: {label(used.get(role, ['none']))})" if is_found else "(find it)"
            options: list[tuple[str, Any]] = [(found, None)]
            options += [] if role == "bid" else [(_NONE, False)]
            options += [("(deal it from a seed)", _DEALT)] if role == "value" else []
            several = [parts for parts in self._together[role] if set(parts) <= set(names)]
            options += [(label(parts), parts) for parts in dict.fromkeys(several)]
            _refill(picker, options + [(label([name]), name) for name in names])
        self._sheets = list(sheet.sheets) if sheet else self._sheets
        _refill(self.sheet, [("(find it)", None), *((name, name) for name in self._sheets)])
        _offer_spellings(self.sep, _SEPARATORS, sheet.sep if sheet else "")
        _offer_spellings(self.encoding, _ENCODINGS, sheet.encoding if sheet else "")
        reveal(self.sheet, len(self._sheets) > 1)
        reveal(self.sep, not self._sheets)
        reveal(self.encoding, not self._sheets)
        reveal(self.seed, self.deals)
        self.is_loading = False


def read_quietly(
    source: bytes | str, reading: Reading | None = None, **options: Any
) -> pd.DataFrame:
    """`read_bids` for an upload or a paste, whose notes and questions name nobody."""
    reading = reading or Reading({})
    decimal, repeats = options.pop("decimal", None), options.pop("repeats", None)
    try:
        reading.open(source if isinstance(source, bytes) else source + "\n", **options)
        bids = reading.bids(decimal=decimal, repeats=repeats)
    except ChoiceError as error:
        error.problem = hide(error.problem, hidden_headers(reading.layout))
        raise
    for notes in ("read", "warnings", "remarks"):
        bids.attrs[notes] = hide(bids.attrs[notes], hidden_headers(reading.layout))
    return bids


def reading_notes(bids: pd.DataFrame) -> list[Note]:
    """What was odd in the file, by row number. They quote nothing that a student typed."""
    return [
        *(Note(line, "warning") for line in bids.attrs.get("warnings", "").splitlines()),
        *(Note(line) for line in bids.attrs.get("remarks", "").splitlines()),
    ]


def check_upload(content: bytes) -> bytes:
    if len(content) > MOST_UPLOADED:
        raise ValueError("That file is over 10 MB, too large to upload. Give its path in the code.")
    return content


def _refill(picker: Any, options: list[tuple[str, Any]]) -> None:
    chosen, values = picker.value, [value for _, value in options]
    picker.options = options
    picker.index = values.index(chosen) if chosen in values else 0


def _offer_spellings(picker: Any, choices: dict[str, str], used: str) -> None:
    labels = {value: label for label, value in choices.items()}
    is_found = used and picker.value is None
    first = f"(found: {labels.get(used, used)})" if is_found else "(find it)"
    _refill(picker, [(first, None), *choices.items()])
