"""The Black Friday board, as a financial front page: prices, market, tables, bag and players."""

from collections.abc import Iterable, Sequence
from typing import Any

from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import Drawing, at, rect, tag, text
from gems_and_gold.common.words import listed, plural
from gems_and_gold.engine.board_parts import GOLD, SERIF, Marks, fitted, remembered
from gems_and_gold.engine.events import Event

from ..rules import BLACK_FOR_A_CRASH
from ..view import View
from . import seat as seat_picture
from .market import COLUMN, bag_card, drawn_row, level_card, stalls, table_rows
from .pieces import ALARM, CARD, INK, PAPER
from .prices import price_grid, silver_track

WIDE, NARROW = 720, 360
_ACTIONS = ("subsidy", "buy", "sell", "silver", "pass")


def board(
    view: View,
    names: Sequence[str],
    event: Event | None = None,
    drawn: Sequence[str] = (),
    *,
    marks: Marks[View] | None = None,
    narrow: bool = False,
    is_old_draw: bool = False,
) -> Drawing:
    """`event` is highlighted, and `drawn` are the cases of the latest adjustment. They make the
    headline, unless `is_old_draw`.

    A `narrow` board is 360 wide, for a phone, and has the market and the players first.
    """
    marks = marks or Marks()
    data = event.data if event else {}
    actor = data.get("seat") if event else view.to_move
    width, columns = (NARROW, 2) if narrow else (WIDE, view.players)
    pitch, depth = (width - 8) // columns, seat_picture.HEIGHT + 13
    desks = [
        at(
            pitch * (seat % columns),
            depth * (seat // columns),
            seat_picture.desk(view, seat, name, pitch - 4, acts=seat == actor, marks=marks),
        )
        for seat, name in enumerate(names)
    ]
    market = stalls(view, data.get("colour"), marks)
    tables = table_rows(view, data.get("table") or view.trigger, marks)
    bag = (
        level_card(view.level, view.limits, lit="level" in data)
        + bag_card(view, lit="black" in data)
        + at(0, 64, drawn_row(view, drawn))
    )
    grid = price_grid(view, (COLUMN, 260 if narrow else 312), data, marks)
    silver = silver_track(view, width - 12, 1 + narrow, marks)
    if narrow:
        y = 198 + depth * -(-view.players // 2)
        parts = [
            at(6, y + 224, grid),
            at(6, 128, silver),
            at(6, y + 124, bag),
            at(6, 198, *desks),
            at(6, y - 6, tables),
            at(6, 38, market),
        ]
        height = y + 490
    else:
        parts = [
            at(6, 38, grid),
            at(6, 355, silver),
            at(366, 258, bag),
            at(6, 396, *desks),
            at(366, 128, tables),
            at(366, 38, market),
        ]
        height = 506
    page = rect(0, 0, width, height, rx=8, fill=PAPER, class_="gg-newsprint")
    tally = "" if narrow else f"Turn {view.turn + 1} · {plural(view.crashes, 'crash', 'crashes')}"
    masthead = _masthead(width, *_headline(view, names, drawn, marks.winners, is_old_draw), tally)
    return Drawing(
        width,
        height,
        tag("g", page, masthead, *parts, color=INK, fill="currentColor", class_="gg-newspaper"),
    )


def cases_drawn(events: Iterable[Event]) -> list[str]:
    """The cases drawn in the latest adjustment among these events."""
    drawn: list[str] = []
    for event in events:
        if event.kind == "adjustment":
            drawn = []
        elif event.kind == "draw":
            drawn.append(event.data["colour"])
    return drawn


def seats_since_draw(events: Iterable[Event]) -> set[int]:
    """The seats that have acted since the latest adjustment among these events."""
    seats = set()
    for event in events:
        if event.kind in _ACTIONS:
            seats.add(event.data["seat"])
        elif event.kind == "adjustment":
            seats.clear()
    return seats


def last_moves(events: Iterable[Event]) -> dict[int, str]:
    """What each seat did in its latest turn, for `Marks.said`."""
    turns: dict[int, list[Event]] = {}
    mover = None
    for event in events:
        if event.kind == "cash in":
            return {}
        if event.kind in _ACTIONS:
            seat = event.data["seat"]
            turns[seat], mover = [*(turns[seat] if seat == mover else ()), event], seat
    return {seat: _deed(turn) for seat, turn in turns.items()}


def _deed(turn: Sequence[Event]) -> str:
    last = turn[-1]
    if last.kind == "silver":
        return f"Bought {plural(last.data['bars'], 'bar')}"
    if last.kind in ("subsidy", "pass"):
        return "Passed" if last.kind == "pass" else f"Took {dollars(last.data['money'][2])}"
    traded = [event.data["colour"] for event in turn if event.kind == last.kind]
    what = traded[0] if len(set(traded)) == 1 else "shares"
    return f"{'Bought' if last.kind == 'buy' else 'Sold'} {len(traded)} {what}"


def _headline(
    view: View,
    names: Sequence[str],
    drawn: Sequence[str],
    winners: Sequence[int],
    is_old_draw: bool,
) -> tuple[str, str]:
    """The news, and the colour of the masthead."""
    if winners:
        who = listed(names[seat] for seat in winners)
        return f"{who} {'wins' if len(winners) == 1 else 'share the win'}", "#6b4e0c"
    if view.phase == "over":
        return "The market has closed", INK
    black = drawn.count("black")
    if black >= BLACK_FOR_A_CRASH:
        return (
            ("Last draw: a crash", INK) if is_old_draw else (f"CRASH! {black} black cases", ALARM)
        )
    if view.trigger:
        return "Prices are moving", INK
    if black and not is_old_draw:
        return "One black case: a warning", INK
    return "Last draw: no crash" if drawn else "The market is open", INK


@remembered
def _masthead(width: float, news: str, colour: str, tally: str) -> str:
    is_wide = width > NARROW
    look: dict[str, Any] = {"font_family": SERIF, "font_weight": "bold"}
    boom_and_bust = tag(
        "path",
        d="M11 23l6-6l4 3l7-12l5 17",
        fill="none",
        stroke=GOLD,
        stroke_width=2.5,
        stroke_linejoin="round",
    )
    place = (width / 2 + 40, 22, news, 17, 300) if is_wide else (width - 10, 21, news, 14, 170)
    return tag(
        "g",
        tag("path", d=f"M0 32V8q0-8 8-8H{width - 8:g}q8 0 8 8V32z", fill=colour),
        boom_and_bust,
        text(41, 22, "BLACK FRIDAY", 19 if is_wide else 15, letter_spacing=1, **look),
        fitted(*place, font_style="italic", text_anchor="middle" if is_wide else "end", **look),
        text(width - 10, 21, tally, 13, text_anchor="end") if is_wide else "",
        fill=CARD,
    )
