"""Whether an unused column splits the rows into auctions, formats or treatments.

If one does, pooling the rows would give a wrong number, so reading stops and asks.
"""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby

from .layout import Layout
from .notes import ChoiceError, quoted, some
from .vocabulary import is_about_the_bidder, is_aside, is_trait, words

_MEASURED = re.compile(r"-?\d*[.,]\d*[1-9]\d*|.*\d:\d\d.*|yes|no|ja|nein", re.I)
_JUDGE_APART = (
    "Each is then a round, which SeriesDebrief judges apart. To pick out the rows yourself, name "
    "the column under keep=."
)
_OR_ELSE = "If it only says who bid, or something about them, name it under bidder= or keep=."


class _Parts:
    """The auctions that some columns would give."""

    def __init__(self, layout: Layout, columns: list[int], bidders: Sequence[Hashable]) -> None:
        self.columns, self._keys = columns, layout.keys(columns)
        self.sizes = list(Counter(self._keys).values())
        self.have_rivals = self.sizes.count(1) < len(bidders) / 2
        self.repeats = 0  # the rows that would be left out, as a bidder's second in one auction
        if len(set(bidders)) < len(bidders):
            self.repeats = len(bidders) - len(set(zip(self._keys, bidders, strict=True)))

    @property
    def are_blocks(self) -> bool:
        """Whether each one's rows stand together in the file."""
        return sum(1 for _ in groupby(self._keys)) == len(self.sizes)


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
    table, texts = layout.table, layout.table.texts(column)
    if texts.count("") > len(texts) / 5:
        return False
    if words(table.names[column]) in ("date", "datum"):  # one class may answer over several days
        return has_many_repeats or not (table.is_form or "bidder" in layout.columns)
    if has_many_repeats and any(map(is_trait, table.wordings(column))):
        return True  # a "year" that changes for one bidder is no year of study
    if table.has_role(column, but=("session", "round", "group", "auction", "role")):
        return words(table.names[column]) == "id" and not table.is_form
    if any(map(is_aside, table.wordings(column))) or any(map(_MEASURED.fullmatch, set(texts))):
        return False
    is_answer = any(map(is_about_the_bidder, table.wordings(column)))
    return has_many_repeats or not (is_answer or table.is_lab or table.is_quiz)


def _are_auctions(layout: Layout, parts: _Parts, now: _Parts) -> bool:
    """Whether the rows fall apart as a lecturer would arrange them, and not as chance does."""
    if len(parts.sizes) == len(now.sizes) or not parts.have_rivals:
        return False
    if now.repeats - parts.repeats >= max(2, now.repeats / 2):  # the same bidders meet again
        return True
    is_anonymous = "bidder" not in layout.columns
    if layout.is_grouped:
        return is_anonymous and min(parts.sizes) > 1 and "auction" not in layout.auction.values()
    if is_anonymous:
        return True
    is_even = sorted(parts.sizes)[1] == max(parts.sizes) and len(parts.sizes) > 2
    if layout.table.is_form:  # two equal halves, or two runs of like answers, are no surprise
        return len(parts.sizes) > 2 and min(parts.sizes) > 1 and (is_even or parts.are_blocks)
    return is_even or parts.are_blocks or len(set(parts.sizes)) == 1


def unknown_bidders(layout: Layout) -> list[int]:
    """The unused columns that would name the bidders, with a few of them bidding twice."""
    table, rows = layout.table, len(layout.table.body)
    return [
        column
        for column in layout.free
        if not table.holds_amounts(column) and _may_be_a_key(layout, column, True)
        if rows * 2 / 3 < len(set(layout.keys([*layout.auction, column]))) < rows
    ]
