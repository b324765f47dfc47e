"""The numbers of Black Friday. docs/rules/black-friday.md says which of them are assumed."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from gems_and_gold.common.checks import flag, impossible, numbered, record, sequence, whole
from gems_and_gold.engine.house_rules import HouseRules

COLOURS = ("green", "red", "orange", "blue", "yellow")
PLAYERS = range(2, 6)
BARS_PER_GOLD = 5
BARS_PER_RISE = 3  # this many bars bought lift silver by a field
BLACK_FOR_A_CRASH = 2  # this many black cases in one draw, or more
_MOST_MONEY = 100_000

# fmt: off
_LADDER = (4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 27, 32, 38, 45, 52, 60, 68, 77, 87, 97,
           108, 119, 131, 143, 156, 169, 182, 195, 208, 221, 234)
_SILVER = (20, 21, 22, 24, 26, 28, 30, 32, 35, 38, 41, 44, 48, 52, 56, 60, 65, 70, 75, 80,
           85, 90, 95, 100)
_MOVEMENT = ((-6, "DDDL"), (-5, "DDD"), (-4, "DDL"), (-3, "DD"), (-2, "DL"), (-1, "D"), (0, "L"),
             (1, "U"), (2, "UR"), (3, "UU"), (4, "UUR"), (5, "UUU"), (6, "UUUR"))
# fmt: on


class Level(NamedTuple):
    first_row: int
    subsidy_limit: int
    share_limit: int
    silver_limit: int
    draws: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(HouseRules):
    """Black Friday's rules. Give a field to make a house rule; lists and dicts are accepted."""

    grid: tuple[tuple[int, ...], ...] = tuple(_LADDER[2 * r : 2 * r + 7] for r in range(13))
    start_cell: tuple[int, int] = (0, 3)
    silver_track: tuple[int, ...] = _SILVER
    levels: tuple[Level, ...] = (
        Level(0, 1, 1, 1, 5),
        Level(2, 2, 2, 2, 6),
        Level(3, 3, 2, 2, 7),
        Level(4, 4, 3, 3, 7),
        Level(5, 5, 3, 3, 8),
        Level(6, 6, 3, 3, 9),
        Level(7, 7, 4, 4, 10),
        Level(8, 8, 4, 4, 11),
        Level(9, 9, 5, 5, 12),
        Level(10, 9, 5, 5, 12),
    )
    movement: tuple[tuple[int, str], ...] = _MOVEMENT
    start_cash: int = 0
    subsidy_value: int = 20
    interest_percent: int = 5
    special_actions: bool = True
    sale_blacks_to_bag: bool = True
    idle_rounds: int = 2
    stall_after: int = 30

    def __post_init__(self) -> None:
        grid = _grid(self.grid)
        row, column = record("start_cell", self.start_cell, ("row", "column"))
        self._store(
            grid=grid,
            start_cell=(
                whole("The row of start_cell", row, least=0, most=len(grid) - 1),
                whole("The column of start_cell", column, least=0, most=len(grid[0]) - 1),
            ),
            silver_track=_silver_track(self.silver_track),
            levels=_levels(self.levels, len(grid)),
            movement=_movement(self.movement),
            start_cash=whole("start_cash", self.start_cash, least=0, most=_MOST_MONEY),
            subsidy_value=whole("subsidy_value", self.subsidy_value, least=0, most=_MOST_MONEY),
            interest_percent=whole("interest_percent", self.interest_percent, least=0, most=1000),
            special_actions=flag("special_actions", self.special_actions),
            sale_blacks_to_bag=flag("sale_blacks_to_bag", self.sale_blacks_to_bag),
            # These two make every game end, so neither can be switched off.
            idle_rounds=whole("idle_rounds", self.idle_rounds, least=1, most=10),
            stall_after=whole("stall_after", self.stall_after, least=1, most=200),
        )

    def steps_for(self, net: int) -> str:
        """A marker's steps for its net count. Beyond 6 counts as 6."""
        return self.movement[max(-6, min(net, 6)) + 6][1]

    def interest_on(self, subsidies: int) -> int:
        """The dollars due at each adjustment for that many subsidies, rounded up."""
        return -(-subsidies * self.subsidy_value * self.interest_percent // 100)


def _prices(name: str, value: object, fewest: int, most: int) -> tuple[int, ...]:
    prices = sequence(name, value, fewest, most)
    return tuple(
        whole(f"Each price in {name}", price, least=1, most=_MOST_MONEY) for price in prices
    )


def _grid(value: object) -> tuple[tuple[int, ...], ...]:
    rows = sequence("grid", value, 1, 30)
    grid = tuple(_prices(f"row {r} of grid", row, 1, 15) for r, row in enumerate(rows))
    if len(set(map(len, grid))) > 1:
        raise ValueError("The rows of grid must all have the same length.")
    return grid


def _silver_track(value: object) -> tuple[int, ...]:
    track = _prices("silver_track", value, 2, 100)
    for lower, higher in pairwise(track):
        if lower >= higher:
            raise ValueError(f"silver_track must rise, but {higher} follows {lower}.")
    return track


def _levels(value: object, rows: int) -> tuple[Level, ...]:
    levels: list[Level] = []
    for number, entry in enumerate(sequence("levels", value, 1, 30)):
        name = f"level {number} in levels"
        first_row, subsidies, shares, silver, draws = record(name, entry, Level._fields)
        lowest, highest = (levels[-1].first_row + 1, rows - 1) if levels else (0, 0)
        if lowest > highest:
            raise ValueError(f"{name} lies above the grid, which has {rows} rows.")
        level = Level(
            whole(f"first_row of {name}", first_row, least=lowest, most=highest),
            whole(f"subsidy_limit of {name}", subsidies, least=0, most=30),
            whole(f"share_limit of {name}", shares, least=1, most=30),
            whole(f"silver_limit of {name}", silver, least=1, most=30),
            whole(f"draws of {name}", draws, least=1, most=30),
        )
        levels.append(level)
    return tuple(levels)


def _movement(value: object) -> tuple[tuple[int, str], ...]:
    table = numbered("movement", value, _MOVEMENT)
    for net, steps in table.items():
        if not isinstance(steps, str) or not re.fullmatch("[UDLR]{0,12}", steps.upper()):
            raise impossible(f"movement for {net}", steps, "up to 12 of the letters U, D, L and R")
    return tuple((net, steps.upper()) for net, steps in table.items())
