"""The one kernel that may change a room, and its promise: a change is saved whole or not made."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from gems_and_gold.classroom import limits
from gems_and_gold.classroom.host import Host
from gems_and_gold.classroom.limits import Unsaved
from gems_and_gold.classroom.room import Room
from gems_and_gold.classroom.rounds import Round
from gems_and_gold.classroom.schema import FORMAT_VERSION, as_json
from gems_and_gold.common import checks


class KeptRoom(Room):
    """A room that can be written, with its open rounds in memory."""

    _writes = True

    def __init__(
        self, path: str | os.PathLike[str] | None, seed: int | None, simulated: int
    ) -> None:
        simulated = checks.whole("simulated", simulated, least=0, most=limits.STUDENTS)
        super().__init__(path, seed=seed)
        self.problem = ""  # why the latest change could not be saved
        self._depth = 0
        try:
            with self._saving():
                self._roster.simulate(simulated)
                self._host = Host(self._records)
                rows = self._records.run(
                    "SELECT number FROM rounds WHERE NOT closed ORDER BY number"
                )
                # The last is the one being played. One before it waits for a poll.
                self._open = [
                    Round.load(self._records, k, self._activity(k), self.seed) for (k,) in rows
                ]
        except BaseException:
            self._records.close()
            raise

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Whatever is done inside is saved together, with one wait for the disk, or is undone."""
        with self._records.lock:
            before, revision = [played.copy() for played in self._open], self._records.revision
            self._depth += 1
            try:
                with self._saving():
                    if self._depth == 1:
                        self._host.check()
                    yield
            except BaseException:
                self._open = before
                raise
            finally:
                self._depth -= 1
            if self._records.revision != revision:
                self.problem = ""

    def check_disk(self) -> None:
        """Take the warning down once the file can be written again."""
        if self.problem:
            with suppress(Unsaved), self._records.lock:
                with self.batch():
                    self._records.run(f"PRAGMA user_version = {FORMAT_VERSION}")  # a real write
                self.problem = ""

    def recall(self, name: str) -> Any:
        """The `port` where the room was last served, or the lecturer's `controls`, or None."""
        stored = self._records.one(f"SELECT {name} FROM room")[0]
        return json.loads(stored) if isinstance(stored, str) else stored

    def remember(self, name: str, value: Any) -> None:
        """These are conveniences, so a full disk does not stop the lecturer here."""
        if self.recall(name) != json.loads(text := as_json(value)):
            with suppress(Unsaved), self.batch():
                self._records.run(f"UPDATE room SET {name} = ?", text)

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._host.release()
        super().close()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            with self._records.transaction():
                yield
        except (sqlite3.Error, OSError) as error:
            if self._depth > 1:
                raise  # SQLite may have undone the whole batch, so its outermost part must fail
            self.problem = f"The room's file cannot be written: {error}. Nothing was changed."
            raise Unsaved(self.problem) from error
