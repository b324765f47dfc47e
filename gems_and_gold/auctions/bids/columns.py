"""Which column holds the bid, the bidder and so on: guessed by header, then checked by the data."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import median
from typing import Literal

import numpy as np

from ..numerics.array_types import Floats
from .amounts import is_amount, parse_amount
from .bidders import BidderGuess
from .layout import Layout
from .notes import ChoiceError, Findings, quoted
from .tables import Table
from .vocabulary import is_plainly_a_bid, words

_LARGEST_GROUP = 15  # a "group" with more students than this is a tutorial, not an auction


def lay_out(
    table: Table,
    named: Mapping[str, str | Literal[False] | None],
    auction: str | Sequence[str] | Literal[False] | None,
    findings: Findings,
) -> Layout:
    """``named`` and ``auction`` are the caller's choices. None asks for a guess."""
    layout = Layout(table)
    layout.columns = {role: table.column(role, name) for role, name in named.items() if name}
    for name in [auction] if isinstance(auction, str) else auction or ():
        layout.auction[column := table.column("auction", name)] = name
        if table.rank("round", column) is not None:
            layout.round.append(column)
    layout.is_grouped = len(layout.auction) > len(layout.round)
    guess = _Guesses(layout, findings)
    if auction is None:
        guess.auction()
    steps = {
        "value": guess.value,
        "bid": guess.bid,
        "worth": guess.worth,
        "bidder": BidderGuess(layout, findings).column,
    }
    for role, step in steps.items():
        if named[role] is None and role not in layout.columns and (found := step()) is not None:
            layout.columns[role] = found
    if named["worth"] is False:
        layout.columns.pop("worth", None)
    if "value" in layout.columns:
        layout.has_costs = table.rank("cost", layout.columns["value"]) is not None
    if "bidder" in layout.columns:
        layout.has_names = table.is_room or table.rank("name", layout.columns["bidder"]) is not None
    return layout


