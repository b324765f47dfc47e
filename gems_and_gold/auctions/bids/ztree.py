"""z-Tree's export. Each line starts with its session, treatment and table; tables take turns."""

import re

from .notes import Findings, Oddity, quoted
from .tables import SAMPLE, BidTable, Row, same
from .vocabulary import rank

_BUTTON_TIME = re.compile("Time.*OK")  # z-Tree adds one for each button, named after its stage
_MAKER = re.compile("buyer|creator|maker|proposer|owner", re.I)


def read_ztree(rows: list[Row], bid: str | None, findings: Findings) -> BidTable | None:
    """The ``subjects`` table, with the bids from ``contracts`` if it has none."""
    if not any(_is_header(row, "subjects") for row in rows[: 20 * SAMPLE]):
        return None
    table = _table(rows, "subjects")
    table.leave_out(findings, Oddity.TRIAL, "is in a trial period", _is_trial)
    if not _bid_columns(table, bid):
        _join(table, _table(rows, "contracts"), bid, findings)
    return table


def _is_header(row: Row, name: str) -> bool:
    return row.text(2) == name and row.text(3) == "Period"


def _is_trial(row: Row) -> bool:
    """Trial periods are numbered up to 0."""
    return re.match("-|0$", row.text(2)) is not None


def _table(rows: list[Row], name: str) -> BidTable:
    """All the lines of one table. Its first columns are Session, Treatment and Period."""
    header: list[str] = []
    records = []
    for row in rows:
        if _is_header(row, name):
            header = ["Session", "Treatment", "", *map(row.text, range(3, len(row.cells)))]
        elif row.text(2) == name:
            records.append((row.number, dict(zip(header, row.cells, strict=False))))
    names = [name for name in {name: 0 for _, cells in records for name in cells} if name]
    body = [Row(number, [cells.get(name, "") for name in names]) for number, cells in records]
    times = [at for at, name in enumerate(names) if _BUTTON_TIME.fullmatch(name)]
    return BidTable(names, body, meanings=dict.fromkeys(times, ()), is_lab=True)


def _bid_columns(table: BidTable, bid: str | None) -> list[int]:
    if bid:
        return [at for at, name in enumerate(table.names) if same(name, bid)]
    return [at for at in range(len(table.names)) if table.rank("bid", at) is not None]


def _join(subjects: BidTable, contracts: BidTable, bid: str | None, findings: Findings) -> None:
    """Give each subject the bid of their last contract in the period."""
    bids = _bid_columns(contracts, bid)
    makers = [
        at
        for at, name in enumerate(contracts.names)
        if _MAKER.fullmatch(name) or any(rank(role, name) is not None for role in ("id", "person"))
    ]
    if not bids or len(makers) != 1 or "Subject" not in subjects.names:
        return
    last = {tuple(map(row.text, (0, 1, 2, *makers))): row for row in contracts.body}
    key, width = (0, 1, 2, subjects.names.index("Subject")), range(len(subjects.names))
    joined = []
    for row in subjects.body:
        made = last.get(tuple(map(row.text, key)), Row(0, []))
        joined.append(Row(row.number, [*map(row.cell, width), *map(made.cell, bids)]))
    subjects.replace_rows(joined)
    subjects.names += [contracts.names[at] for at in bids]
    findings.about_file(
        "The bids are from z-Tree's contracts table: each subject's last in the period, with "
        f"{quoted(contracts.names[makers[0]])} taken for the subject's number."
    )
