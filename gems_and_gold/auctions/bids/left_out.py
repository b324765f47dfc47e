"""Rows that stand among the bids and are left out: headings, totals, and rounds nobody played."""

import re

from gems_and_gold.common.amounts import is_amount, parse_amount

from .layout import Layout
from .notes import Findings, Oddity
from .tables import Row
from .vocabulary import words

_SUMMARY = re.compile(
    r"((grand|class|overall) )?(totals?|sum|average|avg|mean|median|m(ax|in)imum|variance)( bids?)?"
    r"|(std?|standard) ?dev(iation)?|summe|gesamt\w*|mittelwert|durchschnitt|standardabweichung"
)
# These are a summary only under another one, or under an empty row.
_ALSO_A_NAME = re.compile(r"(max|min|n|sd|count)\W*|(highest|lowest|winner|winning)\b.*")
_FAR = 100  # empty rows or columns, past which a lone cell is a stray even if it holds a number


def leave_out_headings_and_totals(layout: Layout, findings: Findings) -> None:
    """Leave out a second or repeated header, and the totals and remarks under the table."""
    table, bid = layout.table, layout.columns["bid"][0]
    body, end = table.body, len(table.body)
    for row in table.above:
        if is_amount(row.cell(bid)):
            findings.leave_out(row.number, Oddity.OUTSIDE, "is above the header")
    while end > 1 and _is_footer(body[max(end - 6, 0) : end], bid):
        end -= 1
        findings.leave_out(body[end].number, Oddity.OUTSIDE, "looks like a total or a remark")
    start = 1 if end > 1 and _is_second_header(body[:end], layout) else 0
    if start:
        findings.leave_out(body[0].number, Oddity.HEADING, "looks like part of the header")
    if end - start < len(body):
        table.replace_rows(body[start:end])
    if totals := {_label(row) for row in body[end:] if _is_total(row)}:  # one under each lot
        what = "looks like a total"
        table.leave_out(findings, Oddity.OUTSIDE, what, lambda row: _label(row) in totals)
    if (header := table.names[bid]) in table.cells(bid):
        table.leave_out(
            findings, Oddity.HEADING, "repeats the header", lambda row: row.cell(bid) == header
        )


def leave_out_unplayed(layout: Layout, findings: Findings) -> None:
    """A laboratory's program sets up every round at the start, with its bids empty or 0."""
    sessions = [column for column, field in layout.auction.items() if field == "session"]
    rounds = layout.keys(sessions + layout.round)
    places = list(zip(layout.table.body, layout.keys(), rounds, strict=True))
    bids = [(row.cell(at), lot, n) for row, lot, n in places for at in layout.columns["bid"]]
    bid_in = {auction for bid, auction, _ in bids if bid != ""}
    played = {round for bid, _, round in bids if parse_amount(bid).number()}
    if played:  # or else it is the wrong column, which is said later
        idle = {id(row) for row, lot, round in places if lot not in bid_in or round not in played}
        what = "is in an auction in which nobody bid"
        layout.table.leave_out(findings, Oddity.UNPLAYED, what, lambda row: id(row) in idle)


def _is_second_header(rows: list[Row], layout: Layout) -> bool:
    """Whether the first row has no figure, like ``-, -, EUR``, and lacks what every answer has."""
    first, bid = rows[0], layout.columns["bid"][0]
    if any(re.search(r"\d", str(cell)) for cell in first.cells):
        return False
    name = "".join(map(first.text, layout.columns.get("bidder", ())))
    lacks_its_start = not first.text(0) and all(row.text(0) for row in rows[1:])
    return not words(name) or name == first.text(bid) or lacks_its_start


def _label(row: Row) -> str:
    return next((str(cell).casefold() for cell in row.cells if cell != ""), "")


def _is_total(row: Row) -> bool:
    return _SUMMARY.fullmatch(_label(row).rstrip(":").replace(".", "")) is not None


def _is_footer(rows: list[Row], bid: int) -> bool:
    """Whether the last of these rows is a total or a remark."""
    row, label = rows[-1], _label(rows[-1])
    if _is_total(row):
        return True
    gap = row.number - rows[-2].number - 1
    if _ALSO_A_NAME.fullmatch(label):
        return (gap > 0 and label not in ("max", "min")) or (
            len(rows) > 2 and _is_footer(rows[:-1], bid)
        )
    stands_apart = gap > 0 or label.startswith(("#", "```")) or row.cells[:_FAR].count("") == _FAR
    return stands_apart and row.filled == 1 and (gap > _FAR or not is_amount(row.cell(bid)))
