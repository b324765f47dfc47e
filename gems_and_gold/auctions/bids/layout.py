"""The columns of a table that are read, and those that go unused."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from .ids import is_nobody
from .notes import quoted, some
from .tables import BidTable, Cell


@dataclass
class Layout:
    """The columns of ``table`` that are read."""

    table: BidTable
    columns: dict[str, list[int]] = field(default_factory=dict)  # bid, bidder, value and worth
    auction: dict[int, str] = field(default_factory=dict)  # each column, and its word in an id
    round: list[int] = field(default_factory=list)  # those of them that tell rounds apart
    seats: list[int] = field(default_factory=list)  # of several bid columns, which is each row's
    is_side_by_side: bool = False  # each row of the file is a whole auction
    is_grouped: bool = False  # or else each "auction" is a whole class, yet to be dealt

    @property
    def used(self) -> dict[str, list[str]]:
        """The headers that each column of the result is read from."""
        used = {"bid": [], "value": [], "bidder": [], "auction": list(self.auction)} | self.columns
        return {role: self.table.headers(columns) for role, columns in used.items() if columns}

    @property
    def free(self) -> list[int]:
        taken = set(self.auction).union(*self.columns.values())
        return [column for column in self.table.filled_columns if column not in taken]

    def describe(self) -> str:
        """Which columns were read as what, and which went unused."""
        used = [
            f"{role.capitalize()}: {some(map(quoted, names))}." for role, names in self.used.items()
        ]
        unused = [] if self.table.is_room else self.table.headers(self.free)
        return " ".join([*used, f"Unused: {some(map(quoted, unused)) or 'none'}."])

    def cells(self, role: str) -> Sequence[Cell]:
        """Each row's cell for ``role``."""
        columns = self.columns[role]
        if len(columns) == 1:
            return self.table.cells(columns[0])
        return [row.cell(columns[at]) for row, at in zip(self.table.body, self.seats, strict=True)]

    def keys(self, columns: Sequence[int] | None = None) -> Sequence[Hashable]:
        """Each row's cells in these columns; by default, those that identify its auction."""
        labels = [self.table.labels(at) for at in (self.auction if columns is None else columns)]
        if len(labels) == 1:
            return labels[0]
        return list(zip(*labels, strict=True)) or [""] * len(self.table.body)

    def candidates(self, role: str) -> dict[int, int]:
        """The free columns that are headed like ``role`` and say something, with their ranks."""
        return {
            column: place
            for column in self.free
            if (place := self.table.rank(role, column)) is not None
            and not all(map(is_nobody, self.table.texts(column)))
        }

    def is_headed(self, role: str, like: str) -> bool:
        """Whether the column for ``role`` has a header such as ``like``, as costs or names do."""
        return any(self.table.rank(like, at) is not None for at in self.columns.get(role, ()))

    def is_shared(self, column: int) -> bool:
        """Whether several auctions have rivals, and in each they all show the same amount."""
        seen: dict[Hashable, str] = {}
        contested = set()
        for key, text in zip(self.keys(), self.table.texts(column), strict=True):
            if text:
                if key in seen:
                    contested.add(key)
                if seen.setdefault(key, text) != text:
                    return False
        return len({seen[key] for key in contested}) > 1
