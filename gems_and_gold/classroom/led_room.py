"""The lecturer's side of a live room: rounds, the clock, and the list of students."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from gems_and_gold.auctions.playable_models import Model
from gems_and_gold.classroom import limits
from gems_and_gold.classroom.activity import Activity, Clock, Json
from gems_and_gold.classroom.auction import AuctionRound
from gems_and_gold.classroom.kept_room import KeptRoom
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.roster import REMOVED
from gems_and_gold.classroom.rounds import Round
from gems_and_gold.classroom.schema import as_json
from gems_and_gold.classroom.seating import seat_everyone
from gems_and_gold.common import checks

Playable = Model | Activity[Any]


def as_activity(playable: Playable) -> Activity[Any]:
    return playable if isinstance(playable, Activity) else AuctionRound(playable)


class LedRoom(KeptRoom):
    """Any thread may call these methods. Each has saved its change by the time it returns."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        seed: int | None = None,
        clock_seconds: float = 40,
        simulated: int = 0,
    ) -> None:
        self._clock_seconds = checks.number("clock_seconds", clock_seconds, least=1, most=3600)
        super().__init__(path, seed, simulated)
        self.present: set[int] = set()
        self.lags: dict[int, int | None] = {}  # see Activity.tick; the server keeps them
        self.dismissed: dict[int, str] = {}  # whose phones the server is to send away, and why
        self._stale: set[int] = set()  # whose screens may have changed
        self._announcements = 0
        self._next_tick = 0.0
        self._resumes = False  # whether a poll has stopped a running clock
        self._abouts: dict[int | None, Json] | None = None

    def open_round(self, playable: Playable, *, keep_groups: bool = False) -> int:
        """Seat everyone who is here, and return the round's number."""
        activity = as_activity(playable)
        if activity.group_size > limits.STUDENTS:
            raise Refusal(f"A group can have at most {limits.STUDENTS:,} students.")
        with self._announcing():
            if self._open and (not activity.interrupts or self._open[-1].activity.interrupts):
                raise Refusal(f"Round {self._open[-1].number} is still open. Close it first.")
            seats = self._roster.seats()
            here = [s for s in seats if s.student in self.present or s.kind == "simulated"]
            if not here:
                raise Refusal("Nobody is here yet. Open a round once a student has joined.")
            kept = self._groups_to_keep(activity) if keep_groups else ()
            self._resumes = bool(self._open) and self._open[-1].clock.running
            self.pause()
            settings = as_json(activity.settings())
            number = self._records.add("rounds", activity=activity.kind, settings=settings)
            self._activities[number] = activity
            self._open.append(played := Round(self._records, number, activity, self.seed))
            for group in seat_everyone(activity, here, self.seed, number, kept):
                played.add_group(group)
            if activity.starts_running and self.has_clock(played):
                self.start_clock()
            self._moved(played, played.states)
        return number

    def start_clock(self) -> None:
        with self._announcing():
            if not self._open or not self.has_clock(played := self._open[-1]):
                raise Refusal("Only an open round with a clock, such as an English one, can start.")
            if not played.clock.running:
                played.set_clock(Clock(played.clock.ticks, started=True, running=True))
                self._wind(played)

    def pause(self) -> None:
        with self._announcing():
            for played in self._open:
                played.clock = played.clock._replace(running=False)

    def command(self, command: Json, *, group: int | None = None) -> None:
        """Send the lecturer's command to one group of the round being played, or to all."""
        with self.batch():
            if not self._open:
                raise Refusal("No round is open.")
            played = self._open[-1]
            if group is not None:
                group = checks.whole("group", group, least=1, most=len(played.states))
            self._moved(played, played.take("command", command, group))

    def close_round(self, number: int | None = None) -> None:
        """Close the round being played, unless that is not `number` or it has closed itself."""
        with self._announcing():
            if self._open and number in (None, self._open[-1].number):
                (closed := self._open.pop()).close()
                if self._open and self._resumes:
                    self.start_clock()
                if self._open and (outcome := closed.activity.outcome(closed.states)):
                    with suppress(Refusal):  # one that is out of date must not keep a vote open
                        self.command(outcome[1], group=outcome[0])

    def rename(self, name: str, new_name: str) -> None:
        with self._announcing():
            self._roster.rename(self._roster.named(name), new_name)
            self._finished.clear()
            for played in self._open:
                played.read_names()

    def remove(self, name: str) -> None:
        with self._records.lock:
            with self._announcing():
                self._roster.remove(student := self._roster.named(name))
            self._dismiss(student, REMOVED)

    def release(self, name: str) -> None:
        with self._records.lock:
            with self._announcing():
                self._roster.release(student := self._roster.named(name))
            self._dismiss(student, "Your seat is free. Join with the same name to take it.")

    def played(self, number: int | None = None) -> Round | None:
        """A snapshot of a round, open or closed. By default the one being played, if any."""
        with self._records.lock:
            for played in reversed(self._open):
                if number in (None, played.number):
                    return played.copy()
            return None if number is None else self._played(number)

    def titles(self) -> dict[int, str]:
        """What each closed round was."""
        return {number: self._activity(number).title for number in self._closed()}

    def closed(self, kind: type[Activity[Any]]) -> list[int]:
        """The closed rounds of one activity."""
        return [number for number, played in self._closed().items() if played is kind]

    def attendance(self) -> dict[str, str]:
        """Whether each student is "here", "away" or "removed", by name."""
        rows = self._records.run("SELECT id, name, removed FROM students WHERE kind = 'student'")
        here = self.present
        return {n: "removed" if out else "here" if k in here else "away" for k, n, out in rows}

    def has_clock(self, played: Round) -> bool:
        return played.activity.tick_seconds(self._clock_seconds) is not None

    @property
    def simulated(self) -> int:
        return self._roster.count("simulated")

    @property
    def last_closed(self) -> int:
        """The round that closed most recently, or 0."""
        row = self._records.one(
            "SELECT number FROM rounds WHERE closed ORDER BY closed DESC LIMIT 1"
        )
        return row[0] if row else 0

    @property
    def revision(self) -> tuple[object, ...]:
        """Changes whenever the lecturer's screen may have to."""
        return self._records.revision, self._announcements, len(self.present), self.problem

    def _moved(self, played: Round, groups: Iterable[int]) -> None:
        self._touch(played, groups := list(groups))
        ended = any(played.activity.is_over(played.states[group]) for group in groups)
        if ended and played.is_over:
            self._open.remove(played)
            played.close()
            self._announce()

    def _touch(self, played: Round, groups: Iterable[int]) -> None:
        self._stale |= {s.student for g in groups for s in played.seats[g] if s.student}

    def _wind(self, played: Round) -> None:
        self._next_tick = time.monotonic() + (
            played.activity.tick_seconds(self._clock_seconds) or 0
        )

    def _groups_to_keep(self, activity: Activity[Any]) -> Iterable[Any]:
        earlier = [number for number, kind in self._closed().items() if not kind.interrupts]
        if not earlier or activity.interrupts:
            return ()
        if (size := (last := self._played(earlier[-1])).activity.group_size) != activity.group_size:
            raise Refusal(
                f"Round {last.number} had groups of {size}, so they cannot be kept for groups of "
                f"{activity.group_size}. Draw new groups."
            )
        return last.seats.values()

    def _dismiss(self, student: int, reason: str) -> None:
        self.dismissed[student] = reason
        self.present.discard(student)

    def _announce(self) -> None:
        self._stale |= self.present
        self._announcements += 1
        self._abouts = None

    @contextmanager
    def _announcing(self) -> Iterator[None]:
        with self.batch():
            yield
            self._announce()
