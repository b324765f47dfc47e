"""A file of bids against the theory: upload or paste it, then change an assumption."""

import warnings
from typing import Any

import ipywidgets
import pandas as pd

from gems_and_gold.auctions import Auction
from gems_and_gold.auctions.bids import BidsWarning, Debrief, deal_values, read_bids
from gems_and_gold.auctions.bids.columns import ColumnError
from gems_and_gold.auctions.bids.settling import Model
from gems_and_gold.auctions.bids.sheets import Source, content_of

from ..base.markup import button, upload_button
from ..base.panel import Panel
from ..base.svg import safe, tag
from .debrief import DebriefPages
from .parts import Text, line, reveal, sized
from .settings import Settings, usual_auction

_DEALT = True  # a choice for the value column, beside None (find it) and False (there is none)
_LISTED_NOTES = 500
_MOST_UPLOADED = 10_000_000  # bytes; Jupyter drops its connection at a message of 10 MiB


class ClassBids(Panel):
    """Debrief `bids` against `auction`. With no bids yet, it waits for an upload or a paste.

    `bids` is a DataFrame, or anything that `read_bids` takes. `seed` forms groups and breaks ties.
    """

    def __init__(
        self,
        bids: pd.DataFrame | Source | None = None,
        auction: Model | None = None,
        *,
        seed: int = 0,
    ) -> None:
        self._settings = Settings(usual_auction() if auction is None else auction)
        super().__init__()
        self._seed, self._is_loading, self._shows_options = seed, False, False
        self._source: pd.DataFrame | bytes | str | None = None
        self._bids: pd.DataFrame | None = None
        self._build()
        if bids is None:
            self._arrange()
        else:
            self._take(bids if isinstance(bids, pd.DataFrame) else content_of(bids))

    @property
    def bids(self) -> pd.DataFrame | None:
        """The table that was read, or None."""
        return self._bids

    @property
    def debrief(self) -> Debrief | None:
        """The debrief on show, with the assumptions as they are now set."""
        return self._pages.debrief if self._is_debriefed else None

    def _build(self) -> None:
        self._is_debriefed = False
        self._upload = Text(
            upload_button("Upload a file", _MOST_UPLOADED), on_upload=self._guarded(self._uploaded)
        )
        self._paste = ipywidgets.Textarea(
            placeholder="or paste cells here", rows=1, layout={"width": "210px", "height": "30px"}
        )
        self._summary = Text(on_click=self._guarded(self._toggle), layout={"flex": "1 1 auto"})
        self._round = ipywidgets.Dropdown(**sized(130))
        self._columns = {
            role: ipywidgets.Dropdown(description=role.capitalize(), **sized(400))
            for role in ("bid", "value", "bidder", "auction")
        }
        marks = [("find out", None), ("point: 1,234.5", "."), ("comma: 1.234,5", ",")]
        self._decimal = ipywidgets.Dropdown(description="Decimal", options=marks, **sized(200))
        repeats = [("last counts", "last"), ("first counts", "first"), ("keep all", "keep")]
        self._repeats = ipywidgets.Dropdown(description="Repeats", options=repeats, **sized(196))
        self._sheet = ipywidgets.Text(description="Sheet", continuous_update=False, **sized(200))
        self._deal = ipywidgets.IntText(description="Seed of the deal", **sized(196))
        self._notes, self._pages = Text(), DebriefPages()
        options = [*self._columns.values(), self._decimal, self._repeats, self._sheet, self._deal]
        self._options = line(*options)
        self._show(
            line(self._upload, self._paste, self._summary, self._round),
            *(self._options, self._notes, self._settings, self._pages),
        )
        self._watch(self._paste, self._pasted)
        for control in options:
            self._watch(control, lambda: None if self._is_loading else self._read())
        self._watch(self._round, lambda: None if self._is_loading else self._turn_to_round())
        for control in self._settings.controls:
            self._watch(control, self._assumption_changed)

    def _assumption_changed(self) -> None:
        if not self._settings.is_loading:
            self._compare()

    def _uploaded(self, name: str, content: bytes) -> None:
        if len(content) > _MOST_UPLOADED:
            self._say(
                f"{name} is over 10 MB, too large to upload. Give ClassBids its path instead."
            )
        else:
            self._take(content)

    def _pasted(self) -> None:
        text = self._paste.value
        if "\n" in text.strip():
            self._paste.value = ""  # which also takes the names off the projector
            self._take(text)
        elif text:
            self._say("Paste the header together with the rows under it.")

    def _toggle(self, _action: str) -> None:
        self._shows_options = not self._shows_options
        self._arrange()

    def _take(self, source: pd.DataFrame | bytes | str) -> None:
        self._source, self._shows_options, self._is_loading = source, False, True
        self._offer([])
        self._decimal.index, self._sheet.value = 0, ""
        self._is_loading = False
        self._read()

    def _offer(self, names: list[str], found: dict[str, str] | None = None) -> None:
        """Put the file's columns in the pickers, keeping each choice that is still there."""
        for role, picker in self._columns.items():
            chosen, guess = picker.value if names else None, "find it"
            if found is not None and chosen is None:
                guess = f"found: {found.get(role, 'none')}"
            options: list[tuple[str, Any]] = [(f"({guess})", None)]
            options += [] if role == "bid" else [("(there is none)", False)]
            options += [("(deal it from a seed)", _DEALT)] if role == "value" else []
            picker.options = options + [(name, name) for name in names]
            values = [value for _, value in picker.options]
            picker.index = values.index(chosen) if chosen in values else 0

    def _read(self) -> None:
        self._is_loading = True
        try:
            self._bids = None
            self._bids = self._table()
        except ValueError as error:
            self._say(str(error))
            self._shows_options = True
            if isinstance(error, ColumnError):
                self._offer(error.columns)
        finally:
            rounds = [] if self._bids is None else list(_rounds(self._bids).dropna().unique())
            self._round.options = ["All rounds", *rounds] if len(rounds) > 1 else []
            # A room's rounds may differ in format, so they are best looked at one by one.
            is_room = self._bids is not None and "kind" in self._bids
            self._round.index = int(is_room) if self._round.options else None
            self._is_loading = False
        self._turn_to_round()

    def _turn_to_round(self) -> None:
        """A room's export says how each round was played, so the controls can follow it."""
        if self._bids is not None and {"auction", "format", "worth"} <= set(self._bids):
            rows = self._in_round(self._bids)
            if rows["format"].nunique() == 1:
                size = int(rows["auction"].value_counts().max())
                is_common = bool(rows["worth"].notna().all())
                self._settings.choose(rows["format"].iloc[0], is_common=is_common, bidders=size)
        self._compare()

    def _in_round(self, bids: pd.DataFrame) -> pd.DataFrame:
        return bids[_rounds(bids).eq(self._round.value)] if self._round.index else bids

    def _table(self) -> pd.DataFrame | None:
        if self._source is None or isinstance(self._source, pd.DataFrame):
            return self._source
        options = {role: picker.value for role, picker in self._columns.items()}
        if options["value"] is _DEALT:
            options["value"] = False
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", BidsWarning)  # the panel lists them
            bids = read_bids(
                self._source if isinstance(self._source, bytes) else self._source + "\n",
                decimal=self._decimal.value,
                repeats=self._repeats.value,
                sheet=self._sheet.value or None,
                **options,
            )
        self._offer(bids.attrs["columns"], bids.attrs["found"])
        return bids

    def _compare(self) -> None:
        self._is_debriefed = False
        try:
            if (bids := self._bids) is not None:
                auction = self._settings.auction()
                if self._columns["value"].value is _DEALT:
                    bids = bids.assign(value=self._dealt(bids, auction))
                self._pages.load(self._in_round(bids), auction, self._seed)
                self._is_debriefed = True
        except ValueError as error:
            self._say(str(error))
        self._arrange()

    def _dealt(self, bids: pd.DataFrame, auction: Model) -> Any:
        if not isinstance(auction, Auction):
            raise ValueError("Only private values can be dealt from a seed.")
        if "bidder" not in bids.attrs["found"]:
            raise ValueError("Values are dealt by student id. Pick that column under Bidder.")
        return deal_values(bids["bidder"], seed=self._deal.value, distribution=auction.distribution)

    def _arrange(self) -> None:
        notes = [] if self._bids is None else self._bids.attrs.get("notes", "").splitlines()
        is_file = isinstance(self._source, bytes | str)
        summary = "No bids yet." if self._bids is None else f"{len(self._bids):,} rows."
        label = "Back to the debrief" if self._shows_options else "Columns and notes"
        self._summary.html = tag(
            "div",
            tag("span", summary),
            tag("span", f"{len(notes):,} to check", class_="gg-label") if notes else "",
            button(label, "options") if self._bids is not None and (is_file or notes) else "",
            class_="gg-row",
        )
        if len(notes) > _LISTED_NOTES:
            notes[_LISTED_NOTES:] = ["The rest are in .bids.attrs['notes']."]
        self._notes.html = tag("div", *(tag("p", safe(note)) for note in notes), class_="gg-list")
        reveal(self._notes, self._shows_options)
        reveal(self._options, self._shows_options and is_file)
        reveal(self._deal, self._columns["value"].value is _DEALT)
        reveal(self._round, self._round.options)
        reveal(self._settings, not self._shows_options)
        reveal(self._pages, self._is_debriefed and not self._shows_options)


def _rounds(bids: pd.DataFrame) -> "pd.Series[Any]":
    """Each row's round, where its auction is called something like "round 2, group 5"."""
    labels = bids["auction"] if "auction" in bids else pd.Series("", index=bids.index)
    return labels.astype(str).str.extract(r"(round \d+),", expand=False).str.capitalize()
