"""The Black Friday board: the grid, market, tables, level card, bag, silver track and players."""

from collections.abc import Iterable, Mapping, Sequence

from gems_and_gold import Event
from gems_and_gold.words import dollars, plural
from goldgame import COLOURS, View
from goldgame.rules import BARS_PER_GOLD

from ..base.svg import Drawing, at, centred, rect, tag, text, tooltip
from .pieces import ACCENT, SHARES, box, caption, case, name_tag

WIDTH, HEIGHT = 700, 470
GRID_WIDTH, GRID_HEIGHT = 322, 325
SIDE = 356  # where the market and the tables begin


def board(
    view: View,
    names: Sequence[str],
    event: Event | None = None,
    drawn: Sequence[str] = (),
) -> Drawing:
    """`event` is highlighted, and `drawn` are the cases of the latest adjustment."""
    data = event.data if event else {}
    actor = data.get("seat") if event else view.to_move
    lit_table = data.get("table") or view.trigger
    parts = [
        at(24, 2, _grid(view), _markers(view, data)),
        at(SIDE, 2, _market(view, data.get("colour"))),
        at(SIDE, 84, _tables(view, lit_table)),
        at(SIDE, 214, _level_card(view, lit="level" in data), _bag(view, lit="black" in data)),
        at(SIDE, 294, _drawn(drawn)),
        at(2, 334, _silver_track(view)),
        at(
            2, 370, *(_player(view, seat, names[seat], seat == actor) for seat in range(len(names)))
        ),
    ]
    return Drawing(WIDTH, HEIGHT, "".join(parts))


def cases_drawn(events: Iterable[Event]) -> list[str]:
    """The cases drawn in the latest adjustment among these events."""
    drawn: list[str] = []
    for event in events:
        if event.kind == "adjustment":
            drawn = []
        elif event.kind == "draw":
            drawn.append(event.data["colour"])
    return drawn


def _cell_size(view: View) -> tuple[float, float]:
    return GRID_WIDTH / len(view.rules.grid[0]), GRID_HEIGHT / len(view.rules.grid)


def _corner(view: View, cell: tuple[int, int]) -> tuple[float, float]:
    width, height = _cell_size(view)
    return cell[1] * width, GRID_HEIGHT - (cell[0] + 1) * height


def _grid(view: View) -> str:
    width, height = _cell_size(view)
    levels = {level.first_row: number for number, level in enumerate(view.rules.levels)}
    size = round(min(13, height * 0.9, width / 2.2))
    lines, labels = [], []
    for row, prices in enumerate(view.rules.grid):
        _, y = _corner(view, (row, 0))
        lines.append(f"M0 {y:.0f}H{GRID_WIDTH}")
        labels += [
            centred((c + 0.5) * width, y + height / 2, p, size) for c, p in enumerate(prices)
        ]
        if row in levels:
            weight = "bold" if levels[row] == view.level else None
            labels.append(centred(-12, y + height / 2, f"L{levels[row]}", 12, font_weight=weight))
    lines += [f"M{c * width:.0f} 0V{GRID_HEIGHT}" for c in range(1, len(view.rules.grid[0]))]
    rules = tag("path", d="".join(lines), stroke="currentColor", stroke_opacity=0.2)
    return box(0, 0, GRID_WIDTH, GRID_HEIGHT) + rules + tag("g", *labels, opacity=0.8)


def _markers(view: View, data: Mapping[str, object]) -> str:
    width, height = _cell_size(view)
    markers = []
    for colour, cell in view.markers.items():
        company = [other for other, place in view.markers.items() if place == cell]
        x, y = _corner(view, cell)
        # A marker never leaves its cell. Alone it fills it and repeats the price; several share it.
        share = (width - 2) / len(company)
        label = colour[0].upper() + (f" {view.prices[colour]}" if len(company) == 1 else "")
        ring = 3.5 if data.get("colour") == colour and "new" in data else 1
        paint = {"fill": SHARES[colour], "stroke": "currentColor", "stroke_width": ring}
        tile = rect(0, 1, share, height - 2, rx=min(6, share / 3), **paint)
        size = 14 if share > 14 else 11
        letter = centred(share / 2, height / 2, label, size, fill="#000", font_weight="bold")
        place = f"transform: translate({x + 1 + company.index(colour) * share:.0f}px, {y:.0f}px)"
        hint = tooltip(f"{colour}: {dollars(view.prices[colour])}")
        markers.append(tag("g", hint, tile, letter, style=place, class_="gg-slides"))
    start = data.get("start")
    left = ""
    if isinstance(start, tuple):
        dashed = {"fill": "none", "stroke": ACCENT, "stroke_width": 2, "stroke_dasharray": "4 2"}
        x, y = _corner(view, start)
        left = rect(x, y, width, height, **dashed)
    return tag("g", left) + "".join(markers)


def _market(view: View, lit: object) -> str:
    stalls = [
        at(
            69 * i,
            18,
            box(0, 0, 65, 58, lit=colour == lit),
            centred(32, 16, dollars(view.prices[colour]), 18, font_weight="bold"),
            case(18, 43, colour, opacity=None if view.market[colour] else 0.3),
            text(33, 49, f"×{view.market[colour]}", 15),
        )
        for i, colour in enumerate(COLOURS)
    ]
    return caption(0, 12, "Market: the price, and the cases for sale") + "".join(stalls)


