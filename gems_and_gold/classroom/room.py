"""A class, and the rounds that it has played. The room knows nothing of sockets or widgets."""

import json
import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import pandas as pd

from gems_and_gold.auctions.bids import SeriesDebrief
from gems_and_gold.auctions.bids.spreadsheet_text import EXPORT_COLUMNS
from gems_and_gold.auctions.playable_models import Model
from gems_and_gold.classroom.activity import Activity
from gems_and_gold.classroom.auction import AuctionRound
from gems_and_gold.classroom.export import write_csv
from gems_and_gold.classroom.records import Records
from gems_and_gold.classroom.roster import Roster
from gems_and_gold.classroom.rounds import Round, activity_class, activity_from
from gems_and_gold.classroom.schema import SEATS
from gems_and_gold.classroom.standings import Recaps, Standing, standings
from gems_and_gold.common import checks

if TYPE_CHECKING:
    from gems_and_gold.engine.game import Game

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words; nothing that looks like a digit
_FIRST_COLUMNS = ("auction", *EXPORT_COLUMNS[:4], "name", *EXPORT_COLUMNS[4:])
_AMOUNTS = ("value", "worth", "bid", "paid", "profit")


class Room:
    """The room saved at `path`, or a new one. Without a path, nothing is saved.

    It reads a room with no server or widget, also while a `ClassRoom` is running it, and never
    changes the file. `seed` decides values, groups and ties. A new room draws a secret one unless
    it is given. A room has its `path`, `code` and `seed` as attributes.
    """

    _writes: ClassVar[bool] = False

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, seed: int | None = None
    ) -> None:
        seed = None if seed is None else checks.whole("seed", seed, least=0)
        self.path = None if path is None else Path(path).expanduser().resolve()
        self._records = Records(self.path, to_write=self._writes)
        if not self._records.one("SELECT 1 FROM room"):
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))
            chosen = secrets.randbits(128) if seed is None else seed
            self._records.add("room", code=code, seed=str(chosen))
        stored = self._records.one("SELECT * FROM room")
        self.code: str = stored["code"]
        self.seed = int(stored["seed"])
        if seed not in (None, self.seed):
            self._records.close()
            raise ValueError(f"{path} was dealt from another seed. Drop seed=, or use a new path.")
        self._roster = Roster(self._records)
        self._activities: dict[int, Activity[Any]] = {}
        self._finished: dict[int, Round] = {}
        self._recapped: dict[int, Recaps] = {}

    def __repr__(self) -> str:
        return f"<Room with {len(self.students)} students and {self.round} rounds>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def students(self) -> list[str]:
        """The names of all who have joined and not been removed, in that order."""
        return [seat.name for seat in self._roster.seats()]

    @property
    def round(self) -> int:
        """The number of the latest round, or 0 before the first."""
        return int(self._records.one("SELECT count(*) FROM rounds")[0])

    def results(self, round: int | None = None) -> pd.DataFrame:
        """One row for each seat in a closed round, or in all of them.

        Every row has `round`, `group` and `kind`, and the student's name: as `bidder` in an
        auction, and otherwise as `name`. The other columns are the activity's own.
        """
        return self._table(list(self._closed()) if round is None else [self._checked(round)])

    def debrief(
        self, round: int | Iterable[int] | None = None, *, auction: Model | None = None
    ) -> Any:
        """A closed round, by default the last that has a debrief, against its theory.

        An auction gives a `Debrief`, and a list of auction rounds a `SeriesDebrief`. With
        `auction`, the bids are judged against that theory and not their own.
        """
        if isinstance(round, Iterable) and not isinstance(round, str):
            return self._series([self._checked(number) for number in round], auction)
        played = self._played(self._last_with("debrief") if round is None else round)
        return played.activity.debrief(
            played.states, self.results(played.number), self.seed, auction
        )

    def games(self, round: int | None = None) -> "list[Game[Any]]":
        """A `Game` for each table of a closed round, by default the last played at tables."""
        played = self._played(self._last_with("game_of") if round is None else round)
        return [played.activity.game_of(state) for state in played.states.values()]

    def leaderboard(self) -> pd.DataFrame:
        """Each student's `rank`, `name`, `kind`, `rounds` and total `profit`, best first."""
        rows = [
            (s.rank, s.seat.name, s.seat.kind, len(s.history), s.profit)
            for s in self._standings().values()
        ]
        return pd.DataFrame(rows, columns=["rank", "name", "kind", "rounds", "profit"])

    def export(self, path: str | os.PathLike[str]) -> None:
        """Save all results as a CSV file that spreadsheets and `read_bids` can read.

        It replaces any file of that name, but only once the new one is whole.
        """
        target = Path(path).expanduser()
        if target.resolve() == self.path:
            raise ValueError("That is the room's own file. Export to a name that ends in .csv.")
        table = self.results().drop(columns="auction", errors="ignore")
        stored = {row["number"]: row for row in self._records.run("SELECT * FROM rounds")}
        rounds = [stored[number] for number in table["round"]]
        table["activity"] = [row["activity"] for row in rounds]
        # An auction's rows carry its terms already.
        settings = ["" if r["activity"] == AuctionRound.kind else r["settings"] for r in rounds]
        write_csv(table.assign(settings=settings) if any(settings) else table, target)

    def close(self) -> None:
        """Let go of the file. Everything in it has been saved already."""
        self._records.close()

    def _closed(self) -> dict[int, type[Activity[Any]]]:
        rows = self._records.run("SELECT number, activity FROM rounds WHERE closed ORDER BY number")
        return {number: activity_class(kind) for number, kind in rows}

    def _checked(self, number: Any) -> int:
        if number not in (closed := list(self._closed())):
            raise ValueError(f"Round {number!r} is not among the closed rounds, {closed}.")
        return int(number)

    def _last_with(self, method: str) -> int:
        """The last closed round whose activity offers this."""
        if not (closed := self._closed()):
            raise ValueError("No round has closed yet.")
        plain = getattr(Activity, method)
        if not (able := [k for k, kind in closed.items() if getattr(kind, method) is not plain]):
            wanted = method.removesuffix("_of")
            raise ValueError(f"None of the closed rounds has a {wanted}. Use results().")
        return able[-1]

    def _activity(self, number: int) -> Activity[Any]:
        with self._records.lock:
            if number not in self._activities:
                row = self._records.one("SELECT * FROM rounds WHERE number = ?", number)
                self._activities[number] = activity_from(
                    row["activity"], json.loads(row["settings"])
                )
            return self._activities[number]

    def _played(self, number: Any) -> Round:
        with self._records.lock:
            if (number := self._checked(number)) not in self._finished:
                activity = self._activity(number)
                self._finished[number] = Round.load(self._records, number, activity, self.seed)
            return self._finished[number]

    def _seats(self, number: int) -> list[Any]:
        return self._records.run(f"{SEATS} WHERE round = ? ORDER BY group_number, place", number)

    def _table(self, numbers: list[int]) -> pd.DataFrame:
        kinds = self._closed()
        rows = [
            {"round": number, "group": seat["group_number"], "kind": seat["kind"]}
            | {kinds[number].name_column: seat["name"]}
            | json.loads(seat["result"])
            for number in numbers
            for seat in self._seats(number)
        ]
        table = pd.DataFrame(rows) if rows else pd.DataFrame(columns=["auction", *EXPORT_COLUMNS])
        if "auction" in table:
            table = table.astype(dict.fromkeys(_AMOUNTS, float))
        first = [column for column in _FIRST_COLUMNS if column in table]
        return table[first + [column for column in table.columns if column not in first]]

    def _series(self, numbers: list[int], auction: Model | None) -> Any:
        if not numbers:
            raise ValueError("Name at least one round, as in debrief([1, 2]).")
        for number in numbers:
            if self._closed()[number] is not AuctionRound:
                raise ValueError(f"Round {number} is not an auction. Debrief it by itself.")
        return SeriesDebrief(self._table(sorted(set(numbers))), auction, seed=self.seed)

    def _standings(self) -> dict[int | None, Standing]:
        counted = [k for k, kind in self._closed().items() if kind.recap is not Activity.recap]
        with self._records.lock:
            return standings(self._roster.seats(), [self._recaps(number) for number in counted])

    def _recaps(self, number: int) -> Recaps:
        if number not in self._recapped:
            activity = self._activity(number)
            title = f"Round {number}, {activity.title}"
            rows = {seat["student"]: json.loads(seat["result"]) for seat in self._seats(number)}
            self._recapped[number] = {
                student: (f"{title}: {recap}", row["profit"])
                for student, row in rows.items()
                if (recap := activity.recap(row))
            }
        return self._recapped[number]
