"""Which of a bidder's several submissions to one auction counts."""

import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np
import pandas as pd

from gems_and_gold.common.amounts import is_amount, parse_amount

from .layout import Layout
from .notes import Findings, Oddity, quoted
from .tables import is_moment


def superseded(
    bids: pd.DataFrame, ids: Sequence[str], layout: Layout, repeats: str, findings: Findings
) -> list[int]:
    """The positions in ``bids`` of the rows that do not count. ``ids`` has each row's bidder."""
    if len(set(ids)) == len(ids):
        return []
    numbers = [row.number for row in layout.table.body]
    rows = bids[["auction", "bidder"]].assign(id=ids)
    rows = rows[rows.duplicated(["auction", "id"], keep=False)]
    if layout.is_headed("bidder", "name") or layout.table.is_room:
        # An id belongs to one student, but "Jo Ann" and "Joann" may be two.
        first = rows.groupby(["auction", "id"])["bidder"].transform("first")
        for row in rows.index[rows["bidder"] != first]:
            text = "has an earlier row's name in another spelling. Both were kept."
            findings.about_row(numbers[row], Oddity.KEPT_REPEAT, text)
        rows = rows[rows.duplicated(["auction", "bidder"], keep=False)].assign(id=rows["bidder"])
        rows = rows.dropna(subset="bidder")
    if rows.empty:
        return []
    clock, by = _clock(layout, list(rows.index), findings)
    is_readable, dropped = bids["bid"].notna().to_numpy(), []
    for positions in rows.groupby(["auction", "id"]).indices.values():
        submitted = sorted(rows.index[positions], key=clock.__getitem__)
        readable = [row for row in submitted if is_readable[row]] or submitted
        kept = readable[-1] if repeats == "last" else readable[0]
        same = f"and row {numbers[kept]} are from the same bidder"
        for row in (row for row in submitted if row != kept):
            if repeats == "keep":
                findings.about_row(numbers[row], Oddity.KEPT_REPEAT, f"{same}. Both were kept.")
            else:
                text = f"{same}. Only row {numbers[kept]} counts (repeats={repeats!r}{by})."
                findings.about_row(numbers[row], Oddity.REPEAT, text)
                dropped.append(row)
    return dropped


def _clock(
    layout: Layout, rows: list[int], findings: Findings
) -> tuple[dict[int, tuple[float, int]], str]:
    """A key that sorts these rows from first to last, and a few words on where it is from."""
    table = layout.table
    times = layout.candidates("time") or {
        column: -column  # under a header in any language; an end comes after its start
        for column in layout.free
        if all(is_moment(table.body[row].text(column)) for row in rows)
    }
    clocks = [*layout.candidates("attempt"), *sorted(times, key=times.__getitem__)]
    for column in clocks:
        dated = [row for row, text in enumerate(table.texts(column)) if re.search(r"\d", text)]
        span = [min(dated, default=0), *rows, max(dated, default=0)]
        texts = [table.body[row].text(column) for row in span]
        if all(map(is_amount, texts)):  # attempts, a spreadsheet's days, or Unix time
            order = [parse_amount(text).number() or 0 for text in texts]
            if column in times and min(order) < 20_000:  # a duration
                continue
        elif not (order := _seconds(texts)):
            continue
        # Within one minute, a file that runs from newest to oldest has the later row on top.
        is_newest_first = order[0] > order[-1] and order == sorted(order, reverse=True)
        down = -1 if column in times and is_newest_first else 1
        keys = {row: (when, down * row) for row, when in zip(rows, order[1:-1], strict=True)}
        return keys, f", by {quoted(table.names[column])}"
    if clocks:
        name = quoted(table.names[clocks[0]])
        findings.about_file(f"Repeats are in the file's order, as {name} could not be read.")
    return {row: (0, row) for row in rows}, ""


def _seconds(texts: list[str]) -> list[float]:
    """Numbers that put ``texts`` in the order of time, or [] if one of them is no time.

    ``01/02/2026`` reads two ways. The way that puts them closest together is taken, since a class
    answers within days.
    """
    import dateparser  # here, as it takes half a second and most files have no repeats

    readings = []
    for order in ["YMD"] if texts[0][:4].isdigit() else ["MDY", "DMY"]:
        settings = {"DATE_ORDER": order, "RELATIVE_BASE": datetime(2000, 1, 1)}
        times = [dateparser.parse(text, settings=settings) for text in texts]
        if all(times):
            readings.append([time.timestamp() for time in times if time])
    return min(readings, key=np.ptp, default=[])