def _cases(heap: Mapping[str, int]) -> list[str]:
    return [colour for colour, count in heap.items() for _ in range(count)]


def _row_of(cases: Sequence[str], x: float, y: float, room: float, pitch: float = 28) -> str:
    pitch = min(pitch, room / max(len(cases), 1))
    return "".join(case(round(x + i * pitch), y, colour) for i, colour in enumerate(cases))


def _tables(view: View, lit: object) -> str:
    sale_number = view.sale_adjustments + 1 if view.sale_adjustments < 3 else 2
    sale_cases = _cases(view.sale_table) + ["black"] * view.black_on_sale_table
    tables = (
        ("purchase", "Purchase table", _cases(view.purchase_table), view.purchase_used),
        ("silver", "Silver table", _cases(view.silver_table), view.silver_used),
        ("sale", f"Sale table {sale_number}", sale_cases, view.sale_used),
    )
    parts = []
    for i, (table, title, cases, used) in enumerate(tables):
        fields = "●" * used + "○" * (view.table_size - used)
        parts.append(
            at(
                0,
                43 * i,
                tooltip(f"{used} of {view.table_size} fields used. A full table moves the prices."),
                box(0, 0, 341, 39, lit=table == lit),
                caption(6, 16, title),
                text(6, 32, fields, 14),
                _row_of(cases, 116, 20, 226),
            )
        )
    return "".join(parts)


def _level_card(view: View, *, lit: bool) -> str:
    limits = view.limits
    shares, bars = plural(limits.share_limit, "share"), plural(limits.silver_limit, "bar")
    return "".join(
        [
            box(0, 0, 196, 74, lit=lit),
            text(8, 20, f"Level {view.level}", 15, font_weight="bold"),
            caption(188, 20, f"{plural(limits.draws, 'draw')}", text_anchor="end"),
            text(8, 43, f"{shares} or {bars} a turn"),
            text(8, 63, f"{plural(limits.subsidy_limit, 'subsidy', 'subsidies')} in all"),
        ]
    )


def _bag(view: View, *, lit: bool) -> str:
    sack = "M18 12h20l-5 10c22 14 22 44-5 44s-27-30-5-44z"
    return at(
        202,
        0,
        box(0, 0, 139, 74, lit=lit),
        tag("path", d=sack, fill="#c9a56b", stroke="#7a5c28"),
        centred(28, 47, view.bag_size, 16, fill="#000"),
        text(58, 20, "Bag", 15, font_weight="bold"),
        text(58, 43, f"{view.black_in_bag} black"),
        caption(58, 63, f"{view.black_in_supply} in supply"),
    )


def _drawn(drawn: Sequence[str]) -> str:
    return caption(0, 22, "Drawn") + _row_of(drawn, 58, 17, 294) if drawn else ""


def _silver_track(view: View) -> str:
    track = view.rules.silver_track
    pitch = 648 / len(track)
    size = round(min(13, pitch / 1.9))
    prices = [centred(48 + pitch * (i + 0.5), 15, price, size) for i, price in enumerate(track)]
    marker = tag(
        "g",
        rect(-17, 0, 34, 30, rx=5, fill="#cfd5dc", stroke="currentColor", stroke_width=2),
        centred(0, 15, view.silver_price, 16, fill="#000", font_weight="bold"),
        style=f"transform: translate({48 + pitch * (view.silver_field + 0.5):.0f}px, 0px)",
        class_="gg-slides",
    )
    hint = tooltip(f"The game ends when silver reaches {track[-1]}.")
    return caption(0, 20, "Silver") + tag("g", hint, box(48, 2, 648, 26), *prices, marker)


def _player(view: View, seat: int, name: str, acts: bool) -> str:
    width = min(230, 700 // view.players)
    gold, silver = divmod(view.bars[seat], BARS_PER_GOLD)
    debt = view.debt[seat]
    money = f"owes {dollars(debt)}" if debt else dollars(view.cash[seat])
    cards = ", ".join(view.cards[seat])
    if seat == view.seat:
        held = [(colour, count) for colour, count in view.shares.items() if count]
        pitch = min(46, (width - 14) / max(len(held), 1))
        shares = "".join(
            at(round(16 + pitch * i), 53, tag("g", case(0, 0, colour), transform="scale(.75)"))
            + text(round(26 + pitch * i), 58, count, 13)
            for i, (colour, count) in enumerate(held)
        )
        shares = tag("g", shares or text(8, 58, "no shares"), class_="gg-shares")
    else:
        shares = text(8, 58, plural(view.share_counts[seat], "secret share"))
    return at(
        width * seat,
        0,
        box(0, 0, width - 5, 98, lit=acts),
        name_tag(8, 19, name, width // 12, acts=acts),
        text(8, 38, money, 15, font_weight="bold"),
        caption(width - 11, 38, f"{view.subsidies[seat]} subs.", text_anchor="end"),
        shares,
        text(8, 76, f"{gold} gold, {silver} silver"),
        caption(8, 92, f"card: {cards}" if cards else ""),
    )
