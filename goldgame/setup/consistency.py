"""Whether the parts of a position fit together, so that play can go on from it."""

from operator import le

from gems_and_gold.engine.facts import need

from ..deal import DRAWN_INTO_MARKET
from ..legal import legal_moves
from ..position import FRESH_SALE_TABLE, STARTING_SHARES, Position

ACTIONS: dict[str, tuple[str | None, ...]] = {  # by phase, the actions that can be under way
    **dict.fromkeys(("deal", "opening", "turn", "draw", "over"), (None,)),
    "buying": ("buy",),
    "selling": ("sell",),
    "taking": ("sell",),
    "placing": ("pass", "silver"),
}


def due_to_move(table: Position) -> int | None:
    if table.phase in ("deal", "draw", "over"):
        return None
    return table.purchase_used if table.phase == "opening" else table.turn % table.players


def due_to_draw(table: Position) -> int:
    """The cases that are still to be drawn in this adjustment."""
    drawn = sum(table.drawn) + table.black_drawn
    return min(table.limits().draws - drawn, table.bag_size()) if table.phase == "draw" else 0


def check(table: Position) -> None:
    _check_players(table)
    _check_tables(table)
    _check_turn(table)
    _check_draw(table)
    is_at_end = table.silver_field == len(table.rules.silver_track) - 1
    need(is_at_end == (table.phase == "over"), "a game is over just when silver ends its track")
    most = max(table.crashes, table.sale_adjustments)
    need(most <= table.adjustments, f"{table.adjustments} adjustments are too few for the rest")
    need(table.to_move is None or legal_moves(table), f"seat {table.to_move} has no legal move")


def _check_players(table: Position) -> None:
    limit = max(level.subsidy_limit for level in table.rules.levels[: table.level + 1])
    for seat, subsidies in enumerate(table.subsidies):
        held = f"seat {seat} has {subsidies} subsidies"
        need(subsidies <= limit, f"{held}, but level {table.level} allows {limit}")
        has_both = table.cash[seat] and table.debt[seat]
        need(not has_both, f"seat {seat} has both cash and debt, but cash pays a debt at once")


def _check_tables(table: Position) -> None:
    size, gone = table.table_size(), sum(FRESH_SALE_TABLE) - sum(table.sale_table)
    need(max(table.sale_table) <= 2, "the sale table holds at most 2 cases of a colour")
    for name, used, fewest, most in (
        ("purchase", table.purchase_used, sum(table.purchase_table), size),
        ("silver", table.silver_used, sum(table.silver_table), size),
        ("sale", table.sale_used, min(gone, size - 1), gone),
    ):
        has = f"the {name} table has {used} of {size} fields used"
        need(fewest <= used <= min(most, size), f"{has}, which does not fit its cases")
        if name == table.trigger:
            need(used == size, f"{has}, so it cannot have triggered")
        elif name != "silver" or table.phase == "placing":
            need(used < size, f"{has}, so it is full")


def _check_turn(table: Position) -> None:
    phase, seat, traded = table.phase, table.to_move, sum(table.traded)
    is_opening = table.players == 2 and table.purchase_used < 2 and not table.turn
    need(phase != "opening" or is_opening, "only two players have an opening, before turn 1")
    need(seat == due_to_move(table), f"seat {seat} is not to move, in {phase} of turn {table.turn}")
    need(table.action in ACTIONS[phase], f"the {phase} phase has no action {table.action!r}")
    is_turn = seat is not None and phase != "opening"
    need(is_turn or not (table.special or table.subsidised), "cards and subsidies need a turn")
    is_other = table.special and table.action not in (None, table.special)
    need(not is_other, f"the card played is for {table.special}, not for {table.action}")
    is_trading = table.action in ("buy", "sell")
    need(bool(traded) == is_trading, f"{traded} shares traded do not fit the {phase} phase")
    need(traded <= table.share_limit(), f"{traded} shares traded are over the limit")
    is_held = phase != "buying" or all(map(le, table.traded, table.shares[table.mover]))
    need(is_held, f"seat {seat} does not hold the shares that it has just bought")
    need(bool(table.to_place) == (phase == "placing"), f"to_place does not fit the {phase} phase")
    need(table.idle_turns < table.rules.idle_rounds * table.players, "idle_turns is too high")


def _check_draw(table: Position) -> None:
    is_drawing = table.phase == "draw"
    need(bool(table.trigger) == is_drawing, "a trigger and the draw phase go together")
    need(is_drawing or not (any(table.drawn) or table.black_drawn), "cases lie drawn out of turn")
    if table.phase != "deal":
        due = due_to_draw(table)
        need(due > 0 or not is_drawing, "no case is left to draw")
        need(table.to_draw == due, f"to_draw is {table.to_draw}, but {due} cases are to be drawn")
        return
    dealt = STARTING_SHARES * table.players + DRAWN_INTO_MARKET - table.to_draw
    due_shares = [dealt - STARTING_SHARES * seat for seat in range(table.players)]
    fits = [max(0, min(n, STARTING_SHARES)) for n in due_shares] == list(map(sum, table.shares))
    need(fits and 0 < table.to_draw <= sum(table.bag), "to_draw does not fit the deal so far")
    is_fresh = not (table.black_in_bag or table.turn or table.purchase_used)
    need(is_fresh, "the deal comes before any turn, and its bag has no black case")
