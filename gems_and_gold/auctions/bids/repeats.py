"""Which of a bidder's several submissions to one auction counts."""

from collections import Counter
from statistics import median

import numpy as np
import pandas as pd

from ..numerics.array_types import Floats
from . import times
from .amounts import parse_amount
from .ids import canonical
from .layout import Layout
from .notes import ChoiceError, Findings, Oddity, quoted
from .vocabulary import words


def superseded(
    bids: pd.DataFrame, layout: Layout, repeats: str, findings: Findings, *, is_guess: bool
) -> list[int]:
    """The positions in ``bids`` of the rows that do not count.

    ``is_guess`` says that the auctions were guessed, so that many repeats point to a wrong guess.
    """
    if "bidder" not in layout.columns:
        return []
    numbers = [row.number for row in layout.table.body]
    submissions = _submissions(bids, layout, numbers, findings)
    if not submissions:
        return []
    if is_guess and repeats == "last":
        _refuse_many(bids, layout, sum(len(rows) - 1 for rows in submissions))
    clock, by = _clock(layout, [row for rows in submissions for row in rows], findings)
    is_readable, dropped = bids["bid"].notna().to_numpy(), []
    for rows in submissions:
        rows.sort(key=clock.__getitem__)
        readable = [row for row in rows if is_readable[row]] or rows
        kept = readable[-1] if repeats == "last" else readable[0]
        same = f"and row {numbers[kept]} are from the same bidder"
        for row in (row for row in rows if row != kept):
            if repeats == "keep":
                findings.about_row(numbers[row], Oddity.KEPT_REPEAT, f"{same}. Both were kept.")
            else:
                text = f"{same}. Only row {numbers[kept]} counts (repeats={repeats!r}{by})."
                findings.about_row(numbers[row], Oddity.REPEAT, text)
                dropped.append(row)
    return dropped


def _submissions(
    bids: pd.DataFrame, layout: Layout, numbers: list[int], findings: Findings
) -> list[list[int]]:
    """The rows of each bidder who has several in one auction."""
    alike: dict[tuple[object, str], list[int]] = {}
    names = bids["bidder"].tolist()
    ids = {name: canonical(name) for name in set(names)}
    for row, (auction, name) in enumerate(zip(bids["auction"].tolist(), names, strict=True)):
        alike.setdefault((auction, ids[name]), []).append(row)
    submissions = [rows for rows in alike.values() if len(rows) > 1]
    if not layout.has_names:
        return submissions
    # An id belongs to one student, but "Jo Ann" and "Joann" may be two.
    spellings: dict[tuple[int, str], list[int]] = {}
    for first, *others in submissions:
        for row in (first, *others):
            spellings.setdefault((first, names[row]), []).append(row)
            if names[row] != names[first]:
                text = f"has row {numbers[first]}'s name in another spelling. Both were kept."
                findings.about_row(numbers[row], Oddity.KEPT_REPEAT, text)
    return [rows for rows in spellings.values() if len(rows) > 1]


def _refuse_many(bids: pd.DataFrame, layout: Layout, count: int) -> None:
    """A few students correct a bid. If many seem to, the file probably holds more auctions."""
    names = layout.table.names
    if count < 2 or count < len(bids) / 5:
        return
    guessed = [names[column] for column in layout.auction]
    as_guessed = guessed[0] if len(guessed) == 1 else guessed or False
    problem = f"{count:,} of the {len(bids):,} rows would be left out as a bidder's repeats."
    if (column := _explaining_column(bids, layout)) is not None:
        problem += f" The column {quoted(names[column])} would make them separate auctions."
        likely = [*guessed, names[column]] if guessed else names[column]
        raise ChoiceError(problem, "auction", [likely, as_guessed], columns=names)
    if count >= max(4, len(bids) / 3) and not layout.candidates("attempt"):
        problem += " Say which column tells the auctions apart, or confirm that no other does."
        raise ChoiceError(problem, "auction", [as_guessed], columns=names)


def _explaining_column(bids: pd.DataFrame, layout: Layout) -> int | None:
    """The column that gives auctions of several bidders, each of them nearly always once."""
    table, auctions, bidders = layout.table, bids["auction"].tolist(), bids["bidder"].tolist()
    of_submission = {*layout.candidates("attempt"), *layout.candidates("time")}
    fits = {}
    for column in layout.free:
        if column in of_submission and words(table.names[column]) not in ("date", "datum"):
            continue
        keys = list(zip(auctions, table.texts(column), strict=True))
        left = len(keys) - len(set(zip(keys, bidders, strict=True)))
        if left <= len(keys) / 20 and median(Counter(keys).values()) >= 2:
            fits[column] = left
    return min(fits, key=fits.__getitem__, default=None)


def _clock(
    layout: Layout, rows: list[int], findings: Findings
) -> tuple[dict[int, tuple[float, int]], str]:
    """A key that sorts these rows from first to last, and a few words on where it is from."""
    table = layout.table
    ranks = layout.candidates("time") or {
        column: -column  # under a header in any language; an end comes after its start
        for column in layout.free
        if all(times.looks_like_a_time(table.body[row].text(column)) for row in rows)
    }
    attempts = list(layout.candidates("attempt"))
    for column in [*attempts, *sorted(ranks, key=ranks.__getitem__)]:
        texts = [table.body[row].text(column) for row in (*rows, 0, -1)]
        if column in attempts:
            order = np.array([parse_amount(text).number() for text in texts], dtype=float)
        else:
            order = times.seconds(texts)
        if not np.isnan(order[:-2]).any():
            # Within one minute, a file that runs from newest to oldest has the later row on top.
            down = -1 if column in ranks and _runs_backwards(rows, order) else 1
            keys = {row: (when, down * row) for row, when in zip(rows, order, strict=False)}
            return keys, f", by {quoted(table.names[column])}"
    if ranks or attempts:
        name = quoted(table.names[[*attempts, *ranks][0]])
        findings.about_file(f"Repeats are in the file's order, as {name} could not be read.")
    return {row: (0, row) for row in rows}, ""


def _runs_backwards(rows: list[int], order: Floats) -> bool:
    """``order`` has the times of ``rows``, and then of the file's first and last row."""
    down_the_file = [order[-2], *order[np.argsort(rows)], order[-1]]
    return bool(order[-2] > order[-1] and (np.diff(down_the_file) <= 0).all())
