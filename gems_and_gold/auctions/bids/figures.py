"""The bids, values and worths of a table as numbers, with a note for each that is none."""

import math
from itertools import chain, islice
from statistics import median

import numpy as np

from gems_and_gold.common.amounts import Amount, parse_amount

from ..numerics.array_types import Floats
from .layout import Layout
from .notes import ChoiceError, Findings, Oddity, quoted
from .spreadsheet_text import is_true
from .tables import Cell, text_of


def read_figures(layout: Layout, decimal: str | None, findings: Findings) -> dict[str, Floats]:
    """Each row's bid, value and worth, or NaN. ``decimal`` is the caller's decimal mark."""
    table, width = layout.table, len(layout.table.names)
    cells = {r: layout.cells(r) for r in ("bid", "value", "worth") if r in layout.columns}
    parsed = {role: {cell: parse_amount(cell) for cell in set(cells[role])} for role in cells}
    shown = {role: [a.decimal for a in parsed[role].values() if a.decimal] for role in parsed}
    too_long = [at for at, row in enumerate(table.body) if any(row.cells[width:])]
    figures = {}
    for role, amounts in parsed.items():
        marks = set(shown[role] or chain(*shown.values()))
        is_in_cents = all("¢" in text_of(cell) for cell in amounts if cell != "")
        numbers = {}
        for cell, amount in amounts.items():
            mark = decimal or "."
            if not decimal and not table.is_room and amount.is_ambiguous:
                mark = min(marks) if len(marks) == 1 else ""
                # One program wrote a spreadsheet, but many hands filled in a form.
                is_usual = sum(map(len, shown.values())) > 1
                if (
                    mark
                    and table.is_form
                    and not (is_usual and _is_in_scale(amount, mark, amounts))
                ):
                    mark = ""
                mark = mark or _mark_of_money(amount, text_of(cell), layout, role)
            is_odd_cents = amount.has_currency and "¢" in text_of(cell) and not is_in_cents
            numbers[cell] = None if is_odd_cents else amount.number(mark)
        figures[role] = column = np.array([numbers[cell] for cell in cells[role]], dtype=float)
        column[too_long] = np.nan
        if role == "bid":
            column[column < 0] = np.nan
        for at in np.flatnonzero(np.isnan(column)).tolist():
            row, text = table.body[at], text_of(cells[role][at])
            problem = f"has the {role} {text[:40]!r}" if text else f"has no {role}"
            if any(row.cells[width:]):
                problem = "has more cells than the header (is a comma not in quotes?)"
            if text or not table.is_room:
                oddity = Oddity.NO_BID if role == "bid" else Oddity.NO_VALUE
                findings.about_row(row.number, oddity, f"{problem}, so its {role} is NaN.")
    return figures | {"bid": _own_bids(layout, figures["bid"], findings)}


def _mark_of_money(amount: Amount, text: str, layout: Layout, role: str) -> str:
    """Money has two decimals, so the three digits of $1,200 are thousands. Otherwise we ask."""
    if amount.has_currency:
        return "." if "," in text else ","
    row = layout.table.body[layout.cells(role).index(text)]
    raise ChoiceError(
        f"Row {row.number} has {text!r}, which can be read in two ways: as "
        f"{amount.with_point:g} with a decimal point, or {amount.with_comma:g} with a comma.",
        "decimal",
        [".", ","],
    )


def _is_in_scale(amount: Amount, mark: str, column: dict[Cell, Amount]) -> bool:
    """Whether ``mark`` gives the reading that is nearer to the column's unmistakable amounts."""
    plain = (other.number() for other in column.values() if not other.is_ambiguous)
    others = [abs(number) for number in islice(filter(None, plain), 100)]
    taken, other = amount.number(mark), amount.number("," if mark == "." else ".")
    if not (others and taken and other):
        return False
    typical = median(others)
    return abs(math.log(abs(taken) / typical)) < abs(math.log(abs(other) / typical))


def _own_bids(layout: Layout, bids: Floats, findings: Findings) -> Floats:
    """A column that holds each auction's price is only its winner's bid."""
    table, (column, *others) = layout.table, layout.columns["bid"]
    if others or table.is_room or not layout.is_shared(column):
        return bids
    winners = [at for at in layout.candidates("winner") if any(map(is_true, table.texts(at)))]
    same = f"{quoted(table.names[column])} is the same for everyone in each auction, like a price"
    if len(winners) != 1 or table.rank("bid", column) == 0:
        if not any(map(layout.is_shared, layout.columns.get("value", ()))):
            findings.about_file(
                f"{same}. So every auction is a tie, and its winner is drawn by lot."
            )
        return bids
    layout.columns["winner"] = winners
    findings.about_file(
        f"{same}. It was read as the bid of the winner in {quoted(table.names[winners[0]])}, "
        "which holds only in a Dutch or first-price auction."
    )
    return np.where(list(map(is_true, table.texts(winners[0]))), bids, np.nan)
