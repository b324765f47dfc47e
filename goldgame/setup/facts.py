"""Any position from plain facts, and the facts of any position."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from gems_and_gold.common.checks import (
    check_keys,
    flag,
    impossible,
    one_of,
    record,
    sequence,
    whole,
)
from gems_and_gold.common.counts import Counts, merged, named
from gems_and_gold.engine.facts import Facts, check_complete, heap, need, rest

from ..deal import DRAWN_INTO_MARKET
from ..position import FRESH_SALE_TABLE, Cell, Position
from ..rules import COLOURS
from ..view import View
from .consistency import ACTIONS, check, due_to_draw, due_to_move

FACTS = (
    *("cash", "debt", "subsidies", "bars", "cards", "shares", "prices", "markers", "level"),
    *("silver_price", "bars_bought", "market", "bag", "black_in_bag", "black_in_supply"),
    *("purchase_table", "purchase_used", "silver_table", "silver_used", "sale_table", "sale_used"),
    *("black_on_sale_table", "sale_adjustments", "adjustments", "crashes", "idle_turns", "turn"),
    *("phase", "to_move", "subsidised", "special", "action", "traded", "to_place", "trigger"),
    *("to_draw", "drawn", "black_drawn"),
)
_BLACK_CASES = 15
_amount = partial(whole, least=0, most=10**12)


def facts_of(table: Position, view: View) -> dict[str, Any]:
    secrets = {
        "shares": tuple(named(COLOURS, hand) for hand in table.shares),
        "bag": named(COLOURS, table.bag),
    }
    return {name: secrets.get(name) or getattr(view, name) for name in ("players", *FACTS)}


def arrange(table: Position, given: dict[str, Any]) -> None:
    """Change a first position into the one that these facts describe."""
    facts = Facts(given, FACTS, table.players)
    _board(table, facts)
    _players(table, facts)
    _tables(table, facts)
    _cases(table, facts)
    _turn(table, facts)
    check(table)


def _board(table: Position, facts: Facts) -> None:
    prices, cells = (_by_colour(n, facts.given.get(n, {})) for n in ("prices", "markers"))
    table.markers = tuple(_cell(table, c, prices.get(c), cells.get(c)) for c in COLOURS)
    levels, track = table.rules.levels, table.rules.silver_track
    reached = sum(level.first_row <= max(table.markers)[0] for level in levels) - 1
    table.level = facts.count("level", reached, most=len(levels) - 1)
    silver = facts.count("silver_price", track[0])
    need(silver in track, f"silver cannot cost {silver}, as its track is {list(track)}")
    table.silver_field, table.bars_bought = track.index(silver), facts.count("bars_bought")


def _by_colour(name: str, given: object) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise impossible(name, given, "a dict by colour")
    check_keys(name, given, COLOURS)
    return given


def _cell(table: Position, colour: str, price: object, cell: object) -> Cell:
    """A price stands in several cells. Failing a marker, it keeps near the start's column."""
    grid, start = table.rules.grid, table.rules.start_cell
    if cell is not None:
        row, column = record(f"The marker of {colour}", cell, ("row", "column"))
        r = whole(f"The row of {colour}", row, least=0, most=len(grid) - 1)
        c = whole(f"The column of {colour}", column, least=0, most=len(grid[0]) - 1)
        need(price in (None, grid[r][c]), f"{colour}'s marker is on {grid[r][c]}, not on {price}")
        return r, c
    if price is None:
        return start
    price = whole(f"The price of {colour}", price, least=1)
    cells = [(r, c) for r, row in enumerate(grid) for c, own in enumerate(row) if own == price]
    offered = sorted({own for row in grid for own in row})
    need(cells, f"{colour} cannot cost {price}, as the grid has only {offered}")
    return min(cells, key=lambda cell: abs(cell[1] - start[1]))


def _players(table: Position, facts: Facts) -> None:
    for name in ("cash", "debt", "subsidies", "bars"):
        setattr(table, name, facts.by_seat(name, getattr(table, name), _amount))
    one_of_each = ((1,) * len(COLOURS),) * table.players
    table.shares = facts.by_seat("shares", one_of_each, partial(heap, kinds=COLOURS))
    held = facts.by_seat("cards", table.cards, partial(sequence, fewest=0, most=2))
    for seat, (cards, dealt) in enumerate(zip(held, table.cards, strict=True)):
        is_part = len(cards) == sum(card in cards for card in dealt)
        need(is_part, f"seat {seat} has the cards {list(cards)}, but is dealt {list(dealt)}")
    table.cards = held