class _Guesses:
    def __init__(self, layout: Layout, findings: Findings) -> None:
        self.layout, self.table, self.findings = layout, layout.table, findings

    def auction(self) -> None:
        layout = self.layout
        for role in ("session", "treatment", "round", "group", "auction"):
            # "Round 1: your bid" and "Your group's bid" are questions about something else.
            ranks = {at: place for at, place in layout.candidates(role).items() if self._is_key(at)}
            if role in ("session", "treatment"):
                ranks = {at: 0 for at in list(ranks)[:1] if self._varies(at)}
            if role == "treatment" and not self.table.is_lab:
                continue
            if (column := self.layout.best(role, ranks, option="auction")) is not None:
                layout.auction[column] = role
                layout.round += [column] * (role in ("treatment", "round"))
                layout.is_grouped |= role in ("group", "auction")
        if layout.is_grouped and not self.table.is_room:
            self._check_sizes()

    def _varies(self, column: int) -> bool:
        """Among the rows with figures: a row of units or a remark is no second session."""
        rows = (row for row in self.table.body if any(map(is_amount, row.cells)))
        return len({row.text(column) for row in rows} - {""}) > 1

    def _is_key(self, column: int) -> bool:
        return self.table.rank("bid", column) is None

    def _check_sizes(self) -> None:
        layout, sizes = self.layout, Counter(self.layout.keys()).values()
        last = list(layout.auction)[-1]
        name = quoted(self.table.names[last])
        if len(sizes) >= 4 and max(sizes) == 1:
            if self.table.rank("auction", last) == 0:
                self.findings.about_file(f"By the column {name}, each auction has only one bid.")
                return
            self.findings.about_file(
                f"The column {name} was not taken for the auction: each would have only one bid."
            )
            del layout.auction[last]
            layout.is_grouped = "group" in layout.auction.values()
        elif layout.auction[last] == "group" and len(sizes) > 1 and median(sizes) > _LARGEST_GROUP:
            layout.is_grouped = self.table.is_lab
            self.findings.about_file(
                f"The column {name} gives auctions of about {median(sizes):,.0f} bidders. "
                "It may name classes, not auctions."
            )

    def value(self) -> int | None:
        layout = self.layout
        ranks = layout.candidates("value") or layout.candidates("cost")
        bids = self._bid_candidates()
        if bids:  # "Given your value, what is your bid?" is the bid
            best = [at for at in bids if bids[at] == min(bids.values())]
            ranks = {at: ranks[at] for at in ranks if at not in (best if len(best) == 1 else ())}
        ranks = {at: ranks[at] for at in ranks if self._has_amounts(at)} or ranks
        shared = [at for at in ranks if self._is_shared(at)]
        if len(shared) == 1 and len(ranks) > 1:  # beside a signal, the lot's one value
            layout.columns.setdefault("worth", shared[0])
            del ranks[shared[0]]
        return self.layout.best("value", ranks)

    def worth(self) -> int | None:
        ranks = self.layout.candidates("worth")
        return min(ranks, key=ranks.__getitem__, default=None)

    def bid(self) -> int:
        names, ranks = self.table.names, self._bid_candidates()
        doubts = {at: doubt for at in ranks if (doubt := self._doubt(at))}
        # A column headed just "bid" is believed, and the doubt is passed on.
        sound = {at: place for at, place in ranks.items() if at not in doubts or place == 0}
        if (column := self.layout.best("bid", sound)) is not None:
            if column in doubts:
                self.findings.about_file(f"The column {quoted(names[column])} {doubts[column]}.")
            else:
                self._own_up(column, [at for at in sound if at != column and sound[at] < 2])
            return column
        if names == ["column 1"]:
            return 0
        why = "".join(f" {quoted(names[at])} {doubts[at]}." for at in list(doubts)[:2])
        raise ChoiceError(f"No column looks like the bids.{why}", "bid", columns=names)

    def _own_up(self, column: int, others: list[int]) -> None:
        """Say that the bids' column is a guess, if its header is unusual or it has a rival."""
        names = self.table.names
        taken = f"The column {quoted(names[column])} was taken for the bids"
        if others:
            self.findings.about_file(f"{taken}, and not {quoted(names[others[0]])}.")
        elif not any(map(is_plainly_a_bid, self.table.meanings.get(column) or [names[column]])):
            self.findings.about_file(f"{taken}.")

    def _bid_candidates(self) -> dict[int, int]:
        """Without "How did you choose your bid?", which is answered in words."""
        ranks = self.layout.candidates("bid")
        return {at: place for at, place in ranks.items() if self._has_amounts(at)} or ranks

    def _doubt(self, column: int) -> str:
        """What in the data speaks against this column being each bidder's own bid."""
        value = self.layout.columns.get("value")
        if self._is_shared(column) and (value is None or not self._is_shared(value)):
            return "is the same for everyone in each auction, like a price"
        if self.table.rank("bid", column) == 0 or self.table.is_form:
            return ""
        bids = self._numbers(column)
        if len(bids) >= 4 and set(bids) == {0, 1}:
            return "holds only 0 and 1, like a yes or no"
        if value is not None and "your" not in words(self.table.names[column]):
            values = self._numbers(value)
            shares = (bids / np.where(values > 0, values, np.nan))[bids * values > 0]
            is_enough = len(set(values[bids * values > 0])) >= 4
            if is_enough and np.ptp(shares) < 1e-3 and shares[0] < 0.999:
                return "is one fixed share of the value, like a prediction"
        return ""

    def _has_amounts(self, column: int) -> bool:
        return any(is_amount(row.cell(column)) for row in self.table.body)

    def _numbers(self, column: int) -> Floats:
        rows = self.table.body[:1000]
        return np.array([parse_amount(row.cell(column)).number() for row in rows], dtype=float)

    @cached_property
    def _auctions(self) -> list[tuple[str, ...]]:
        return self.layout.keys()

    def _is_shared(self, column: int) -> bool:
        """Whether several auctions have rivals, and in each they all show the same amount."""
        seen: dict[tuple[str, ...], str] = {}
        contested = set()
        for key, row in zip(self._auctions, self.table.body, strict=True):
            if text := row.text(column):
                if key in seen:
                    contested.add(key)
                if seen.setdefault(key, text) != text:
                    return False
        return len({seen[key] for key in contested}) > 1
