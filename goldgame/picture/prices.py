"""Black Friday's prices: the grid with its five markers, and the silver track."""

from collections.abc import Mapping
from functools import lru_cache

from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import at, centred, rect, tag, tooltip
from gems_and_gold.engine.board_parts import Marks, remembered

from ..position import Cell
from ..rules import Rules
from ..view import View
from .pieces import ALARM, INK, SHARES, SILVER, card

_MARGIN = 24  # for the levels' numbers


def price_grid(
    view: View, size: tuple[float, float], data: Mapping[str, object], marks: Marks[View]
) -> str:
    """`data` is that of the event to highlight."""
    grid = _Grid(view.rules, size[0] - _MARGIN, size[1])
    trails = []
    for colour, cell in view.markers.items():
        start = data.get("start") if data.get("colour") == colour else None
        start = marks.before.markers[colour] if marks.before else start
        if isinstance(start, tuple):
            trails.append(grid.trail(colour, start, cell))
    ghosts = [
        grid.trail(colour, cell, view.markers[colour], is_ahead=True)
        for colour, cell in (marks.after.markers.items() if marks.after else ())
    ]
    markers = (grid.marker(view, colour, data, marks) for colour in view.markers)
    return at(
        _MARGIN,
        0,
        _paper(view.rules, grid.size, view.level),
        tag("g", *trails),
        tag("g", *markers),
        tag("g", *ghosts),
    )


@lru_cache(maxsize=32)
def _paper(rules: Rules, size: tuple[float, float], level: int) -> str:
    return _Grid(rules, *size).paper(level)


