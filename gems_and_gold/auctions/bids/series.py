"""Several rounds of one class: what it learnt, and which format earned more."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ..numerics.distributions import Values
from ..playable import PlayableAuction
from ..playable_models import Model, play_of
from . import mismatch
from .debrief import Debrief
from .fitting import difference_margin, mean_margin
from .notes import Note, named_rounds, what_was_read
from .seating import auction_rows, rounds_of, students_of
from .terms import UNRECORDED, likely_terms, recorded_terms

_DEPTHS = np.geomspace(0.01, 5, 20)  # where two distributions are compared


class SeriesDebrief:
    """Several rounds of ``bids``, each judged under its own terms.

    ``bids`` is the live room's results, or what ``read_bids`` makes of a file with rounds, or any
    table with a ``round`` column. A room's export carries each round's terms. For other bids,
    ``auction`` is one model for all the rounds, or a dict with a model for each. An export of
    version 1 takes its format and group size from the file, and the rest from that one model.

    ``debriefs`` has each round's ``Debrief``, and ``notes`` has all their warnings. In the tables,
    a margin is half a 95 % interval. It treats auctions among the very same students as one
    observation, and so too one student's bids, and it allows for redrawn groups that share a
    student. It is NaN with fewer than two observations.

    A round in which no student bid is in none of the tables. ``mismatch`` and ``trust_values`` are
    as in ``Debrief``.

    >>> from gems_and_gold.auctions import Auction
    >>> bids = pd.DataFrame({"round": [1, 1, 2, 2], "value": [0.8, 0.5] * 2, "bid": [0.6, 0.5] * 2})
    >>> terms = {1: Auction("first-price", bidders=2), 2: Auction("second-price", bidders=2)}
    >>> SeriesDebrief(bids, terms).formats["revenue"].to_dict()
    {'First-price': 0.6, 'Second-price': 0.5}
    """

    def __init__(
        self,
        bids: pd.DataFrame,
        auction: Model | Mapping[Any, Model] | None = None,
        *,
        seed: int = 0,
        trust_values: bool = False,
    ) -> None:
        bids = auction_rows(bids)
        rounds = rounds_of(bids)
        if rounds.isna().any():
            raise ValueError("To debrief a series, each row must say its round, in a column.")
        numbers = rounds.drop_duplicates().tolist()
        if all(isinstance(number, int) for number in numbers):
            numbers.sort()

        def debrief(number: Any, *, trust_values: bool) -> Debrief:
            rows = bids[rounds.eq(number).to_numpy()]
            model, is_assumed = _terms(rows, number, auction)
            result = Debrief(rows, model, seed=seed, trust_values=trust_values)
            if is_assumed:
                result.notes.insert(1 if result.mismatch else 0, UNRECORDED)
            return result

        self.debriefs = {number: debrief(number, trust_values=True) for number in numbers}
        # The rounds are tested together, so that a long series has no more false alarms than one.
        wrong = []
        if not trust_values:
            tables = [each.table.assign(round=number) for number, each in self.debriefs.items()]
            wrong = mismatch.mismatched_rounds(pd.concat(tables, ignore_index=True))
        self.debriefs |= {number: debrief(number, trust_values=False) for number in wrong}
        self.mismatch = mismatch.note_on(wrong, len(numbers))
        self._plays = {
            number: play_of(each.auction)
            for number, each in self.debriefs.items()
            if not each.by_auction.empty
        }
        if not self._plays:
            raise ValueError("No student bid in any of these rounds, so there is no debrief.")
        self._formats = _by_format(self._plays)
        self.notes = self._warnings()
        self.read = what_was_read(bids, self.debriefs.values())
        if self.mismatch:
            mismatch.warn(self.mismatch)

    def __repr__(self) -> str:
        shown = f"SeriesDebrief of {len(self._plays)} rounds: {', '.join(self._formats)}"
        if self.mismatch:
            shown = f"No debrief. {self.mismatch}"
        return f"<{shown}>\n{self.read}".strip()

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """One row for each round, with its ``format`` and the same measures as ``formats``."""
        names = {number: name for name, rounds in self._formats.items() for number in rounds}
        rows = {n: {"format": names[n]} | self._measures([n]) for n in self._plays}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("round")

    @cached_property
    def formats(self) -> pd.DataFrame:
        """One row for each set of terms, over all the ``rounds`` played under it.

        ``revenue`` stands beside ``equilibrium_revenue`` (the theory at the same values) and
        ``predicted_revenue`` (in the long run). ``gap`` is the average observed bid minus the
        equilibrium, and ``distance`` is the same without its sign. ``learning`` is how far that
        distance fell from the first of the rounds to the last.
        """
        rows = {}
        for name, rounds in self._formats.items():
            first, last = (self._gaps([number]).abs() for number in (rounds[0], rounds[-1]))
            learning = difference_margin(first, last if len(rounds) > 1 else last[:0])
            rows[name] = {"rounds": rounds} | self._measures(rounds) | _pair("learning", learning)
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("format")

    @cached_property
    def differences(self) -> pd.DataFrame:
        """One row for each pair of formats: the ``first`` one's revenue minus the ``second``'s.

        Some of that ``difference`` is the luck of the values that were dealt. ``equilibrium`` is
        what the theory gives at those same values, and ``excess`` is the rest, which is due to
        the bidding. ``predicted`` is the theory's difference in the long run. What a buyer pays in
        a procurement is no revenue, so it is compared only with other procurements.
        """
        rows, predicted = [], self.formats["predicted_revenue"]
        for first, second in combinations(self._formats, 2):
            if self.is_procurement(first) != self.is_procurement(second):
                continue
            one, other = (self._auctions(self._formats[name]) for name in (first, second))
            rows.append(
                {"first": first, "second": second}
                | _pair("difference", difference_margin(one["revenue"], other["revenue"]))
                | {"equilibrium": (one.mean() - other.mean())["equilibrium_revenue"]}
                | _pair("excess", difference_margin(one["excess"], other["excess"]))
                | {"predicted": predicted[first] - predicted[second]}
            )
        columns = ["first", "second", "difference", "difference_margin", "equilibrium"]
        return pd.DataFrame(rows, columns=[*columns, "excess", "excess_margin", "predicted"])

    def is_procurement(self, format: str) -> bool:
        """Whether the ``revenue`` in this row of ``formats`` is a price that a buyer paid."""
        return self._plays[self._formats[format][0]].sign < 0

    def beside(self, earlier: "SeriesDebrief") -> pd.DataFrame:
        """This class and an earlier one, for each format that both played under the same terms.

        ``change`` is how much more this class paid above the theory at its own values than the
        earlier class did at theirs.
        """
        theirs = {_key(earlier._plays[rounds[0]]): rounds for rounds in earlier._formats.values()}
        rows = {}
        for name, rounds in self._formats.items():
            if same := theirs.get(_key(self._plays[rounds[0]])):
                now, then = self._auctions(rounds), earlier._auctions(same)
                then = then.rename(index=lambda group: frozenset(("earlier", who) for who in group))
                rows[name] = {
                    "earlier_rounds": same,
                    "revenue": now["revenue"].mean(),
                    "earlier_revenue": then["revenue"].mean(),
                    "gap": self._gaps(rounds).mean(),
                    "earlier_gap": earlier._gaps(same).mean(),
                } | _pair("change", difference_margin(now["excess"], then["excess"]))
        columns = ["earlier_rounds", "revenue", "earlier_revenue", "gap", "earlier_gap"]
        columns += ["change", "change_margin"]
        return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="format"), columns)

    def _measures(self, rounds: Sequence[Any]) -> dict[str, Any]:
        auctions, gaps = self._auctions(rounds), self._gaps(rounds)
        return {
            "auctions": len(auctions),
            **_pair("revenue", mean_margin(auctions["revenue"])),
            "equilibrium_revenue": auctions["equilibrium_revenue"].mean(),
            "predicted_revenue": self.debriefs[rounds[0]].predicted_revenue,
            "efficiency": auctions["efficiency"].mean(),
            **_pair("gap", mean_margin(gaps)),
            **_pair("distance", mean_margin(gaps.abs())),
        }

    def _auctions(self, rounds: Iterable[Any]) -> pd.DataFrame:
        """These rounds' auctions, indexed by who took part."""
        auctions = pd.concat([self._by_members[number] for number in rounds])
        return auctions.assign(excess=auctions["revenue"] - auctions["equilibrium_revenue"])

    @cached_property
    def _by_members(self) -> dict[Any, pd.DataFrame]:
        tables = {}
        for number in self._plays:
            debrief = self.debriefs[number]
            table, ids = debrief.table, students_of(debrief.table)
            # Where bidders are numbered within their group, equal numbers are not equal people.
            people = list(zip(ids, ids.groupby(ids).cumcount(), strict=True))
            who = table.assign(who=pd.Series(people, table.index)).groupby("auction", dropna=False)[
                "who"
            ]
            members = who.agg(frozenset)[debrief.by_auction.index]
            tables[number] = debrief.by_auction.set_axis(members.tolist())
        return tables

    def _gaps(self, rounds: Iterable[Any]) -> "pd.Series[float]":
        """Each observed bid minus the equilibrium, indexed by its bidder."""
        table = pd.concat([self.debriefs[number].table for number in rounds])
        seen = table.set_index(students_of(table))[table["observed"].to_numpy()]
        return seen["bid"] - seen["equilibrium"]

    def _warnings(self) -> list[Note]:
        rounds: dict[str, list[Any]] = {}
        for number, debrief in self.debriefs.items():
            for note in (note for note in debrief.notes if note.kind == "warning"):
                rounds.setdefault(note, []).append(number)
        notes = [
            Note(
                note if len(numbers) == len(self.debriefs) else f"{named_rounds(numbers)}: {note}",
                "warning",
            )
            for note, numbers in rounds.items()
        ]
        return sorted(notes, key=lambda note: note != self.mismatch)


