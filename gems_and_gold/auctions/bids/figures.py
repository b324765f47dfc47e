"""The bids, values and worths of a table as numbers, with a note for each that is none."""

import math
from statistics import median

from .amounts import Amount, parse_amount
from .layout import Layout
from .notes import ChoiceError, Findings, Oddity, quoted
from .spreadsheet_text import is_true
from .tables import Cell, text_of


def read_figures(layout: Layout, decimal: str | None, findings: Findings) -> dict[str, list[float]]:
    """Each row's bid, value and worth, or NaN. ``decimal`` is the caller's decimal mark."""
    table, width = layout.table, len(layout.table.names)
    cells = {r: layout.cells(r) for r in ("bid", "value", "worth") if r in layout.columns}
    parsed = {role: {cell: parse_amount(cell) for cell in set(cells[role])} for role in cells}
    shown = {role: [a.decimal for a in parsed[role].values() if a.decimal] for role in parsed}
    too_long = {
        row.number for row in table.body if len(row.cells) > width and any(row.cells[width:])
    }
    figures: dict[str, list[float]] = {}
    for role, amounts in parsed.items():
        marks = shown[role] or [mark for marks in shown.values() for mark in marks]
        usual = marks[0] if len(set(marks)) == 1 else None
        is_in_cents = all("¢" in text_of(cell) for cell in amounts if cell != "")
        numbers = {}
        for cell, amount in amounts.items():
            mark = decimal or ("." if table.is_room or not amount.is_ambiguous else usual)
            if table.is_form and amount.is_ambiguous and mark and not decimal:
                # One program wrote a spreadsheet, but many hands filled in a form.
                is_sure = sum(map(len, shown.values())) > 1 and _is_in_scale(amount, mark, amounts)
                mark = mark if is_sure else None
            if not mark and amount.has_currency:  # the three digits of $1,200 are no decimals
                mark = "." if "," in text_of(cell) else ","
            if not mark:
                number = table.body[cells[role].index(cell)].number
                raise ChoiceError(
                    f"Row {number} has {cell!r}, which can be read in two ways: as "
                    f"{amount.with_point:g} with a decimal point, or {amount.with_comma:g} with a "
                    "comma.",
                    "decimal",
                    [".", ","],
                )
            is_odd_cents = amount.has_currency and "¢" in text_of(cell) and not is_in_cents
            numbers[cell] = None if is_odd_cents else amount.number(mark)
        figures[role] = []
        for row, cell in zip(table.body, cells[role], strict=True):
            figure = numbers[cell]
            if figure is None or (figure < 0 and role == "bid") or row.number in too_long:
                problem = (
                    f"has the {role} {text_of(cell)[:40]!r}" if cell != "" else f"has no {role}"
                )
                if row.number in too_long:
                    problem = "has more cells than the header (is a comma not in quotes?)"
                if cell != "" or not table.is_room:
                    oddity = Oddity.NO_BID if role == "bid" else Oddity.NO_VALUE
                    findings.about_row(row.number, oddity, f"{problem}, so its {role} is NaN.")
                figure = math.nan
            figures[role].append(figure)
    return figures | {"bid": _own_bids(layout, figures["bid"], findings)}


def _is_in_scale(amount: Amount, mark: str, column: dict[Cell, Amount]) -> bool:
    """Whether ``mark`` gives the reading that is nearer to the column's unmistakable amounts."""
    others = [
        abs(n) for other in column.values() if not other.is_ambiguous and (n := other.number())
    ]
    taken, other = amount.number(mark), amount.number("," if mark == "." else ".")
    if not (others and taken and other):
        return False
    typical = median(others)
    return abs(math.log(abs(taken) / typical)) < abs(math.log(abs(other) / typical))


def _own_bids(layout: Layout, bids: list[float], findings: Findings) -> list[float]:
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
    won = map(is_true, table.texts(winners[0]))
    return [bid if has_won else math.nan for bid, has_won in zip(bids, won, strict=True)]
