"""A room while it is being played: what students do and see, and the ticks of the clock."""

import time

from gems_and_gold.classroom import limits
from gems_and_gold.classroom.activity import Json
from gems_and_gold.classroom.led_room import LedRoom
from gems_and_gold.classroom.limits import Refusal


class LiveRoom(LedRoom):
    """The whole room, as the server and the lecturer's widget share it."""

    # The students' side

    def join(self, code: str, name: str, token: str, *, most: float = limits.STUDENTS) -> int:
        """Admit a student, or welcome one back, unless `most` others are here."""
        if "".join(code.split()).upper() != self.code:
            raise Refusal("That is not the room code. Check the screen at the front.")
        with self.batch():
            student = self._roster.identify(name, token)
            if student not in self.present and len(self.present) >= most:
                raise Refusal(f"The room is full: this computer takes {most:,} phones at once.")
            for played in self._open:
                if student not in played.where:
                    played.admit(self._roster.seat(student))
                    self._touch(played, played.where.get(student, ())[:1])
            self.present.add(student)
        return student

    def leave(self, student: int) -> None:
        with self.batch():
            self._roster.release(student)

    def act(self, student: int, number: int, action: Json) -> None:
        """Act in round `number`, which is what the phone was showing."""
        with self.batch():
            played = next((played for played in self._open if played.number == number), None)
            if played is None:
                raise Refusal("Too late: that round has closed.")
            if student not in played.where:
                raise Refusal("You will play from the next round.")
            group, place = played.where[student]
            if played.activity.is_over(played.states[group]):
                raise Refusal("Too late: your group has finished.")
            self._moved(played, played.take("act", action, group, place))

    def screen(self, student: int) -> Json:
        with self._records.lock:
            shown = self._about(student)
            if self._open:
                return shown | self._open[-1].screen(student)
            if number := self.last_closed:
                return shown | self._played(number).screen(student)
            return shown | {"headline": "You are in", "status": "Waiting for the first round."}

    # The server's side

    def take_stale(self) -> set[int]:
        """The students whose screens may have changed since the last call."""
        with self._records.lock:
            stale, self._stale = self._stale, set()
            return stale

    @property
    def is_tick_due(self) -> bool:
        """A stalled computer delays the clock, and never skips a tick."""
        is_running = any(played.clock.running for played in self._open)
        return is_running and time.monotonic() >= self._next_tick

    def tick(self) -> None:
        """A tick that fails pauses the clock, as no student could act either."""
        with self._records.lock:
            if not self._open or not (played := self._open[-1]).clock.running:
                return
            lags = {
                f"{group}.{place}": self.lags.get(student) if student in self.present else None
                for student, (group, place) in played.where.items()
                if played.seats[group][place].kind == "student"
                and (student in self.lags or student not in self.present)
            }
            try:
                with self.batch():
                    played.set_clock(played.clock._replace(ticks=played.clock.ticks + 1))
                    self._wind(played)
                    self._moved(played, played.take("tick", lags))
            except Exception:
                self._open[-1].clock = self._open[-1].clock._replace(running=False)
                self._announce()
                raise

    def _about(self, student: int) -> Json:
        """The part of a screen that only an announcement changes."""
        if self._abouts is None:
            ranked = self._standings()
            self._abouts = {k: standing.screen(len(ranked)) for k, standing in ranked.items()}
        if student not in self._abouts:
            self._abouts[student] = {"name": self._roster.seat(student).name}
        return self._abouts[student]
