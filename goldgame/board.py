"""How the markers move: on the price grid, and on the silver track."""

from gems_and_gold.counts import replaced
from gems_and_gold.words import plural

from .position import Cell, Position
from .rules import COLOURS, Rules

STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, -1), "R": (0, 1)}
WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}
AT_AN_EDGE = {"R": "U", "L": "D", "U": "R", "D": "L"}


def step(rules: Rules, cell: Cell, direction: str) -> tuple[Cell, str | None]:
    """Where a marker lands, and which way it really went: None if it was blocked."""
    for way in (direction, AT_AN_EDGE[direction]):
        row, column = cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]
        if 0 <= row < len(rules.grid) and 0 <= column < len(rules.grid[0]):
            return (row, column), way
    return cell, None


def cell_after(rules: Rules, cell: Cell, steps: str) -> Cell:
    for direction in steps:
        cell, _ = step(rules, cell, direction)
    return cell


def net_count(drawn: int, black: int) -> int:
    """A single black case does no harm; two or more count against every colour."""
    return drawn - black if black >= 2 else drawn


def steps_for(rules: Rules, net: int) -> str:
    return rules.movement[max(-6, min(net, 6)) + 6][1]


def move_marker(p: Position, colour: int, direction: str, rule: str, why: str = "") -> None:
    """One step. `why` opens the sentence that tells of it, and may hold "{colour}"."""
    start = p.markers[colour]
    cell, way = step(p.rules, start, direction)
    p.markers = replaced(p.markers, colour, cell)
    if p.story:
        name, old, new = COLOURS[colour], p.rules.grid[start[0]][start[1]], p.price(colour)
        if way is None:
            what = f"cannot step {WORDS[direction]} from its corner, and stays at {old}"
            rule = "top or bottom edge"
        elif way != direction:
            what = f"is at the edge, so {WORDS[direction]} becomes {WORDS[way]}: {old} to {new}"
            rule = "side edge" if direction in "LR" else "top or bottom edge"
        else:
            what = f"steps {WORDS[way]}: {old} to {new}"
        text = f"{why.format(colour=name)} {name.capitalize()} {what}.".strip()
        p.tell("marker", rule, text, colour=name, start=start, end=cell, old=old, new=new)


def raise_silver(p: Position, fields: int, rule: str, why: str) -> None:
    old = p.silver_price()
    p.silver_field = min(p.silver_field + fields, len(p.rules.silver_track) - 1)
    if p.story:
        new = p.silver_price()
        rise = f"rises by {plural(fields, 'field')}: {old} to {new}"
        text = f"{why} Silver {rise if new > old else f'stays at {old}'}."
        p.tell("silver price", rule, text, fields=fields, old=old, new=new)
