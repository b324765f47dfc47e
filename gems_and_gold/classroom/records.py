"""The room's SQLite file. It is the room's only memory, so a reopened room is the same room."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"GemG")

# docs/classroom.md explains each column. Changing one needs a new FORMAT_VERSION.
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE room (code TEXT NOT NULL, seed TEXT NOT NULL, port INTEGER);
CREATE TABLE students (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, token_hash TEXT UNIQUE
);
CREATE TABLE rounds (
    number INTEGER PRIMARY KEY, auction TEXT NOT NULL, step INTEGER,
    closed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE seats (
    round INTEGER NOT NULL, group_number INTEGER NOT NULL, place INTEGER NOT NULL,
    student INTEGER, value REAL NOT NULL, worth REAL, plan REAL,
    state TEXT NOT NULL DEFAULT 'waiting', bid REAL, won INTEGER, paid REAL,
    PRIMARY KEY (round, group_number, place), UNIQUE (student, round)
);
CREATE TABLE bids (
    id INTEGER PRIMARY KEY, round INTEGER NOT NULL, student INTEGER NOT NULL, amount REAL,
    received_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
);
"""


class Records:
    """One connection, shared by the server's thread and the notebook's.

    A new room lives in memory until its first student joins, so trying one out leaves no file.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.revision = 0  # counts the commits that changed something
        self._on_disk = path is not None and path.is_file() and path.stat().st_size > 0
        if path is not None:
            _check_writable(path)
        if path is not None and self._on_disk:
            self._db = _reopen(path)
        else:
            self._db = _connect(":memory:")
            self._db.executescript(_SCHEMA)

    def run(self, sql: str, *arguments: object) -> list[Any]:
        with self.lock:
            return self._db.execute(sql, arguments).fetchall()

    def one(self, sql: str, *arguments: object) -> Any:
        """The first row, or None."""
        return next(iter(self.run(sql, *arguments)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. When the outermost one ends, its changes are safely on the disk."""
        with self.lock:
            nested, before = self._db.in_transaction, self._db.total_changes
            self.run("SAVEPOINT part" if nested else "BEGIN IMMEDIATE")
            try:
                yield
                self.run("RELEASE part" if nested else "COMMIT")
            except BaseException:
                if self._db.in_transaction:
                    self.run("ROLLBACK TO part" if nested else "ROLLBACK")
                raise
            if not nested:
                self.revision += self._db.total_changes != before
                if self.path and not self._on_disk and self.one("SELECT 1 FROM students"):
                    self._move_to(self.path)

    def close(self) -> None:
        with self.lock:
            self._db.close()

    def _move_to(self, path: Path) -> None:
        if path.exists() and path.stat().st_size:
            raise sqlite3.OperationalError(f"another room has made {path.name} in the meantime")
        disk = _connect(path)
        self._db.backup(disk)
        self._db.close()
        self._db, self._on_disk = disk, True


def _connect(path: Path | str) -> sqlite3.Connection:
    # The default rollback journal keeps every committed bid in the one file, unlike WAL.
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=2)
    db.row_factory = sqlite3.Row
    return db


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give path= a file name, such as 'monday.sqlite'.")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise ValueError(f"Bids cannot be saved in {path}: its folder is missing, or read-only.")


def _reopen(path: Path) -> sqlite3.Connection:
    db = _connect(path)
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError("it is some other database")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
            raise sqlite3.DatabaseError(f"its format {version} needs a newer Gems & Gold")
        if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.DatabaseError as error:
        db.close()
        raise ValueError(
            f"{path.name} cannot be opened as a room: {error}. "
            "It was left as it is. Give path= another name to start a new room."
        ) from error
    return db
