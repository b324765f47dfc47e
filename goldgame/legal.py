"""Which moves are legal."""

from functools import cache, lru_cache
from itertools import compress
from operator import mul

from gems_and_gold.common.counts import Counts
from gems_and_gold.engine.notation import moves_for

from .position import CARDS, Position
from .rules import COLOURS

_BUYS = moves_for("buy", COLOURS)


def legal_moves(table: Position) -> tuple[str, ...]:
    """A trade goes on up to the limit, and ends with the move that its phase asks for."""
    if (seat := table.to_move) is None:
        return ()
    match table.phase:
        case "turn":
            return _turn(table, seat)
        case "buying":
            more = _buys(table, seat) if table.may_trade_more() else ()
            just_bought = tuple(map(mul, table.traded, table.market))  # and still in the market
            return more + (_each("place", just_bought) or _placings(table))
        case "selling":
            more = _each("sell", table.shares[seat]) if table.may_trade_more() else ()
            return more + _each("drop", table.traded)
        case "taking":
            return _each("take", table.sale_table)
        case _:
            return _placings(table)


@lru_cache(maxsize=4096)
def _each(verb: str, counts: Counts) -> tuple[str, ...]:
    """The move for each colour whose count is not 0."""
    return tuple(compress(moves_for(verb, COLOURS), counts))


def _placings(table: Position) -> tuple[str, ...]:
    return _each("place", table.market) or ("place none",)


def _buys(table: Position, seat: int) -> tuple[str, ...]:
    cash, grid, buys = table.cash[seat], table.rules.grid, []
    for colour, (row, column) in enumerate(table.markers):
        if grid[row][column] <= cash and table.market[colour]:
            buys.append(_BUYS[colour])
    return tuple(buys)


@cache
def _up_to(verb: str, most: int) -> tuple[str, ...]:
    return tuple(f"{verb} {count}" for count in range(1, most + 1))


def _turn(table: Position, seat: int) -> tuple[str, ...]:
    """Subsidies and a card come before the action. A debtor with a share may not pass."""
    most_bars = min(table.silver_limit(), table.cash[seat] // table.silver_price())
    actions = {
        "buy": _buys(table, seat),
        "sell": _each("sell", table.shares[seat]),
        "silver": _up_to("silver", most_bars),
        "pass": () if table.debt[seat] and any(table.shares[seat]) else ("pass",),
    }
    if table.special:
        return actions[table.special]
    room = 0 if table.subsidised else table.limits().subsidy_limit - table.subsidies[seat]
    moves = _up_to("subsidy", room)
    for card in table.cards[seat]:
        for action in CARDS[card]:
            if actions[action]:
                moves += (f"special {action}",)
    return moves + actions["buy"] + actions["sell"] + actions["silver"] + actions["pass"]
