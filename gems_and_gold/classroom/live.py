"""A room while it is being played: who is here, what they do, and the clock."""

import hashlib
import os
import re
import time
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from gems_and_gold.auctions import checks
from gems_and_gold.auctions.bids.settling import Model, check_model
from gems_and_gold.classroom import limits
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.room import Room
from gems_and_gold.classroom.rounds import Round
from gems_and_gold.classroom.screens import screen
from gems_and_gold.classroom.terms import Terms, to_json


class Status(NamedTuple):
    """What the projector may show: counts, and nothing about any one student."""

    here: int
    simulated: int
    round: int = 0
    terms: Terms | None = None
    phase: str = "closed"  # or "bidding", or for a clock "ready", "running" and "paused"
    seated: int = 0
    acted: int = 0  # have bid, or entered an English auction
    unsold: int = 0  # groups that the clock has not yet settled
    price: float | None = None


class LiveRoom(Room):
    """Any thread may call these methods. Each has saved its change by the time it returns."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        seed: int | None = None,
        clock_seconds: float = 40,
    ) -> None:
        self._clock_seconds = checks.number("clock_seconds", clock_seconds, least=1, most=3600)
        super().__init__(path, seed=seed)
        self.present: set[int] = set()
        self.news = 0  # counts the changes that concern every phone
        self._next_tick: float | None = None  # so a reopened room's clock is paused

    # The lecturer's side

    def add_simulated(self, count: int) -> None:
        """Bring the number of simulated students up to ``count``."""
        count = checks.whole("simulated", count, least=0, most=limits.STUDENTS)
        with self.batch():
            if count and self.students and not self.status().simulated:
                raise Refusal("This room holds a real class. Rehearse without path=.")
            for number in range(self.status().simulated + 1, count + 1):
                self._enrol(f"Simulated {number:02}", "simulated", None)

    def open_round(self, auction: Model) -> None:
        terms = Terms(check_model(auction))
        if auction.bidders > limits.STUDENTS:
            raise Refusal(f"A group can have at most {limits.STUDENTS} bidders.")
        if terms.high <= 0:
            raise Refusal("No value in this distribution is above 0, so nobody would bid.")
        with self._announcing():
            if self._open():
                raise Refusal(f"Round {self.round} is still open. Close it first.")
            everyone = self._records.run("SELECT * FROM students")
            here = [row for row in everyone if row["id"] in self.present or not row["token_hash"]]
            if not here:
                raise Refusal("Nobody is here yet. Open a round once a student has joined.")
            self._records.run("INSERT INTO rounds (auction) VALUES (?)", to_json(auction))
            self._terms[self.round] = terms
            self._round(self.round).deal(here)

    def start_clock(self) -> None:
        with self._announcing():
            current = self._open()
            if current is None or not current.terms.is_clock:
                raise Refusal("Only an open English or Dutch round has a clock.")
            current.start_clock()
            self._wind(current)

    def close_round(self) -> None:
        with self._announcing():
            if current := self._open():  # unless the clock has just closed it
                current.close()
            self._next_tick = None

    def advance(self) -> None:
        """Tick if it is time. A stalled computer delays the clock, and never skips a price."""
        if self._next_tick is not None and time.monotonic() >= self._next_tick:
            self.tick()

    def tick(self) -> None:
        with self._announcing():
            if self._next_tick is not None and (current := self._open()):
                current.tick(self.present)
                self._wind(current)

    def auction_of(self, number: int) -> Model:
        return self._round(number).terms.auction

    def status(self) -> Status:
        with self._records.lock:
            simulated = self._records.one("SELECT count(*) FROM students WHERE kind != 'student'")
            status = Status(len(self.present) + simulated[0], simulated[0], self.round)
            if (current := self._open()) is None:
                return status
            seats, terms, step = current.seats(), current.terms, current.step
            students = [seat for seat in seats if seat["student"] is not None]
            phase = "ready" if step is None else "paused" if self._next_tick is None else "running"
            return status._replace(
                terms=terms,
                phase=phase if terms.is_clock else "bidding",
                seated=len(students),
                acted=sum(s["state"] != "waiting" or s["plan"] is not None for s in students),
                unsold=len({seat["group_number"] for seat in seats if seat["won"] is None}),
                price=terms.prices[step or 0] if terms.is_clock else None,
            )

    # The students' side

    def join(self, code: str, name: str, token: str) -> int:
        """Admit a student, or welcome back the one who holds this secret token."""
        if "".join(code.split()).upper() != self.code:
            raise Refusal("That is not the room code. Check the screen at the front.")
        if not re.fullmatch("[0-9a-f]{32,64}", token):
            raise Refusal("This page is out of date. Reload it.")
        digest = hashlib.sha256(token.encode()).hexdigest()
        with self.batch():
            find = "SELECT * FROM students WHERE token_hash = ?"
            if not self._records.one(find, digest):
                self._enrol(_tidy(name), "student", digest)
            student = self._records.one(find, digest)
            current = self._open()
            if current and current.step is None and not current.seat_of(student["id"]):
                current.deal([student])
            self.present.add(student["id"])
        return int(student["id"])

    def act(self, student: int, number: int, action: str, amount: float | None = None) -> None:
        """Do "bid", "enter" or "press" in round ``number``, which is what the phone was showing."""
        with self.batch():
            current = self._open()
            if current is None or current.number != number:
                raise Refusal("Too late: that round has closed.")
            if (seat := current.seat_of(student)) is None:
                raise Refusal("You will play from the next round.")
            if action == "bid":
                current.bid(seat, amount)
            elif action == "enter":
                current.enter(seat)
            elif current.step is not None and self._next_tick is None:
                raise Refusal("The clock is paused.")
            else:
                current.press(seat)

    def screen(self, student: int) -> dict[str, Any]:
        with self._records.lock:
            current = self._round(number) if (number := self.round) else None
            name = self._records.one("SELECT name FROM students WHERE id = ?", student)["name"]
            return {"name": name} | screen(current, student, self._next_tick is not None)

    # The server's side

    def batch(self) -> AbstractContextManager[None]:
        """Whatever is done inside is saved together, with one wait for the disk."""
        return self._records.transaction()

    @property
    def revision(self) -> tuple[int, int, int]:
        """Changes whenever ``status`` may have."""
        return self._records.revision, self.news, len(self.present)

    @property
    def port(self) -> int | None:
        """Where the room was last served, which is where its phones will look for it."""
        port: int | None = self._records.one("SELECT port FROM room")["port"]
        return port

    @port.setter
    def port(self, port: int) -> None:
        self._records.run("UPDATE room SET port = ?", port)

    def _open(self) -> Round | None:
        row = self._records.one("SELECT number FROM rounds WHERE NOT closed")
        return self._round(row["number"]) if row else None

    @contextmanager
    def _announcing(self) -> Iterator[None]:
        with self.batch():
            yield
            self.news += 1

    def _wind(self, current: Round) -> None:
        pause = self._clock_seconds / max(len(current.terms.prices), 100)
        self._next_tick = None if current.is_closed else time.monotonic() + pause

    def _enrol(self, name: str, kind: str, token_hash: str | None) -> None:
        names = self.students
        if len(names) >= limits.STUDENTS:
            raise Refusal(f"The room is full: it takes {limits.STUDENTS} students.")
        if name.casefold() in map(str.casefold, names) or name.casefold().startswith("(robot"):
            raise Refusal("That name is taken. Add an initial, or use the phone you joined with.")
        self._records.run(
            "INSERT INTO students (name, kind, token_hash) VALUES (?, ?, ?)", name, kind, token_hash
        )


def _tidy(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refusal(f"Type a name of 1 to {limits.NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufeff" for letter in name):
        raise Refusal("That name has a character that cannot be shown.")
    return name