class _Grid:
    def __init__(self, rules: Rules, width: float, height: float) -> None:
        self.rules, self.size = rules, (width, height)
        self.width, self.height = width / len(rules.grid[0]), height / len(rules.grid)

    def corner(self, cell: Cell) -> tuple[float, float]:
        return cell[1] * self.width, self.size[1] - (cell[0] + 1) * self.height

    def paper(self, level: int) -> str:
        """The dearer a cell, the hotter its colour."""
        width, height = self.width, self.height
        first_rows = {limits.first_row: number for number, limits in enumerate(self.rules.levels)}
        size, dearest = round(min(13, height * 0.9, width / 2.2)), max(map(max, self.rules.grid))
        cells: dict[int, str] = {}  # one path for all the cells of a price
        numbers, labels, lines = [], [], []
        for row, prices in enumerate(self.rules.grid):
            _, y = self.corner((row, 0))
            for column, price in enumerate(prices):
                x = column * width
                square = f"M{x + 0.5:.0f} {y:.0f}h{width - 1:.0f}v{height - 1:.0f}h{1 - width:.0f}z"
                cells[price] = cells.get(price, "") + square
                middle = {"x": round(x + width / 2), "y": round(y + height / 2 + size * 0.35)}
                numbers.append(tag("text", str(price), **middle))
            if row in first_rows:
                is_now = first_rows[row] == level
                lines.append(f"M-22 {y + height:.0f}H{self.size[0]:g}")
                if is_now:
                    labels.append(rect(-23, y + 1, 21, height - 2, rx=3, fill=ALARM))
                look = {"fill": "#fff", "font_weight": "bold"} if is_now else {}
                labels.append(
                    centred(-12, y + height / 2, f"L{first_rows[row]}", min(size, 12), **look)
                )
        heat = (tag("path", d=d, opacity=0.5 * (p / dearest) ** 0.8) for p, d in cells.items())
        return (
            card(0, 0, *self.size)
            + tag("g", *heat, fill="#ee6a2c")
            + tag("path", d="".join(lines), stroke="currentColor", stroke_opacity=0.2)
            + tag(
                "g",
                *numbers,
                font_size=size,
                text_anchor="middle",
                fill_opacity=0.85,
                aria_hidden="true",
            )
            + tag("g", *labels)
        )

    def trail(self, colour: str, other: Cell, cell: Cell, *, is_ahead: bool = False) -> str:
        """A line from a marker to the cell that it has left, or that it would go to."""
        if other == cell:
            return ""
        (x0, y0), (x1, y1) = self.corner(other), self.corner(cell)
        across, down = self.width / 2, self.height / 2
        paint = {"stroke": SHARES[colour], "stroke_width": 3, "fill": "none"}
        if is_ahead:
            return rect(x0, y0, self.width, self.height, rx=6, stroke_dasharray="5 3", **paint)
        line = f"M{x0 + across:.0f} {y0 + down:.0f}L{x1 + across:.0f} {y1 + down:.0f}"
        left = rect(x0 + 2, y0 + 2, self.width - 4, self.height - 4, rx=6, **paint)
        return tag("g", tag("path", d=line, **paint), left, opacity=0.5)

    def marker(
        self, view: View, colour: str, data: Mapping[str, object], marks: Marks[View]
    ) -> str:
        """A marker never leaves its cell. Alone it repeats the price; several share the cell."""
        cell = view.markers[colour]
        company = [other for other, place in view.markers.items() if place == cell]
        rows = 2 if len(company) > 3 else 1
        columns = -(-len(company) // rows)
        row, column = divmod(company.index(colour), columns)
        width, height = self.width / columns, self.height / rows
        x, y = self.corner(cell)
        box = (x + column * width, y + row * height, width, height)
        is_lit = data.get("colour") == colour and "new" in data
        click = marks.click(f"drop {colour}")
        return _marker(colour, view.prices[colour], box, len(company) == 1, lit=is_lit, **click)


@remembered
def _marker(
    colour: str, price: int, box: tuple[float, ...], is_alone: bool, *, lit: bool, **click: str
) -> str:
    x, y, width, height = box
    label = f"{colour[0].upper()} {price}" if is_alone else colour[0].upper()
    paint = {"fill": SHARES[colour], "stroke": "currentColor", "stroke_width": 3.5 if lit else 1.2}
    size = round(min(14, height * 0.9, width * 1.6 / len(label)))
    return tag(
        "g",
        tooltip(f"{colour}: {dollars(price)}"),
        rect(0, 0, width, height, rx=min(7, width / 3, height / 3), **paint),
        centred(width / 2, height / 2, label, size, fill="#000", font_weight="bold"),
        style=f"transform: translate({x:.0f}px, {y:.0f}px)",
        class_="gg-slides",
        **click,
    )


def silver_track(view: View, width: float, rows: int, marks: Marks[View]) -> str:
    """Each of its rows is 28 high. A click buys one bar."""
    return _track(
        view.rules.silver_track, view.silver_field, width, rows, **marks.click("silver 1")
    )


@remembered
def _track(track: tuple[int, ...], now: int, width: float, rows: int, **click: str) -> str:
    columns = -(-len(track) // rows)
    pitch = (width - 52) / columns
    size = round(min(13, pitch / 1.9))

    def middle(field: int) -> tuple[float, float]:
        row, column = divmod(field, columns)
        return 48 + pitch * (column + 0.5), 14 + 28 * row

    (x, y), (end_x, end_y) = middle(now), middle(len(track) - 1)
    prices = [
        centred(*middle(field), price, size, opacity=0.45 if field < now else None)
        for field, price in enumerate(track[:-1])
    ]
    end = rect(end_x - pitch / 2, end_y - 11, pitch + 1, 22, rx=3, fill=ALARM)
    ingot = tag(
        "g",
        tag(
            "path",
            d="M-18 13l3-26h30l3 26z",
            fill=SILVER,
            stroke="#4d5560",
            stroke_width=1.5,
            stroke_linejoin="round",
        ),
        tag("path", d="M-13-9h26", stroke="#fff", stroke_width=2),
        centred(0, 2, track[now], 16, fill=INK, font_weight="bold"),
        style=f"transform: translate({x:.0f}px, {y:.0f}px)",
        class_="gg-slides",
        **click,
    )
    return tag(
        "g",
        tooltip(f"The game ends when silver reaches {dollars(track[-1])}."),
        card(0, 0, width, 28 * rows),
        centred(24, 14 * rows, "Silver", 13, font_weight="bold"),
        *prices,
        end,
        centred(end_x, end_y, track[-1], size, fill="#fff", font_weight="bold"),
        ingot,
    )
