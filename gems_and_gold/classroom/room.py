"""A class, and the rounds that it plays. The room knows nothing of sockets or widgets."""

import csv
import os
import secrets
from pathlib import Path
from typing import Any, Self

import pandas as pd

from gems_and_gold.auctions import checks
from gems_and_gold.auctions.bids.debrief import Debrief
from gems_and_gold.auctions.bids.settling import Model
from gems_and_gold.auctions.bids.spreadsheet_text import EXPORT_COLUMNS, protect
from gems_and_gold.classroom.records import Records
from gems_and_gold.classroom.rounds import Round, Seat, label
from gems_and_gold.classroom.terms import Terms, from_json

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words; nothing that looks like a digit


class Room:
    """The room saved at ``path``, or a new one. Without a path, nothing is saved.

    ``seed`` decides values, groups and ties. A new room draws a secret one unless it is given.
    """

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, seed: int | None = None
    ) -> None:
        seed = None if seed is None else checks.whole("seed", seed, least=0)
        self.path = None if path is None else Path(path).expanduser().resolve()
        self._records = Records(self.path)
        if not self._records.one("SELECT 1 FROM room"):
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))
            chosen = secrets.randbits(128) if seed is None else seed
            self._records.run("INSERT INTO room (code, seed) VALUES (?, ?)", code, str(chosen))
        stored = self._records.one("SELECT * FROM room")
        self.code: str = stored["code"]
        self.seed = int(stored["seed"])
        if seed not in (None, self.seed):
            self.close()
            raise ValueError(f"{path} was dealt from another seed. Drop seed=, or use a new path.")
        self._terms: dict[int, Terms] = {}

    def __repr__(self) -> str:
        return f"<Room with {len(self.students)} students and {self.round} rounds>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def students(self) -> list[str]:
        """The names of all who have joined, in that order."""
        return [row["name"] for row in self._records.run("SELECT name FROM students ORDER BY id")]

    @property
    def round(self) -> int:
        """The number of the latest round, or 0 before the first."""
        return int(self._records.one("SELECT count(*) FROM rounds")[0])

    def results(self, round: int | None = None) -> pd.DataFrame:
        """One row for each seat in a closed round, or in all of them."""
        with self._records.lock:
            rounds = [self._closed_round(round)] if round is not None else self._closed_rounds()
            rows = [_result(played, seat) for played in rounds for seat in played.seats()]
        table = pd.DataFrame(rows, columns=list(EXPORT_COLUMNS))
        table = table.astype(dict.fromkeys(["value", "worth", "bid", "paid", "profit"], float))
        table.insert(0, "auction", [label(*row[:2]) for row in rows])
        return table

    def debrief(self, round: int | None = None, *, auction: Model | None = None) -> Debrief:
        """A closed round, by default the last, against its own theory or against ``auction``."""
        if round is None and not self._closed_rounds():
            raise ValueError("No round has closed yet.")
        played = self._closed_rounds()[-1] if round is None else self._closed_round(round)
        bids = self.results(played.number)[["auction", "bidder", "bid", "value", "worth", "kind"]]
        return Debrief(bids, auction or played.terms.auction, seed=self.seed)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Save the results as a CSV file that spreadsheets and ``read_bids`` can read."""
        target = Path(path).expanduser()
        if target.resolve() == self.path:
            raise ValueError("That is the room's own file. Export to a name that ends in .csv.")
        table = self.results().drop(columns="auction")
        table["bidder"] = table["bidder"].map(protect)
        # Quoted, a name cannot be split at a semicolon into a cell that begins with "=".
        text = table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n")
        draft = target.with_name(target.name + ".part")
        draft.write_bytes(text.encode("utf-8-sig"))  # Excel needs the mark to see UTF-8
        draft.replace(target)

    def close(self) -> None:
        """Let go of the file. Everything in it has been saved already."""
        self._records.close()

    def _round(self, number: int) -> Round:
        if number not in self._terms:
            stored = self._records.one("SELECT auction FROM rounds WHERE number = ?", number)
            self._terms[number] = Terms(from_json(stored["auction"]))
        return Round(self._records, number, self._terms[number], self.seed)

    def _closed_rounds(self) -> list[Round]:
        rows = self._records.run("SELECT number FROM rounds WHERE closed ORDER BY number")
        return [self._round(row["number"]) for row in rows]

    def _closed_round(self, number: int) -> Round:
        closed = {played.number: played for played in self._closed_rounds()}
        if number not in closed:
            raise ValueError(f"Round {number!r} is not among the closed rounds, {list(closed)}.")
        return closed[number]


def _result(played: Round, seat: Seat) -> tuple[Any, ...]:
    worth = seat["value"] if seat["worth"] is None else seat["worth"]
    profit = played.terms.rounded(seat["won"] * worth - seat["paid"])
    return (
        *(played.number, seat["group_number"], played.terms.format, seat["name"], seat["kind"]),
        *(seat["value"], seat["worth"], seat["bid"], bool(seat["won"]), seat["paid"], profit),
    )
