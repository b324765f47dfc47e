"""The pickers that say how to read a file of bids."""

import warnings
from typing import Any

import ipywidgets
import pandas as pd

from gems_and_gold.auctions.bids import BidsWarning, deal_values, read_bids
from gems_and_gold.auctions.bids.notes import ChoiceError, Note, quoted
from gems_and_gold.auctions.playable import PlayableAuction

from .parts import reveal, sized

MOST_UPLOADED = 10_000_000  # bytes; Jupyter drops its connection at a message of 10 MiB
_DEALT = True  # a choice for the value column, beside None (find it) and False (there is none)
_NONE = "(there is none)"
_LISTED_COLUMNS = 2000


class ReadingOptions(ipywidgets.HBox):
    """Each picker starts at "find it". While `is_loading`, a change is not the user's."""

    def __init__(self) -> None:
        self.columns = {
            role: ipywidgets.Dropdown(description=role.capitalize(), **sized(400))
            for role in ("bid", "value", "bidder", "auction", "worth")
        }
        marks = [("find out", None), ("point: 1,234.5", "."), ("comma: 1.234,5", ",")]
        self.decimal = ipywidgets.Dropdown(description="Decimal", options=marks, **sized(200))
        repeats = [("last counts", "last"), ("first counts", "first"), ("keep all", "keep")]
        self.repeats = ipywidgets.Dropdown(description="Repeats", options=repeats, **sized(196))
        self.sheet = ipywidgets.Dropdown(description="Sheet", **sized(200))
        self.seed = ipywidgets.Text(
            description="Seed of the deal", continuous_update=False, **sized(240)
        )
        self.controls = (*self.columns.values(), self.decimal, self.repeats, self.sheet, self.seed)
        super().__init__(self.controls, layout={"flex_flow": "row wrap"})
        self.is_loading = False
        self.reset()

    def reset(self) -> None:
        self.is_loading = True
        self.decimal.index, self.repeats.index, self.seed.value = 0, 0, ""
        for picker in (self.sheet, *self.columns.values()):
            picker.options = []
        self._offer([], [])

    def read(self, source: bytes | str) -> pd.DataFrame:
        """Read it as the pickers say. A ValueError names the picker that would help."""
        chosen = {role: picker.value for role, picker in self.columns.items()}
        chosen["value"] = False if self.deals else chosen["value"]
        try:
            bids = read_quietly(
                source,
                decimal=self.decimal.value,
                repeats=self.repeats.value,
                sheet=self.sheet.value,
                **chosen,
            )
        except ChoiceError as error:
            if error.columns or error.sheets:
                together = [x for x in error.likely if isinstance(x, list)]
                self._offer(error.columns, error.sheets, together=together)
            raise ValueError(self._advice(error)) from error
        self._offer(bids.attrs["columns"], bids.attrs["sheets"], bids.attrs["found"])
        return bids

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

    def _advice(self, error: ChoiceError) -> str:
        """The problem, and the picker in place of the argument."""
        pickers = self.columns | {"decimal": self.decimal, "sheet": self.sheet}
        if (picker := pickers.get(error.option)) is None:
            return error.problem
        labels = [label for label, value in picker.options if _plain(value) in error.likely]
        choices = " or ".join(map(quoted, labels)) or "it"
        return f"{error.problem} Pick {choices} under {picker.description}."

    def _offer(
        self,
        names: list[str],
        sheets: list[str],
        found: dict[str, str] | None = None,
        together: list[list[str]] | None = None,
    ) -> None:
        """Put the file's columns and sheets in the pickers, keeping each choice that was made."""
        self.is_loading = True
        listed = [(name[:90], name) for name in names[:_LISTED_COLUMNS]]
        for role, picker in self.columns.items():
            guess = "find it"
            if found is not None and picker.value is None:
                guess = f"found: {found.get(role, 'none')[:80]}"
            options: list[tuple[str, Any]] = [(f"({guess})", None)]
            options += [] if role == "bid" else [(_NONE, False)]
            options += [("(deal it from a seed)", _DEALT)] if role == "value" else []
            if role == "auction":
                several = [*map(tuple, together or ()), picker.value]
                several = [parts for parts in dict.fromkeys(several) if isinstance(parts, tuple)]
                options += [(" + ".join(parts)[:90], parts) for parts in several]
            _refill(picker, options + listed)
        if sheets or not self.sheet.options:
            _refill(self.sheet, [("(find it)", None), *((name, name) for name in sheets)])
        reveal(self.sheet, len(self.sheet.options) > 2)
        reveal(self.seed, self.deals)
        self.is_loading = False


def read_quietly(source: bytes | str, **options: Any) -> pd.DataFrame:
    """`read_bids` for an upload or a paste, whose notes the page shows."""
    with warnings.catch_warnings(action="ignore", category=BidsWarning):
        return read_bids(source if isinstance(source, bytes) else source + "\n", **options)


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


def _plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