def _terms(rows: pd.DataFrame, number: object, auction: Any) -> tuple[Model, bool]:
    """A round's model, and whether part of it had to be assumed."""
    if isinstance(auction, Mapping):
        if number in auction:
            return auction[number], False
        auction = None
    is_old_export = "terms" not in rows and "kind" in rows
    if is_old_export and (likely := likely_terms(rows, [] if auction is None else [auction])):
        return likely, True
    if (model := auction or recorded_terms(rows)) is None:
        raise ValueError(f"Round {number} does not say its terms. Give its auction as well.")
    return model, False


def _by_format(plays: Mapping[Any, PlayableAuction]) -> dict[str, list[Any]]:
    """The rounds under each set of terms, by a name that tells it from the others."""
    rounds: dict[str, list[Any]] = {}
    for number, play in plays.items():
        rounds.setdefault(_key(play), []).append(number)
    distinct = [plays[numbers[0]] for numbers in rounds.values()]
    named = {}
    for play, numbers in zip(distinct, rounds.values(), strict=True):
        terms = _comparable(play)
        twins = [_comparable(other) for other in distinct if _name(other) == _name(play)]
        unlike = [field for field in terms if any(t.get(field) != terms[field] for t in twins)]
        details = [named_rounds(numbers).lower()]
        if all(isinstance(terms[field], int | float) for field in unlike):
            details = [f"{field.replace('_', ' ')} {terms[field]:.12g}" for field in unlike]
        named[", ".join([_name(play), *details])] = numbers
    return named


def _name(play: PlayableAuction) -> str:
    if play.kind == PlayableAuction.kind:
        return play.format.name.capitalize()
    return f"{play.label}, {play.format.name}" if len(play.formats) > 1 else play.label


def _key(play: PlayableAuction) -> str:
    return json.dumps(_comparable(play), sort_keys=True, default=float)


def _comparable(play: PlayableAuction) -> dict[str, Any]:
    """The terms, with a distribution as its quantiles, however its parameters were spelt."""
    terms = play.describe()
    if play.distribution is not None:
        terms["distribution"] = Values(play.distribution).at_depth(_DEPTHS).tolist()
    return terms


def _pair(name: str, estimate: tuple[float, float]) -> dict[str, float]:
    return {name: estimate[0], f"{name}_margin": estimate[1]}
