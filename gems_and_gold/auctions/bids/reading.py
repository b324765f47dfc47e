"""``read_bids``: from rows of cells to a tidy table, with a note for everything that was odd."""

import math
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any, Literal, Self

import pandas as pd

from gems_and_gold.common.amounts import is_amount, parse_amount, plain_digits

from . import splits
from .columns import choose_columns
from .exports import find_table
from .figures import read_figures
from .ids import auction_id, canonical, is_nobody, is_rounded, stand_in
from .layout import Layout
from .left_out import leave_out_headings_and_totals, leave_out_unplayed
from .notes import BidsWarning, ChoiceError, Findings, Oddity, quoted
from .repeats import superseded
from .sheets import Sheet, Source, read_sheet
from .spreadsheet_text import is_true, unprotect
from .tables import text_of
from .vocabulary import format_named

Columns = str | Sequence[str] | Literal[False] | None
_WHOLE = re.compile(r"0|[1-9][0-9]{0,14}")
_RESERVED = ("value", "worth", "kind", "terms", "automatic")  # a debrief gives them a meaning


def read_bids(
    source: Source,
    *,
    bid: str | Sequence[str] | None = None,
    bidder: Columns = None,
    value: Columns = None,
    worth: str | Literal[False] | None = None,
    auction: Columns = None,
    keep: str | Sequence[str] = (),
    decimal: Literal[".", ","] | None = None,
    repeats: Literal["last", "first", "keep"] | None = None,
    sheet: str | None = None,
    sep: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a class's bids: ``auction``, ``bidder``, ``bid`` and, if the file has it, ``value``.

    ``source`` is the path of a CSV, TSV, xlsx, xls or ods file, its bytes, an open file, or cells
    pasted from a spreadsheet. The exports of z-Tree, oTree, Qualtrics, Canvas, Moodle, Google
    Forms, Microsoft Forms and the live room are known by their structure.

    A column is taken if its English or German header makes it the one candidate and its cells fit.
    Otherwise a ValueError lists the choices. ``bid``, ``bidder``, ``value``, ``worth`` (a common
    value's truth) and ``auction`` name columns, and False says that there is none. A list for
    ``bid`` reads bidders side by side, or one question asked in several branches; ``value`` and
    ``bidder`` may then be lists of the same length. ``keep`` carries other columns through.

    ``decimal`` settles amounts such as ``1,234``. ``repeats`` says which of a bidder's submissions
    to one auction counts, in the order of their attempts or times if the file has them. By default
    it is the last, unless that would leave out many rows.

    An unreadable bid becomes NaN. Every such row, and every row left out, is listed by its number
    in ``attrs["notes"]``, one to a line, and raises a ``BidsWarning``. ``attrs["warnings"]`` sums
    up what changes the result, and a ``Debrief`` repeats it.

    >>> read_bids("Student ID;Your bid\\ns001;12,50 €\\n")["bid"].tolist()
    [12.5]
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if repeats not in (None, "last", "first", "keep"):
        raise ValueError(f"repeats must be 'last', 'first' or 'keep', not {repeats!r}.")
    columns = {"bid": bid, "value": value, "worth": worth, "bidder": bidder, "auction": auction}
    reading = Reading(columns | {"keep": keep or None})
    reading.open(source, sheet=sheet, sep=sep, encoding=encoding)
    bids = reading.bids(decimal=decimal, repeats=repeats)
    if lines := bids.attrs["notes"].splitlines():
        more = [f"... and {len(lines) - 10:,} more in .attrs['notes']"] if len(lines) > 10 else []
        warnings.warn("\n".join(lines[:10] + more), BidsWarning, stacklevel=2)
    return bids


class Reading:
    """One reading of a file. If it stops to ask, ``layout`` still has what it had found."""

    def __init__(self, columns: dict[str, Columns]) -> None:
        self.named: dict[str, list[Any]] = {
            role: list(dict.fromkeys(names if isinstance(names, list | tuple) else [names]))
            for role, names in columns.items()
            if names
        }
        self.named |= {role: [] for role in columns if role != "bid" and columns[role] is False}
        for role in ("value", "bidder", "worth"):
            if 1 < len(self.named.get(role, ())) != len(self.named.get("bid", ())):
                raise ValueError(f"Give {role}= one column, or one for each column of bid=.")
        self.sheet: Sheet | None = None
        self.layout: Layout | None = None
        self.findings = Findings()

    def open(self, source: Source, **options: str | None) -> None:
        """Find the table. ``options`` are the sheet, the separator and the encoding."""
        bids = [str(name) for name in self.named.get("bid", ())]
        self.sheet = read_sheet(source, bid=bids[0] if bids else None, **options)
        if not (options.get("encoding") or self.sheet.encoding.startswith(("utf", "cp1252"))):
            advice = "If names look wrong, save the file as 'CSV UTF-8'."
            self.findings.about_file(f"It was read as {self.sheet.encoding}. {advice}", "remark")
        self.layout = Layout(find_table(self.sheet.rows, bids, self.findings))

    def bids(self, *, decimal: str | None, repeats: str | None) -> pd.DataFrame:
        layout, findings = self.layout, self.findings
        assert layout is not None and self.sheet is not None
        table = layout.table
        if table.body:
            choose_columns(layout, self.named, findings)
            leave_out_headings_and_totals(layout, findings)
        if not table.body:
            why = " ".join(findings.summary()) or "the table is empty, or has only a header."
            raise ValueError(f"There are no bids: {why}")
        if table.is_lab:
            leave_out_unplayed(layout, findings)
        if len(layout.columns["bid"]) > 1:
            _one_row_for_each_bid(layout, findings)

        bidders = _bidders(layout, findings)
        who = list(map(canonical, bidders))
        if not table.is_room:
            self._check_unused(layout, who, may_repeat=repeats is not None)
        auctions = _auctions(layout, findings)
        figures = read_figures(layout, decimal, findings)
        bids = pd.DataFrame({"auction": auctions, "bidder": bidders, **figures})
        if bids["bid"].isna().all() and not table.is_room:
            problem = f"Nothing in the column {quoted(layout.used['bid'][0])} is a bid."
            raise ChoiceError(problem, "bid", columns=table.names)
        for name, cells in (_room_records(layout) if table.is_room else _labels(layout)).items():
            bids[name] = cells
        for column in layout.columns.get("keep", ()):
            name = table.names[column]
            is_taken = name in bids or name in _RESERVED
            bids[f"{name} (kept)" if is_taken else name] = _kept(table.texts(column))
        dropped = superseded(bids, who, layout, repeats or "last", findings)
        bids = bids.drop(index=dropped).reset_index(drop=True)
        if table.is_lab and (zeros := bids["bid"].eq(0).sum()):
            text = f"Bids of 0 count, but may be the software's own default: {zeros:,}."
            findings.about_file(text)

        summary = findings.summary()
        rounds = zip(auctions, _ids(layout, layout.round), strict=True) if layout.round else ()
        bids.attrs = {
            "read": layout.describe(),
            "notes": "\n".join(findings.lines()),
            "warnings": "\n".join(note for note in summary if note.kind == "warning"),
            "remarks": "\n".join(note for note in summary if note.kind == "remark"),
            "columns": table.names,
            "sheets": list(self.sheet.sheets),
            "found": {role: ", ".join(names) for role, names in layout.used.items()},
            "rounds": _Rounds(rounds),
            "is_grouped": layout.is_grouped,
            "has_costs": layout.is_headed("value", "cost"),
        }
        return bids

    def _check_unused(self, layout: Layout, bidders: list[str], *, may_repeat: bool) -> None:
        """Ask about a column that may matter, or warn of it if the caller has already chosen."""
        headers = layout.table.headers
        if "auction" not in self.named and not layout.is_side_by_side:
            splits.ask_if_split(layout, bidders, may_repeat=may_repeat)
        for name in headers(splits.pooled_designs(layout)):
            self.findings.about_file(f"The formats or treatments in {quoted(name)} are pooled.")
        if "bidder" not in self.named | layout.columns and not layout.is_side_by_side:
            for name in headers(splits.unknown_bidders(layout)[:1]):
                self.findings.about_file(
                    "No column was taken for the bidder, so every row counts. "
                    f"If it is {quoted(name)}, somebody bid twice."
                )


class _Rounds(dict[Any, Any]):
    """Each auction's round. pandas copies ``attrs`` at every step, which this may be spared."""

    def __deepcopy__(self, _memo: object) -> Self:
        return self


def _one_row_for_each_bid(layout: Layout, findings: Findings) -> None:
    """Several bid columns are a question's branches if rows answer one each, or else rivals."""
    table, columns = layout.table, layout.columns["bid"]
    filled = [[seat for seat, at in enumerate(columns) if row.text(at)] for row in table.body]
    single = [seats[0] for seats in filled if len(seats) == 1]
    several = sum(len(seats) > 1 for seats in filled)
    if several and (len(set(single)) < 2 or several >= len(single) / 2):
        layout.is_side_by_side = layout.is_grouped = True
        places = [(row, at) for row, seats in zip(table.body, filled, strict=True) for at in seats]
        table.replace_rows([row for row, _ in places])
        layout.seats = [seat for _, seat in places]
        return
    layout.seats = [seats[-1] if seats else 0 for seats in filled]
    for row, seats in zip(table.body, filled, strict=True):
        if len(seats) > 1:
            text = "has a bid in several branches. The last one counts."
            findings.about_row(row.number, Oddity.BRANCHES, text)


def _auctions(layout: Layout, findings: Findings) -> Sequence[int | str]:
    table = layout.table
    for column in layout.auction:
        if "" in table.labels(column):
            text = "does not say which auction it is in: it is filed as '?'."
            for row in (row for row in table.body if not row.text(column)):
                findings.about_row(row.number, Oddity.NO_AUCTION, text)
        elif "" in table.texts(column):
            name = quoted(table.names[column])
            findings.about_file(f"An empty cell under {name} was read as the one above it.")
    ids = _ids(layout, list(layout.auction))
    if layout.is_side_by_side and len(set(ids)) < len({row.number for row in table.body}):
        return [row.number for row in table.body]
    return ids


def _ids(layout: Layout, columns: list[int]) -> Sequence[int | str]:
    """What these columns make of each row: a whole number if that is all they hold."""
    labels = [layout.table.labels(column) for column in columns]
    if not labels:
        return [1] * len(layout.table.body)
    tidy = {text: _tidy(text) for texts in labels for text in set(texts)}
    if len(labels) > 1:
        fields, keys = [layout.auction[at] for at in columns], list(zip(*labels, strict=True))
        ids = {
            key: auction_id(**{field: tidy[text] for field, text in zip(fields, key, strict=True)})
            for key in set(keys)
        }
        return [ids[key] for key in keys]
    if all(map(_WHOLE.fullmatch, tidy.values())):
        return [int(tidy[text]) for text in labels[0]]
    return [text or "?" for text in labels[0]]


def _tidy(text: str) -> str:
    whole = text.removesuffix(".0")
    return plain_digits(whole) if whole.isdecimal() else text or "?"


def _bidders(layout: Layout, findings: Findings) -> list[str]:
    table = layout.table
    if "bidder" in layout.columns:
        names = list(map(text_of, layout.cells("bidder")))
    else:
        names = [str(number) for number in range(1, len(table.body) + 1)]
    if layout.is_side_by_side and len(layout.columns.get("bidder", ())) < 2:
        headers = [table.names[layout.columns["bid"][seat]] for seat in layout.seats]
        if "bidder" not in layout.columns:
            return headers
        return [f"{name} {header}" for name, header in zip(names, headers, strict=True)]
    for position, (row, name) in enumerate(zip(table.body, names, strict=True)):
        if name.isdigit():
            continue
        if name and table.is_room:
            names[position] = unprotect(name)
        elif is_nobody(name):
            names[position] = stand_in(row.number)
            text = f"has no bidder, so it is called {names[position]!r}."
            findings.about_row(row.number, Oddity.NO_BIDDER, text)
        elif is_rounded(name):
            names[position] = stand_in(row.number)
            text = f"has an id that a spreadsheet has rounded, so it is called {names[position]!r}."
            findings.about_row(row.number, Oddity.ROUNDED_ID, text)
        elif "\n" in name:
            text = "has a name of several lines. Is a quotation mark astray?"
            findings.about_row(row.number, Oddity.ODD_NAME, text)
    return names


def _kept(texts: list[str]) -> "pd.Series[Any]":
    """A column as numbers if each cell plainly is one, or else as it was typed."""
    cells = pd.Series(texts)
    is_plain = cells.str.fullmatch(r"(-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?)?").all()
    return pd.to_numeric(cells) if is_plain else cells


def _room_records(layout: Layout) -> dict[str, list[Any]]:
    """What the live room knows besides the bids: who sat where, under what terms, and who won."""

    def number(text: str) -> float:
        return float(parse_amount(text).number() or 0) if is_amount(text) else math.nan

    def count(text: str) -> int | str:
        return int(number(text)) if is_amount(text) else text

    table = layout.table
    kinds: dict[str, Callable[[str], Any]]
    kinds = {"kind": str, "format": str, "round": count, "group": count, "won": is_true}
    kinds |= {"paid": number, "role": str, "automatic": is_true, "terms": str}
    return {
        name: list(map(kind, table.texts(table.names.index(name))))
        for name, kind in kinds.items()
        if name in table.names
    }


def _labels(layout: Layout) -> dict[str, list[str]]:
    """Each row's ``format`` and ``role`` (bidder or auctioneer, A or B), if the file says them."""
    table, labels = layout.table, {}
    for column in filter(table.gives_a_design, table.filled_columns):
        if all(formats := list(map(format_named, table.texts(column)))):
            labels["format"], layout.columns["format"] = formats, [column]
    if "role" in layout.columns:
        roles = table.texts(layout.columns["role"][0])
        labels["role"] = [text.upper() if len(text) == 1 else text.casefold() for text in roles]
    return labels
