"""The price adjustment, in its nine stages."""

from gems_and_gold.common.counts import added, merged
from gems_and_gold.engine.draft import BANK

from .ending import final_count
from .markers import cell_after, move_marker, raise_silver
from .position import FRESH_SALE_TABLE, INDEX, NO_CASES, Position
from .rules import BARS_PER_RISE, BLACK_FOR_A_CRASH, COLOURS
from .stages import stage


def begin_adjustment(table: Position, trigger: str, rule: str = "full table") -> None:
    """Interest is paid, and then as many cases are drawn as the level says, or as the bag has."""
    table.phase, table.to_move, table.trigger, table.idle_turns = "draw", None, trigger, 0
    table.to_draw = min(table.limits().draws, table.bag_size())
    table.report("adjustment", rule, table=trigger, number=table.adjustments + 1)
    pay_interest(table)
    if not table.to_draw:
        table.report("nothing", "draw", stage=2)
        adjust_prices(table)


def adjust_prices(table: Position) -> None:
    """Stages 3 to 9, once the cases are drawn."""
    before = table.copy()
    move_markers(table)
    settle_black_cases(table)
    clear_up(table)
    next_sale_table(table)
    raise_scarce_colours(table)
    raise_silver_for_bars(table)
    advance_level(table)
    table.report("summary", "black cases", before, crash=table.crashes > before.crashes)
    end_adjustment(table)


@stage(1, "interest")
def pay_interest(table: Position) -> None:
    """Everyone pays interest on their subsidies. What they cannot pay becomes debt."""
    for seat, subsidies in enumerate(table.subsidies):
        if due := table.rules.interest_on(subsidies):
            paid = min(due, table.cash[seat])
            table.debt = added(table.debt, seat, due - paid)
            money = table.pay(seat, BANK, paid)
            table.report("interest", "interest", seat=seat, due=due, money=money)


def draw(table: Position, name: str) -> None:
    """Stage 2: the cases come from the bag one at a time."""
    if name == "black":
        table.black_in_bag, table.black_drawn = table.black_in_bag - 1, table.black_drawn + 1
    else:
        table.bag, table.drawn = added(table.bag, INDEX[name], -1), added(table.drawn, INDEX[name])
    table.to_draw -= 1
    table.report("draw", "draw", colour=name, stage=2)
    if not table.to_draw:
        adjust_prices(table)


@stage(3, "movement")
def move_markers(table: Position) -> None:
    """Each marker moves by its colour's count. In a crash, the black cases count against it."""
    against = table.black_drawn if table.black_drawn >= BLACK_FOR_A_CRASH else 0
    for colour, name in enumerate(COLOURS):
        net = table.drawn[colour] - against
        steps = table.rules.steps_for(net)
        rule = "movement" if net in (0, 1, 4) else "assumed movement"
        if table.story:  # look ahead only for somebody who listens
            row, column = cell_after(table.rules, table.markers[colour], steps)
            old, new = table.price(colour), table.rules.grid[row][column]
            table.report("net count", rule, colour=name, net=net, steps=steps, old=old, new=new)
        for direction in steps:
            move_marker(table, colour, direction, rule)


@stage(4, "black cases")
def settle_black_cases(table: Position) -> None:
    """One black case goes back in the bag, and more go to the supply. Each lifts silver."""
    black = table.black_drawn
    if black >= BLACK_FOR_A_CRASH:
        table.black_in_supply, table.crashes = table.black_in_supply + black, table.crashes + 1
        table.report("crash", "black cases", black=black)
    elif black:
        table.black_in_bag += black
        table.report("warning", "black cases")
    if black:
        raise_silver(table, black, "silver track", "black cases")


@stage(5, "clear up")
def clear_up(table: Position) -> None:
    """The cases drawn go to the market, and those on the table that triggered go in the bag."""
    table.market, table.drawn = merged(table.market, table.drawn), NO_CASES
    table.report("clear", "clear up")
    if table.trigger == "purchase":
        cases, table.purchase_table, table.purchase_used = table.purchase_table, NO_CASES, 0
    elif table.trigger == "silver":
        cases, table.silver_table, table.silver_used = table.silver_table, NO_CASES, 0
    else:
        cases, table.sale_table, table.sale_used = table.sale_table, NO_CASES, 0
    table.bag = merged(table.bag, cases)
    table.report("clear", "clear up", cases)
    if table.trigger == "sale" and (black := table.black_on_sale_table):
        table.black_on_sale_table = 0
        if table.rules.sale_blacks_to_bag:
            table.black_in_bag += black
        else:
            table.black_in_supply += black
        table.report("clear", "sale table blacks", black=black)


@stage(6, "next sale table")
def next_sale_table(table: Position) -> None:
    """Sale tables 2 and 3 lie ready. After them, table 2 is refilled from the market and the
    supply: each case that it is short uses a field, but one field stays free.
    """
    if table.trigger != "sale":
        return
    table.sale_adjustments += 1
    number, is_refill = table.sale_table_number(), table.sale_adjustments > 2
    if is_refill:
        table.sale_table = tuple(map(min, FRESH_SALE_TABLE, table.market))
        table.market = tuple(n - k for n, k in zip(table.market, table.sale_table, strict=True))
        table.black_on_sale_table = min(number, table.black_in_supply)
        table.black_in_supply -= table.black_on_sale_table
        table.sale_used = min(sum(FRESH_SALE_TABLE) - sum(table.sale_table), table.table_size() - 1)
    else:
        table.sale_table, table.black_on_sale_table = FRESH_SALE_TABLE, number
    table.report("sale table", "next sale table", is_refill)


@stage(7, "scarcity")
def raise_scarce_colours(table: Position) -> None:
    """A colour that is missing from the market steps right."""
    for colour, count in enumerate(table.market):
        if not count:
            move_marker(table, colour, "R", "scarcity")


@stage(8, "silver track")
def raise_silver_for_bars(table: Position) -> None:
    """Silver rises a field for every three bars bought. Late in a long game, it always rises."""
    bars, table.bars_bought = table.bars_bought, 0
    is_late = table.adjustments + 1 >= table.rules.stall_after
    if is_late and bars < BARS_PER_RISE and not table.black_drawn:
        raise_silver(table, 1, "stall")
    else:
        raise_silver(table, bars // BARS_PER_RISE, "silver track", "bars", bars)


@stage(9, "level")
def advance_level(table: Position) -> None:
    """Each level whose row a marker has reached comes into force, and adds a black case."""
    levels, highest_row = table.rules.levels, max(table.markers)[0]
    while table.level + 1 < len(levels) and levels[table.level + 1].first_row <= highest_row:
        black = min(1, table.black_in_supply)
        table.level += 1
        table.black_in_supply -= black
        table.black_in_bag += black
        table.report("level", "level", black, level=table.level)


def end_adjustment(table: Position) -> None:
    """The game ends when silver has reached the end of its track."""
    table.adjustments, table.trigger, table.black_drawn = table.adjustments + 1, None, 0
    if table.silver_field == len(table.rules.silver_track) - 1:
        final_count(table)
    else:
        next_turn(table)


def next_turn(table: Position) -> None:
    """Play passes to the left."""
    table.turn += 1
    table.phase, table.to_move = "turn", table.turn % table.players