def _tables(table: Position, facts: Facts) -> None:
    table.purchase_table = facts.heap("purchase_table", COLOURS)
    table.silver_table = facts.heap("silver_table", COLOURS)
    table.sale_table = facts.heap("sale_table", COLOURS, FRESH_SALE_TABLE)
    table.purchase_used = facts.count("purchase_used", sum(table.purchase_table))
    table.silver_used = facts.count("silver_used", sum(table.silver_table))
    table.sale_used = facts.count(
        "sale_used", max(sum(FRESH_SALE_TABLE) - sum(table.sale_table), 0)
    )
    table.sale_adjustments, table.crashes = facts.count("sale_adjustments"), facts.count("crashes")
    table.adjustments = facts.count("adjustments", max(table.sale_adjustments, table.crashes))
    number = table.sale_table_number()
    least = 0 if table.sale_adjustments > 2 else number  # only a refill can be short
    table.black_on_sale_table = facts.count("black_on_sale_table", number, least=least, most=number)


def _cases(table: Position, facts: Facts) -> None:
    totals = merged(table.market, table.bag, *[FRESH_SALE_TABLE] * 3)
    ready = [number for number in (2, 3) if number > table.sale_adjustments + 1]
    table.drawn, table.black_drawn = facts.heap("drawn", COLOURS), facts.count("black_drawn")
    heaps: dict[str, Counts] = {
        "shares": merged(*table.shares),
        **{n: getattr(table, n) for n in ("purchase_table", "silver_table", "sale_table", "drawn")},
        **{f"sale table {number}, lying ready": FRESH_SALE_TABLE for number in ready},
        **{name: facts.heap(name, COLOURS) for name in ("market", "bag") if name in facts},
    }
    if "market" not in facts and "bag" not in facts:
        usual = (count + DRAWN_INTO_MARKET // len(COLOURS) for count in table.market)
        heaps["market"] = tuple(map(min, usual, rest(COLOURS, totals, heaps)))
    for name in ("market", "bag"):
        heaps.setdefault(name, rest(COLOURS, totals, heaps))
    check_complete(COLOURS, totals, heaps)
    table.market, table.bag = heaps["market"], heaps["bag"]

    black: dict[str, Counts] = {
        "black_on_sale_table": (table.black_on_sale_table,),
        "black_drawn": (table.black_drawn,),
        **{f"sale table {number}, lying ready": (number,) for number in ready},
        **{n: (facts.count(n),) for n in ("black_in_bag", "black_in_supply") if n in facts},
    }
    for name in ("black_in_bag", "black_in_supply"):
        (left,) = rest(["black"], (_BLACK_CASES,), black)
        is_free = name == "black_in_bag" and "black_in_supply" not in facts
        black.setdefault(name, (min(left, table.level) if is_free else left,))
    check_complete(["black"], (_BLACK_CASES,), black)
    (table.black_in_bag,), (table.black_in_supply,) = (
        black["black_in_bag"],
        black["black_in_supply"],
    )


def _turn(table: Position, facts: Facts) -> None:
    def choice(name: str, default: Any, *choices: str) -> Any:
        return facts.read(name, default, partial(one_of, choices=choices))

    table.phase = choice("phase", "turn", *ACTIONS)
    table.action = choice("action", ACTIONS[table.phase][0], "buy", "sell", "silver", "pass")
    table.special = choice("special", None, "buy", "sell", "silver", "pass")
    table.trigger = choice("trigger", None, "purchase", "silver", "sale")
    table.turn = facts.count("turn", facts.seat("to_move", 0) or 0)
    table.to_move = facts.seat("to_move", due_to_move(table))
    table.subsidised = facts.read("subsidised", False, flag)
    table.traded, table.idle_turns = facts.heap("traded", COLOURS), facts.count("idle_turns")
    table.to_place = facts.count("to_place", int(table.phase == "placing"), most=2)
    table.to_draw = facts.count("to_draw", max(due_to_draw(table), 0))
