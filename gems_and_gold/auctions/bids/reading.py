"""``read_bids``: from rows of cells to a tidy table, with a note for everything that was odd."""

import math
import re
import warnings
from collections.abc import Sequence
from typing import Literal, NamedTuple

import pandas as pd

from gems_and_gold.auctions.bids.amounts import Amount, is_amount, parse_amount
from gems_and_gold.auctions.bids.columns import (
    ColumnError,
    Row,
    find_header,
    guess_column,
    named_column,
    words,
)
from gems_and_gold.auctions.bids.sheets import Source, read_sheet
from gems_and_gold.auctions.bids.spreadsheet_text import EXPORT_COLUMNS, unprotect

Notes = list[tuple[int, str]]  # by row number. They name nobody, because they may be projected.
_SUMMARY = re.compile("(grand )?totals?|sum|average|mean|summe|gesamt\\w*|mittelwert|durchschnitt")
_FORM_COLUMNS = {"timestamp", "zeitstempel", "completion time", "fertigstellungszeit"}


class BidsWarning(UserWarning):
    """Some rows of a file of bids need a look. ``bids.attrs["notes"]`` lists them all."""


class _Layout(NamedTuple):
    names: list[str]
    amounts: dict[str, int]  # the columns of the bid and, where present, the value and worth
    bidder: int | None
    auction: dict[int, str]  # each column that identifies the auction, and its word in a label

    @property
    def bid(self) -> int:
        return self.amounts["bid"]

    @property
    def found(self) -> dict[str, str]:
        """The header that each column of the result was read from."""
        columns = self.amounts | ({} if self.bidder is None else {"bidder": self.bidder})
        found = {role: self.names[column] for role, column in columns.items()}
        auction = ", ".join(self.names[column] for column in self.auction)
        return found | ({"auction": auction} if auction else {})

    @property
    def is_export(self) -> bool:
        return tuple(self.names) == EXPORT_COLUMNS


