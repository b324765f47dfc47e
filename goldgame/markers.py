"""How the markers move: on the price grid, and on the silver track."""

from gems_and_gold.common.counts import replaced

from .position import Cell, Position
from .rules import COLOURS, Rules

STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, -1), "R": (0, 1)}
AT_AN_EDGE = {"R": "U", "L": "D", "U": "R", "D": "L"}


def step(rules: Rules, cell: Cell, direction: str) -> tuple[Cell, str | None]:
    """A step off the grid turns. This gives the new cell, and the way taken: None in a corner."""
    for way in (direction, AT_AN_EDGE[direction]):
        row, column = cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]
        if 0 <= row < len(rules.grid) and 0 <= column < len(rules.grid[0]):
            return (row, column), way
    return cell, None


def cell_after(rules: Rules, cell: Cell, steps: str) -> Cell:
    for direction in steps:
        cell, _ = step(rules, cell, direction)
    return cell


def move_marker(table: Position, colour: int, direction: str, cause: str) -> None:
    """A colour's marker takes one `step`. `cause` is the rule that moves it."""
    start = table.markers[colour]
    end, way = step(table.rules, start, direction)
    table.markers = replaced(table.markers, colour, end)
    if table.story:
        edge = "side edge" if way and direction in "LR" else "top or bottom edge"
        old = table.rules.grid[start[0]][start[1]]
        facts = {"start": start, "end": end, "old": old, "new": table.price(colour)}
        rule = cause if way == direction else edge
        table.report("marker", rule, cause, direction, way, colour=COLOURS[colour], **facts)


def raise_silver(table: Position, fields: int, rule: str, *cause: object) -> None:
    """Silver rises by some fields, but not beyond the end of its track."""
    old = table.silver_price()
    table.silver_field = min(table.silver_field + fields, len(table.rules.silver_track) - 1)
    table.report("silver price", rule, *cause, fields=fields, old=old, new=table.silver_price())
