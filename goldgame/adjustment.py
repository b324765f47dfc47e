"""The price adjustment, in its nine stages."""

from collections.abc import Callable

from gems_and_gold.counts import added, merged
from gems_and_gold.words import listed, plural

from .board import WORDS, cell_after, move_marker, net_count, raise_silver, steps_for
from .ending import final_count
from .money import pay_interest
from .position import FRESH_SALE_TABLE, INDEX, NO_CASES, Position
from .rules import COLOURS

STAGES = (
    "Interest",
    "Draw",
    "Move the markers",
    "Black cases",
    "Clear up",
    "Next sale table",
    "Scarcity",
    "Silver",
    "Level",
)


def begin_adjustment(p: Position, table: str, *, after_idle_passes: bool = False) -> None:
    p.phase, p.to_move, p.trigger, p.idle_turns = "draw", None, table, 0
    p.to_draw = min(p.limits().draws, sum(p.bag) + p.black_in_bag)
    if p.story:
        rule, why = "full table", f"The {table} table is full"
        if after_idle_passes:
            rule, why = "idle passes", "Everyone keeps passing at a full silver table"
        text = f"{why}, so price adjustment {p.adjustments + 1} begins."
        p.tell("adjustment", rule, text, table=table, number=p.adjustments + 1)
    run_stage(p, 1, pay_interest, "interest", "Nobody owes any interest.")
    if not p.to_draw:
        if p.story:
            p.tell("nothing", "draw", "The bag is empty, so no case is drawn.", stage=2)
        adjust_prices(p)


def draw(p: Position, name: str) -> None:
    if name == "black":
        p.black_in_bag, p.black_drawn = p.black_in_bag - 1, p.black_drawn + 1
    else:
        p.bag, p.drawn = added(p.bag, INDEX[name], -1), added(p.drawn, INDEX[name])
    p.to_draw -= 1
    if p.story:
        so_far = sum(p.drawn) + p.black_drawn
        text = f"Case {so_far} of {so_far + p.to_draw} from the bag is {name}."
        p.tell("draw", "draw", text, colour=name, stage=2)
    if not p.to_draw:
        adjust_prices(p)


def adjust_prices(p: Position) -> None:
    """Stages 3 to 9, once the cases are drawn."""
    before = p.copy() if p.story else None
    run_stage(p, 3, move_markers)
    run_stage(p, 4, settle_black_cases, "black cases", "No black case was drawn.")
    run_stage(p, 5, clear_up)
    run_stage(
        p, 6, next_sale_table, "next sale table", "The sale table did not trigger, and stays."
    )
    run_stage(
        p, 7, raise_scarce_colours, "scarcity", "The market has every colour: none is scarce."
    )
    run_stage(p, 8, raise_silver_for_bars)
    run_stage(
        p, 9, advance_level, "level", "No marker has reached a new level, so the level stays."
    )
    if before:
        tell_summary(p, before)
    p.adjustments, p.trigger, p.black_drawn = p.adjustments + 1, None, 0
    if p.silver_field == len(p.rules.silver_track) - 1:
        final_count(p)
    else:
        next_turn(p)


def run_stage(
    p: Position, stage: int, work: Callable[[Position], None], rule: str = "", otherwise: str = ""
) -> None:
    """Do the stage's work. In a story, number its events, or say that nothing happened."""
    if not p.story:
        work(p)
        return
    p.story.context, told = {"stage": stage}, len(p.story.told)
    work(p)
    if len(p.story.told) == told:
        p.tell("nothing", rule, otherwise)
    p.story.context = {}


def tell_summary(p: Position, before: Position) -> None:
    is_crash = p.crashes > before.crashes
    moves = [f"{name} {before.price(c)} to {p.price(c)}" for name, c in INDEX.items()]
    moves.append(f"silver {before.silver_price()} to {p.silver_price()}")
    verdict = "was a crash" if is_crash else "had no crash"
    text = f"Adjustment {p.adjustments + 1} {verdict}: {', '.join(moves)}."
    p.tell("summary", "black cases", text, crash=is_crash)


def next_turn(p: Position) -> None:
    p.turn += 1
    p.phase, p.to_move = "turn", p.turn % p.players


def move_markers(p: Position) -> None:
    for colour, drawn in enumerate(p.drawn):
        net = net_count(drawn, p.black_drawn)
        steps = steps_for(p.rules, net)
        rule = "movement" if net in (0, 1, 4) else "assumed movement"
        if p.story:
            tell_net_count(p, colour, net, steps, rule)
        for direction in steps:
            move_marker(p, colour, direction, rule)


