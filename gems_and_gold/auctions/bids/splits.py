"""Whether an unused column splits the rows into auctions, formats or treatments.

If one does, pooling the rows would give a wrong number, so reading stops and asks.
"""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby

from .layout import Layout
from .notes import ChoiceError, quoted, some
from .vocabulary import AUCTION_KEYS, asks_for_a_place, is_a_question, is_aside, is_trait, words

_MEASURED = re.compile(r"-?\d*[.,]\d*[1-9]\d*|.*\d:\d\d.*|yes|no|ja|nein", re.I)
_JUDGE_APART = (
    "Each is then a round, which SeriesDebrief judges apart. To pick out the rows yourself, name "
    "the column under keep=."
)
_OR_ELSE = "If it only says who bid, or something about them, name it under bidder= or keep=."


class _Parts:
    """The auctions that some columns would give."""

    def __init__(self, layout: Layout, columns: list[int], bidders: Sequence[Hashable]) -> None:
        self.columns, keys = columns, layout.keys(columns)
        self.sizes = list(Counter(keys).values())
        self.are_blocks = _are_blocks(keys)
        self.have_rivals = self.sizes.count(1) < len(bidders) / 2
        self.repeats = 0  # the rows that would be left out, as a bidder's second in one auction
        if len(set(bidders)) < len(bidders):
            self.repeats = len(bidders) - len(set(zip(keys, bidders, strict=True)))


def pooled_designs(layout: Layout) -> list[int]:
    """The unused columns that give several formats or treatments within one round."""
    pooled = []
    for column in filter(layout.table.gives_a_design, layout.free):
        rows = zip(layout.keys(layout.round), layout.table.labels(column), strict=True)
        pairs = {(round, design) for round, design in rows if design}
        if len(pairs) > len({round for round, _ in pairs}):
            pooled.append(column)
    return pooled


def ask_if_split(layout: Layout, bidders: Sequence[str], *, may_repeat: bool) -> None:
    """Raise ChoiceError unless the auctions that were found are the only likely ones.

    ``may_repeat`` says that the caller expects bidders to have several rows in an auction.
    """
    table, found, rows = layout.table, list(layout.auction), len(bidders)
    designs = pooled_designs(layout)
    now = _Parts(layout, [*found, *designs], bidders)
    has_many_repeats = not may_repeat and now.repeats >= max(2, rows / 5)
    options = [
        parts
        for column in layout.free
        if column not in designs and _may_be_a_key(layout, column, has_many_repeats)
        if _are_auctions(layout, parts := _Parts(layout, [*now.columns, column], bidders), now)
    ]
    for column in layout.columns.get("bidder", ()):  # a bare "id" may be the lot's
        if has_many_repeats and words(table.names[column]) == "id":
            parts = _Parts(layout, [*now.columns, column], range(rows))
            if parts.sizes.count(1) <= rows / 4 and len(parts.sizes) > len(now.sizes):
                options.append(parts)
    options.sort(key=lambda parts: (not parts.are_blocks, parts.repeats, -len(parts.sizes)))
    splitting = [*designs, *(parts.columns[-1] for parts in options)]
    if len(options) > 1:  # a day and a stall, say
        together = _Parts(layout, [*found, *splitting], bidders)
        if together.have_rivals and len(together.sizes) > max(len(o.sizes) for o in options):
            options.insert(0, together)
    options = options or ([now] if designs else [])
    options = [parts for parts in options if parts.repeats < max(2, rows / 3) or may_repeat]

    repeats = f"{now.repeats:,} of the {rows:,} rows would be left out as a bidder's repeats."
    if options:
        kind = "formats or treatments" if designs else "auctions"
        names = some(map(quoted, table.headers(splitting)))
        problem = f"The rows may fall into several {kind}, by {names}."
        choices = [table.headers(parts.columns) for parts in options]
        raise ChoiceError(
            f"{repeats} {problem}" if has_many_repeats else problem,
            "auction",
            [names[0] if len(names) == 1 else names for names in choices],
            columns=table.names,
            hint=_JUDGE_APART if designs else _OR_ELSE,
        )
    if has_many_repeats and now.repeats >= max(4, rows / 3) and not layout.candidates("attempt"):
        raise ChoiceError(
            f"{repeats} If they are from separate auctions, add a column such as 'session' or "
            "'round' that tells them apart.",
            columns=table.names,
            hint="So many rows are left out only if repeats= says which one counts.",
        )


def _may_be_a_key(layout: Layout, column: int, has_many_repeats: bool) -> bool:
    """Whether it labels nearly every row, and is not known to be about the bidder or the result."""
    table, wordings = layout.table, layout.table.wordings(column)
    labels, header = table.labels(column), words(table.names[column])
    if labels.count("") > len(labels) / 5:
        return False
    if any(map(asks_for_a_place, wordings)):
        return True
    # A date or a "year" is about the bidder, unless bidders or groups' numbers come round again.
    if header in ("date", "datum") or any(map(is_trait, wordings)):
        is_all_there_is = header in ("date", "datum") and "bidder" not in layout.columns
        return has_many_repeats or (not table.is_form and (layout.is_grouped or is_all_there_is))
    if table.has_role(column, but=(*AUCTION_KEYS, "role")):
        return header == "id" and not table.is_form
    if any(map(is_aside, wordings)) or any(map(_MEASURED.fullmatch, set(labels))):
        return False
    is_answer = any(map(is_a_question, wordings))
    return has_many_repeats or not (is_answer or table.is_lab or table.is_quiz)


def _are_auctions(layout: Layout, parts: _Parts, now: _Parts) -> bool:
    """Whether the rows fall apart as a lecturer would arrange them, and not as chance does."""
    table, column, sizes = layout.table, parts.columns[-1], sorted(parts.sizes)
    if len(sizes) == len(now.sizes):
        return False
    if parts.have_rivals and now.repeats - parts.repeats >= max(2, now.repeats / 2):
        return True  # the same bidders meet again
    if layout.is_grouped:  # each session may number its groups from 1
        is_lot = "auction" in layout.auction.values()
        is_even = sizes[0] == sizes[-1] and not is_lot
        return sizes[0] > 1 and (is_even or _are_blocks(table.labels(column)))
    if not parts.have_rivals:
        return False
    if any(map(asks_for_a_place, table.wordings(column))):
        return True
    is_arranged = (len(sizes) > 2 and sizes[1] == sizes[-1]) or parts.are_blocks
    if table.is_form:  # two equal halves, or two runs of like answers, are no surprise
        return is_arranged and len(sizes) > 2 and sizes[0] > 1
    is_anonymous = "bidder" not in layout.columns
    return is_arranged or is_anonymous or sizes[0] > 1 or parts.repeats < now.repeats


def _are_blocks(keys: Sequence[Hashable]) -> bool:
    """Whether the rows of each key stand together in the file."""
    return sum(1 for _ in groupby(keys)) == len(set(keys))


def unknown_bidders(layout: Layout) -> list[int]:
    """The unused columns that would name the bidders, with a few of them bidding twice."""
    table, rows = layout.table, len(layout.table.body)
    return [
        column
        for column in layout.free
        if not table.holds_amounts(column) and _may_be_a_key(layout, column, True)
        if rows * 2 / 3 < len(set(layout.keys([*layout.auction, column]))) < rows
    ]
