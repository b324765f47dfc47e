"""The rules of one round: seating, bidding, the two clocks and settling up.

A seat's state is "waiting", then "in" while it stays in an English auction, then "done" once it
has bid or declined. A seat with a ``plan`` is played by the room: a robot or a simulated student.
"""

import math
from collections.abc import Container
from itertools import groupby
from typing import Any

import numpy as np

from gems_and_gold.auctions.bids.dealing import draw
from gems_and_gold.auctions.bids.settling import (
    equilibrium_bids,
    find_rivals,
    settle,
    tie_breakers,
)
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.records import Records
from gems_and_gold.classroom.simulated import simulated_bid
from gems_and_gold.classroom.terms import Terms

Seat = Any  # a row of SEATS
SEATS = """
    SELECT seats.rowid AS id, seats.*, coalesce(kind, 'robot') AS kind,
        coalesce(name, '(robot ' || place || ')') AS name
    FROM seats LEFT JOIN students ON students.id = student
"""


def label(number: int, group: int) -> str:
    """An auction's name, spelt as ``read_bids`` spells it for the room's export."""
    return f"round {number}, group {group}"


class Round:
    """One round, in the room's records. The caller holds a transaction."""

    def __init__(self, records: Records, number: int, terms: Terms, seed: int) -> None:
        self.records, self.number, self.terms, self._seed = records, number, terms, seed

    @property
    def step(self) -> int | None:
        """Which of its prices the clock shows, or None until it has started."""
        step: int | None = self._row()["step"]
        return step

    @property
    def is_closed(self) -> bool:
        return bool(self._row()["closed"])

    def seats(self, condition: str = "1", *arguments: object) -> list[Seat]:
        query = f"{SEATS} WHERE round = ? AND {condition} ORDER BY group_number, place"
        return self.records.run(query, self.number, *arguments)

    def seat_of(self, student: int) -> Seat | None:
        return self.records.one(f"{SEATS} WHERE student = ? AND round = ?", student, self.number)

    def deal(self, students: list[Any]) -> None:
        """Seat rows of the students table at random. Robots keep the last group's spare seats."""
        students = sorted(students, key=lambda row: draw(self._seed, self.number, row["name"]))
        free = self.seats("student IS NULL")
        self._add_groups(math.ceil((len(students) - len(free)) / self.terms.auction.bidders))
        for student, seat in zip(students, self.seats("student IS NULL"), strict=False):
            plan = None
            if student["kind"] == "simulated" and seat["plan"] is not None:
                key = self._seed, student["id"], self.number
                plan = self._playable(simulated_bid(*key, seat["value"], seat["plan"]))
            self._update(seat, student=student["id"], plan=plan)
            if student["kind"] == "simulated" and not self.terms.is_clock:
                self._record(self.seat_of(student["id"]), plan)

    def bid(self, seat: Seat, amount: float | None) -> None:
        """A sealed bid, which replaces an earlier one. None stays out."""
        terms = self.terms
        if terms.is_clock:
            raise Refusal("This round has a clock: use the button.")
        if amount is not None:
            if not terms.minimum <= amount <= terms.maximum:
                span = f"{terms.text(terms.least)} to {terms.text(terms.maximum)}"
                raise Refusal(f"A bid must be from {span}.")
            if not math.isclose(amount, terms.rounded(amount), rel_tol=1e-14):
                raise Refusal(f"A bid can have at most {terms.decimals} decimals.")
        self._record(seat, amount)

    def enter(self, seat: Seat) -> None:
        """Take part in an English auction. Nobody is in by default, so no-shows cannot win."""
        if self.terms.format != "english":
            raise Refusal("This round is not an English auction.")
        if seat["state"] != "in":
            if self.step is not None:
                raise Refusal("The clock has already started.")
            self._update(seat, state="in")

    def press(self, seat: Seat) -> None:
        """Drop out of an English auction, or stop a Dutch one, at the price on the room's clock."""
        if not self.terms.is_clock or (step := self.step) is None:
            raise Refusal("No clock is running.")
        if seat["state"] == "done" and seat["bid"] is not None:
            return  # a double tap
        if seat["won"] is not None or not self._may_press(seat):
            raise Refusal("Too late: you are no longer in this auction.")
        self._record(seat, self.terms.prices[step])

    def start_clock(self) -> None:
        if self.step is None:
            self.records.run("UPDATE rounds SET step = 0 WHERE number = ?", self.number)
            if self.terms.format == "english":
                for seat in self.seats("plan IS NOT NULL"):
                    self._update(seat, state="in")

    def tick(self, present: Container[int]) -> None:
        """End the current price. All who pressed during it are tied, however fast their Wi-Fi."""
        step, prices = self.step or 0, self.terms.prices
        is_last = step + 1 == len(prices)
        now, following = prices[step], prices[step + (not is_last)]
        for seat in self.seats("won IS NULL"):
            if self._may_press(seat) and self._presses(seat, now, following, present):
                self._record(seat, now)
        for group in self._open_groups():
            still_in = [seat for seat in group if seat["state"] == "in"]
            if self.terms.format == "dutch":
                is_over = any(seat["bid"] is not None for seat in group)
            else:
                is_over = len(still_in) <= 1
            if is_over or is_last:
                for seat in still_in:  # who has not refused the next price
                    self._record(seat, following)
                self._settle(group[0]["group_number"])
        if self.seats("won IS NULL"):
            self.records.run("UPDATE rounds SET step = ? WHERE number = ?", step + 1, self.number)
        else:
            self._mark_closed()

    def close(self) -> None:
        """Settle every group. Students who are still waiting, or still in, have made no bid."""
        if self.terms.is_clock:
            self.start_clock()
            for seat in self.seats("kind = 'student' AND won IS NULL"):
                self._update(seat, state="done")
            while not self.is_closed:
                self.tick(present=())
            return
        for seat in self.seats("student IS NULL"):
            self._record(seat, seat["plan"])
        for group in self._open_groups():
            self._settle(group[0]["group_number"])
        self._mark_closed()

    def _row(self) -> Any:
        return self.records.one("SELECT step, closed FROM rounds WHERE number = ?", self.number)

    def _mark_closed(self) -> None:
        self.records.run("UPDATE rounds SET closed = 1 WHERE number = ?", self.number)

    def _open_groups(self) -> list[list[Seat]]:
        by_group = groupby(self.seats("won IS NULL"), lambda seat: seat["group_number"])
        return [list(group) for _, group in by_group]

    def _add_groups(self, count: int) -> None:
        """New groups of robots, whose seats students can then take over."""
        last = self.records.one("SELECT max(group_number) FROM seats WHERE round = ?", self.number)
        first = (last[0] or 0) + 1
        seats = []
        for group in range(first, first + count):
            values, worth = self.terms.deal(self._seed, self.number, group)
            seats += [(group, place, float(v), worth) for place, v in enumerate(values, start=1)]
        plans = equilibrium_bids(self.terms.auction, np.array([seat[2] for seat in seats]))
        for seat, plan in zip(seats, plans, strict=True):
            self.records.run(
                "INSERT INTO seats (round, group_number, place, value, worth, plan) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                *(self.number, *seat, None if math.isnan(plan) else self._playable(plan)),
            )

    def _playable(self, bid: float) -> float:
        return max(self.terms.rounded(bid), self.terms.least)

    def _may_press(self, seat: Seat) -> bool:
        return bool(seat["state"] == ("in" if self.terms.format == "english" else "waiting"))

    def _presses(self, seat: Seat, now: float, following: float, present: Container[int]) -> bool:
        """Whether the room presses for this seat now."""
        if self.terms.format == "dutch":
            return seat["plan"] is not None and now <= seat["plan"]
        if seat["plan"] is not None:
            return bool(following > seat["plan"])
        # A phone that fell asleep must not buy the lot at any price.
        return seat["student"] not in present and following > seat["value"]

    def _update(self, seat: Seat, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.records.run(
            f"UPDATE seats SET {changes} WHERE rowid = ?", *columns.values(), seat["id"]
        )

    def _record(self, seat: Seat, amount: float | None) -> None:
        self._update(seat, state="done", bid=amount)
        if seat["student"] is not None:
            self.records.run(
                "INSERT INTO bids (round, student, amount) VALUES (?, ?, ?)",
                *(self.number, seat["student"], amount),
            )

    def _settle(self, group: int) -> None:
        seats, minimum = self.seats("group_number = ?", group), self.terms.minimum
        bids = np.array([seat["bid"] for seat in seats], dtype=float)
        names = [seat["name"] for seat in seats]
        luck = tie_breakers(self._seed, [label(self.number, group)] * len(seats), names)
        rivals = find_rivals([group] * len(seats), bids, luck, minimum)
        for seat, won, paid in zip(
            seats, *settle(self.terms.format, bids, rivals, minimum), strict=True
        ):
            self._update(seat, won=bool(won), paid=float(paid))