def tell_net_count(p: Position, colour: int, net: int, steps: str, rule: str) -> None:
    name, drawn = COLOURS[colour], p.drawn[colour]
    row, column = cell_after(p.rules, p.markers[colour], steps)
    old, new = p.price(colour), p.rules.grid[row][column]
    count = f"{drawn} {name}" if net == drawn else f"{drawn} {name} - {drawn - net} black = {net}"
    text = f"{count}: {', '.join(WORDS[way] for way in steps) or 'no step'}: {old} to {new}"
    p.tell("net count", rule, text + ".", colour=name, net=net, steps=steps, old=old, new=new)


def settle_black_cases(p: Position) -> None:
    black = p.black_drawn
    if black == 1:
        p.black_in_bag += 1
        if p.story:
            text = "A single black case is only a warning, and goes back in the bag."
            p.tell("warning", "black cases", text)
    elif black:
        p.black_in_supply, p.crashes = p.black_in_supply + black, p.crashes + 1
        if p.story:
            text = f"A crash! The {black} black cases go to the supply, not back in the bag."
            p.tell("crash", "black cases", text, black=black)
    if black:
        raise_silver(p, black, "silver track", "Each black case drawn lifts silver.")


def clear_up(p: Position) -> None:
    p.market, p.drawn = merged(p.market, p.drawn), NO_CASES
    if p.story:
        p.tell("clear", "clear up", "The coloured cases that were drawn go to the market.")
    if p.trigger == "purchase":
        cases, p.purchase_table, p.purchase_used = p.purchase_table, NO_CASES, 0
    elif p.trigger == "silver":
        cases, p.silver_table, p.silver_used = p.silver_table, NO_CASES, 0
    else:
        cases, p.sale_table, p.sale_used = p.sale_table, NO_CASES, 0
    p.bag = merged(p.bag, cases)
    if p.story:
        what = listed(f"{n} {name}" for name, n in zip(COLOURS, cases, strict=True) if n)
        p.tell("clear", "clear up", f"From the {p.trigger} table, the bag gets {what}.")
    if p.trigger == "sale" and p.black_on_sale_table:
        black, p.black_on_sale_table = p.black_on_sale_table, 0
        if p.rules.sale_blacks_to_bag:
            p.black_in_bag += black
        else:
            p.black_in_supply += black
        if p.story:
            where = "bag" if p.rules.sale_blacks_to_bag else "supply"
            text = f"The {where} gets the sale table's {plural(black, 'black case')}."
            p.tell("clear", "sale table blacks", text, black=black)


def next_sale_table(p: Position) -> None:
    if p.trigger != "sale":
        return
    p.sale_adjustments += 1
    if p.sale_adjustments <= 2:  # tables 2 and 3 lie ready, with as many black cases
        p.sale_table, p.black_on_sale_table = FRESH_SALE_TABLE, p.sale_adjustments + 1
        how = f"Sale table {p.sale_adjustments + 1} comes into play"
    else:
        p.sale_table = tuple(min(2, count) for count in p.market)
        p.market = tuple(max(count - 2, 0) for count in p.market)
        p.black_on_sale_table = min(2, p.black_in_supply)
        p.black_in_supply -= p.black_on_sale_table
        p.sale_used = min(sum(FRESH_SALE_TABLE) - sum(p.sale_table), p.table_size() - 1)
        how = "Sale table 2 is refilled from the market and the supply"
    if p.story:
        cases = f"{sum(p.sale_table)} coloured and {plural(p.black_on_sale_table, 'black case')}"
        p.tell("sale table", "next sale table", f"{how}, with {cases}.")


def raise_scarce_colours(p: Position) -> None:
    for colour, count in enumerate(p.market):
        if not count:
            move_marker(p, colour, "R", "scarcity", "The market has no {colour} case.")


def raise_silver_for_bars(p: Position) -> None:
    bars, p.bars_bought = p.bars_bought, 0
    if bars < 3 and not p.black_drawn and p.adjustments + 1 >= p.rules.stall_after:
        raise_silver(p, 1, "stall", "The game has run long, and nothing else has lifted silver.")
    else:
        why = (
            f"Every 3 bars bought since the last adjustment lift silver, and that count is {bars}."
        )
        raise_silver(p, bars // 3, "silver track", why)


def advance_level(p: Position) -> None:
    levels, highest_row = p.rules.levels, max(p.markers)[0]
    while p.level + 1 < len(levels) and levels[p.level + 1].first_row <= highest_row:
        black = min(1, p.black_in_supply)
        p.level += 1
        p.black_in_supply, p.black_in_bag = p.black_in_supply - black, p.black_in_bag + black
        if p.story:
            poison = "One black case goes in the bag" if black else "No black case is left to add"
            text = f"A marker has reached the row of level {p.level}, which now applies. {poison}."
            p.tell("level", "level", text, level=p.level)
