"""Black Friday's trading floor: the market, the three tables, the level card and the bag."""

from collections.abc import Mapping, Sequence
from typing import Any

from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import at, centred, tag, text, tooltip
from gems_and_gold.common.words import plural
from gems_and_gold.engine.board_parts import SERIF, Marks, caption, fitted, remembered

from ..rules import COLOURS, Level
from ..view import View
from .pieces import ALARM, SHARES, card, case, sack

COLUMN = 348  # the wide board has two, and the narrow one has one


def stalls(view: View, lit: object, marks: Marks[View]) -> str:
    """A stall for each colour, with its price and the cases for sale."""
    parts, source = [], view.to_move if view.action == "sell" else "bag"
    for colour, price in view.prices.items():
        change = price - marks.before.prices[colour] if marks.before else 0
        note = f"{'▲' if change > 0 else '▼'} {abs(change)}" if change else colour
        if marks.after and marks.after.prices[colour] != price:
            note = f"→ {dollars(marks.after.prices[colour])}"
        click = marks.click(f"buy {colour}", f"place {colour}", f"drop {colour}")
        count = view.market[colour]
        parts.append(_stall(colour, price, note, count, source, lit=colour == lit, **click))
    return "".join(parts)


@remembered
def _stall(
    colour: str, price: int, note: str, count: int, source: object, *, lit: bool, **click: str
) -> str:
    """A case that arrives flies in from `source`."""
    flight = {"data_piece": colour, "data_place": "market", "data_from": source}
    pile = [at(19, 70, **flight)] * (count - 3)  # too deep to be seen
    pile += [case(17 + 2 * k, 71 - 2 * k, colour, **flight) for k in range(min(count, 3))]
    awning = "M0 9V4q0-4 4-4h60q4 0 4 4v5" + "a5.67 5 0 0 1-11.33 0" * 6 + "z"
    return at(
        70 * COLOURS.index(colour),
        0,
        card(0, 0, 68, 86, lit=lit),
        tag("path", d=awning, fill=SHARES[colour]),
        fitted(34, 36, dollars(price), 21, 62, font_weight="bold", text_anchor="middle"),
        centred(34, 47, note, 13, font_weight=None if note == colour else "bold"),
        text(64, 76, f"×{count}" if count else "sold out", 15 if count else 14, text_anchor="end"),
        tag("g", *pile),
        **click,
    )


def _cases(heap: Mapping[str, int]) -> list[str]:
    return [colour for colour, count in heap.items() for _ in range(count)]


def _used(view: View) -> dict[str, int]:
    return {"purchase": view.purchase_used, "silver": view.silver_used, "sale": view.sale_used}


def table_rows(view: View, lit: object, marks: Marks[View]) -> str:
    tables = {
        "purchase": ("Purchase table", _cases(view.purchase_table)),
        "silver": ("Silver table", _cases(view.silver_table)),
        "sale": (
            f"Sale table {view.sale_table_number}",
            _cases(view.sale_table) + ["black"] * view.black_on_sale_table,
        ),
    }
    mats, pieces = [], []
    for i, (table, (title, cases)) in enumerate(tables.items()):
        used, then, y = _used(view)[table], _used(marks.after or view)[table], 43 * i
        mats.append(_mat(y, title, view.table_size, used, then, lit=table == lit))
        pitch = min(30, 212 / max(len(cases) - 1, 1))
        for k, colour in enumerate(cases):
            # A case leaves the other two tables only for the bag.
            use: dict[str, Any] = (
                marks.click(f"take {colour}") if table == "sale" else {"data_spent": ""}
            )
            pieces.append(
                case(120 + k * pitch, y + 21, colour, data_piece=colour, data_place=table, **use)
            )
    return "".join(mats) + tag("g", *pieces)


@remembered
def _mat(y: float, title: str, size: int, used: int, then: int, *, lit: bool) -> str:
    """A table with `size` fields. `then` of them would be used after the move pointed at."""
    fills = ("currentColor" if k < used else ALARM if k < then else "none" for k in range(size))
    fields = (
        tag("circle", cx=13 + 15 * k, cy=29, r=5, stroke="currentColor", fill=fill)
        for k, fill in enumerate(fills)
    )
    hint = tooltip(f"{used} of {size} fields used. A full table moves the prices.")
    heading = text(7, 17, title, 13, font_weight="bold")
    return at(0, y, hint, card(0, 0, COLUMN, 40, lit=lit), heading, *fields)


@remembered
def level_card(level: int, limits: Level, *, lit: bool) -> str:
    shares, bars = plural(limits.share_limit, "share"), plural(limits.silver_limit, "bar")
    return "".join(
        [
            card(0, 0, 196, 61, lit=lit),
            text(8, 19, f"Level {level}", 15, font_weight="bold", font_family=SERIF),
            caption(188, 19, plural(limits.draws, "draw"), text_anchor="end"),
            text(8, 37, f"{shares} or {bars} a turn", 13),
            text(8, 54, f"{plural(limits.subsidy_limit, 'subsidy', 'subsidies')} in all", 13),
        ]
    )


def bag_card(view: View, *, lit: bool) -> str:
    return at(
        200,
        0,
        card(0, 0, 148, 61, lit=lit),
        sack(30, 32, view.bag_size),
        text(62, 19, "The bag", 15, font_weight="bold", font_family=SERIF),
        text(62, 37, f"{view.black_in_bag} black", 14, font_weight="bold"),
        caption(62, 54, f"{view.black_in_supply} in supply"),
    )


def drawn_row(view: View, drawn: Sequence[str]) -> str:
    pitch = min(28, 266 / max(len(drawn) - 1, 1))
    draw = view.adjustments + bool(view.trigger)  # so that each draw's cases come from the bag
    cases = (
        case(66 + i * pitch, 16, colour, data_piece=f"drawn {draw} {i}", data_from="bag")
        for i, colour in enumerate(drawn)
    )
    return caption(
        4, 21, "Drawn" if drawn else "When a table is full, cases are drawn and prices move."
    ) + tag("g", *cases)