def read_bids(
    source: Source,
    *,
    bid: str | None = None,
    bidder: str | Literal[False] | None = None,
    value: str | Literal[False] | None = None,
    auction: str | Sequence[str] | Literal[False] | None = None,
    decimal: Literal[".", ","] | None = None,
    repeats: Literal["last", "first", "keep"] = "last",
    sheet: str | None = None,
    sep: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a class's bids: ``auction``, ``bidder``, ``bid`` and, if the file has it, ``value``.

    ``source`` is the path of a CSV, TSV or xlsx file, its bytes, an open file, or cells pasted
    from a spreadsheet. Columns are recognised by their English or German headers; ``bid``,
    ``bidder``, ``value`` and ``auction`` name them instead, and False says that there is none.
    ``decimal`` settles amounts such as ``1,234``, and ``repeats`` says which of a bidder's
    submissions to one auction counts.

    An unreadable bid becomes NaN. Every such row, and every row left out, is listed by its number
    in ``attrs["notes"]``, one to a line, and raises a ``BidsWarning``.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if repeats not in ("last", "first", "keep"):
        raise ValueError(f"repeats must be 'last', 'first' or 'keep', not {repeats!r}.")
    rows, guessed_encoding = read_sheet(source, bid=bid, sheet=sheet, sep=sep, encoding=encoding)
    header = find_header(rows, bid)
    if not (body := rows[header.body :]):
        raise ValueError("There are no bids: the table is empty, or has only a header.")
    layout = _lay_out(header.names, body, bid, bidder, value, auction)

    notes: Notes = [
        (row.number, "is above the header, so it was left out.")
        for row in rows[: max(header.body - 1, 0)]
        if is_amount(row.cell(layout.bid))
    ]
    body = _without_furniture(body, layout, notes)
    table = pd.DataFrame(
        {
            "auction": _auctions(body, layout, notes),
            "bidder": _bidders(body, layout, notes),
            **_amounts(body, layout, decimal, notes),
        },
        index=[row.number for row in body],
    )
    if layout.is_export:
        for name in ("kind", "format"):
            table[name] = [row.text(EXPORT_COLUMNS.index(name)) for row in body]
    elif table["bid"].isna().all():
        problem = f"Nothing in the column {layout.names[layout.bid]!r} is a bid."
        raise ColumnError(f"{problem} Name the right one with bid=.", layout.names)
    table = _without_repeats(table, repeats, notes).reset_index(drop=True)

    lines = [f"Row {number} {text}" for number, text in sorted(notes)]
    if guessed_encoding:
        lines.insert(0, f"The text was read as {guessed_encoding}. If it is wrong, give encoding=.")
    table.attrs = {"notes": "\n".join(lines), "columns": layout.names, "found": layout.found}
    if lines:
        more = [f"... and {len(lines) - 10:,} more in .attrs['notes']"] if len(lines) > 10 else []
        warnings.warn("\n".join(lines[:10] + more), BidsWarning, stacklevel=2)
    return table


def _lay_out(
    names: list[str],
    body: list[Row],
    bid: str | None,
    bidder: str | Literal[False] | None,
    value: str | Literal[False] | None,
    auction: str | Sequence[str] | Literal[False] | None,
) -> _Layout:
    wanted = {"bid": bid, "value": value, "bidder": bidder}
    found = {role: named_column(role, name, names) for role, name in wanted.items() if name}
    parts = [auction] if isinstance(auction, str) else list(auction or ())
    labels = {named_column("auction", name, names): name for name in parts}

    def guess(role: str) -> int | None:
        return guess_column(role, names, body, {*found.values(), *labels})

    for role, name in wanted.items():
        if name is None and (column := guess(role)) is not None:
            found[role] = column
    if "bid" not in found and names != ["column 1"]:
        raise ColumnError("No column looks like the bids. Name it with bid=.", names)
    if auction is None:
        for role in ("session", "round", "group", "auction"):
            if (column := guess(role)) is None:
                continue
            if role != "session" or len({row.text(column) for row in body}) > 1:
                labels[column] = role
    if (column := guess("worth")) is not None:
        found["worth"] = column
    amounts = {"bid": 0} | {role: at for role, at in found.items() if role != "bidder"}
    return _Layout(names, amounts, found.get("bidder"), labels)


def _without_furniture(body: list[Row], layout: _Layout, notes: Notes) -> list[Row]:
    """Leave out repeated headers, and the totals and remarks under the table."""
    end = len(body)
    while end > 1 and not layout.is_export and _is_footer(body[end - 1], body[end - 2], layout):
        end -= 1
        notes.append((body[end].number, "looks like a total or a remark, so it was left out."))
    kept = []
    for row in body[:end]:
        if row is body[0] and end > 1 and _is_units(row, layout):
            notes.append((row.number, "looks like part of the header, so it was left out."))
        elif row.cell(layout.bid) == layout.names[layout.bid]:
            notes.append((row.number, "repeats the header, so it was left out."))
        else:
            kept.append(row)
    return kept


def _is_units(row: Row, layout: _Layout) -> bool:
    """Whether a row is like ``-, -, EUR``: it has no figure at all, and no name."""
    name = "" if layout.bidder is None else row.text(layout.bidder)
    return not words(name) and not any(re.search("[0-9]", str(cell)) for cell in row.cells)


def _is_footer(row: Row, previous: Row, layout: _Layout) -> bool:
    first = next(str(cell) for cell in row.cells if cell != "")
    if _SUMMARY.fullmatch(first.casefold().rstrip(":")):
        return True
    stands_apart = row.number > previous.number + 1 or first.startswith(("#", "```"))
    return stands_apart and row.filled == 1 and not is_amount(row.cell(layout.bid))


def _auctions(body: list[Row], layout: _Layout, notes: Notes) -> Sequence[int | str]:
    if not layout.auction:
        return [1] * len(body)
    parts = [[row.text(column) for column in layout.auction] for row in body]
    for row, texts in zip(body, parts, strict=True):
        if not all(texts):
            notes.append((row.number, "does not say which auction it is in: it is filed as '?'."))
    if len(layout.auction) > 1:
        kinds = layout.auction.values()
        return [
            ", ".join(f"{kind} {text or '?'}" for kind, text in zip(kinds, texts, strict=True))
            for texts in parts
        ]
    labels = [text or "?" for (text,) in parts]
    if all(re.fullmatch(r"(0|[1-9][0-9]{0,14})(\.0)?", label) for label in set(labels)):
        return [int(float(label)) for label in labels]
    return labels


def _bidders(body: list[Row], layout: _Layout, notes: Notes) -> list[str]:
    if layout.bidder is None:
        return [str(number) for number in range(1, len(body) + 1)]
    names = []
    for row in body:
        name = row.text(layout.bidder)
        if not name or (name in ("anonymous", "anonym") and not layout.is_export):
            name = f"(row {row.number})"
            notes.append((row.number, f"has no bidder, so it is called {name!r}."))
        elif "\n" in name:
            notes.append((row.number, "has a name of several lines. Is a quotation mark astray?"))
        names.append(unprotect(name) if layout.is_export else name)
    return names


def _amounts(
    body: list[Row], layout: _Layout, decimal: str | None, notes: Notes
) -> dict[str, list[float]]:
    columns, width = layout.amounts, len(layout.names)
    parsed = {role: [parse_amount(row.cell(at)) for row in body] for role, at in columns.items()}
    # One program wrote a spreadsheet, so one cell speaks for the rest. Many hands filled a form.
    is_form = not _FORM_COLUMNS.isdisjoint(map(words, layout.names))
    shown = {role: {amount.decimal for amount in parsed[role]} - {None} for role in parsed}
    numbers: dict[str, list[float]] = {role: [] for role in columns}
    for role, column in columns.items():
        marks = shown[role] or set().union(*shown.values())
        mark = decimal or (min(map(str, marks)) if len(marks) == 1 and not is_form else None)
        mark = mark or ("." if layout.is_export else None)
        for row, amount in zip(body, parsed[role], strict=True):
            number = _settle(amount, mark, row, column)
            if len(row.cells) > width and any(cell != "" for cell in row.cells[width:]):
                number = None
                problem = "has more cells than the header (is a comma not in quotes?)"
            elif number is not None and number < 0 and role == "bid":
                number, problem = None, f"has the negative bid {row.text(column)!r}"
            elif row.cell(column) == "":
                problem = f"has no {role}"
            else:
                problem = "" if number is not None else f"has the {role} {row.text(column)[:40]!r}"
            if number is None and not (layout.is_export and row.cell(column) == ""):
                notes.append((row.number, f"{problem}, so its {role} is NaN."))
            numbers[role].append(math.nan if number is None else number)
    return numbers


def _settle(amount: Amount, mark: str | None, row: Row, column: int) -> float | None:
    if mark or not amount.is_ambiguous:
        return amount.number(mark or ".")
    if amount.has_currency:  # money has two decimals, so the three of $1,200 are thousands
        return amount.number("." if "," in row.text(column) else ",")
    raise ValueError(
        f"Row {row.number} has {row.text(column)!r}, which can be read in two ways. Give "
        f"decimal='.' if it means {amount.with_point:g}, "
        f"or decimal=',' if it means {amount.with_comma:g}."
    )


def _without_repeats(table: pd.DataFrame, repeats: str, notes: Notes) -> pd.DataFrame:
    alike = pd.DataFrame({"auction": table["auction"], "name": table["bidder"].str.casefold()})
    suspects = table[alike.duplicated(keep=False)]
    submissions: dict[tuple[object, str], list[int]] = {}
    spellings: dict[tuple[object, str], tuple[int, str]] = {}
    for row, auction, name in zip(
        suspects.index, suspects["auction"], suspects["bidder"], strict=True
    ):
        submissions.setdefault((auction, name), []).append(row)
        other, spelling = spellings.setdefault((auction, name.casefold()), (row, name))
        if spelling != name:
            notes.append((row, f"has row {other}'s name in another letter case. Both were kept."))

    unreadable = set(suspects.index[suspects["bid"].isna()])
    dropped = []
    for rows in submissions.values():
        readable = [row for row in rows if row not in unreadable] or rows
        kept = readable[-1] if repeats == "last" else readable[0]
        for row in (row for row in rows if row != kept):
            text = f"and row {kept} are from the same bidder"
            if repeats == "keep":
                notes.append((row, f"{text}. Both were kept."))
            else:
                notes.append((row, f"{text}. Only row {kept} counts (repeats={repeats!r})."))
                dropped.append(row)
    return table.drop(index=dropped)
