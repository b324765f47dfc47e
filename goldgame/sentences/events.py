"""What happened, in a sentence for each kind of event that the rule code reports."""

from dataclasses import replace
from typing import Any

from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import listed, plural
from gems_and_gold.engine.events import Event

from ..position import INDEX, Position
from ..rules import BARS_PER_RISE, COLOURS
from .moves import score

_WAYS = {"U": "up", "D": "down", "L": "left", "R": "right"}
_WHY_A_MARKER_MOVES = {
    "sell shares": "Selling pushes a price down. ",
    "third case": "It is the third {} case there. ",
    "last case": "That was the market's last {} case. ",
    "scarcity": "The market has no {} case. ",
}
_FIXED: dict[tuple[str, ...], str] = {
    ("take", "no case"): "The sale table has no coloured case, but a field is used.",
    ("warning", "black cases"): "A single black case is only a warning, and goes back in the bag.",
    ("clear", "clear up"): "The coloured cases that were drawn go to the market.",
    ("nothing", "interest"): "Nobody owes any interest.",
    ("nothing", "draw"): "The bag is empty, so no case is drawn.",
    ("nothing", "black cases"): "No black case was drawn.",
    ("nothing", "next sale table"): "The sale table did not trigger, and stays.",
    ("nothing", "scarcity"): "The market has every colour: none is scarce.",
    ("nothing", "level"): "No marker has reached a new level, so the level stays.",
}


def sentence(table: Position, what: tuple[Any, ...], facts: dict[str, Any]) -> str:
    """`what` is the kind, the rule and any details. `table` is as it lies just afterwards."""
    seat, colour, which = facts.get("seat", 0), facts.get("colour", ""), facts.get("table")
    who, paid = table.name(seat), dollars(facts["money"][2] if "money" in facts else 0)
    change = f"{facts.get('old')} to {facts.get('new')}"
    match what:
        case "deal", _:
            facts["cover"] = f"{who} is dealt one secret share."  # what the others hear
            return f"{who} is dealt one {colour} share."
        case "stock", _:
            return f"One {colour} case is drawn into the market."
        case "subsidy", _, count:
            return f"{who} takes {plural(count, 'subsidy', 'subsidies')}: {paid}."
        case "repay", _:
            left = dollars(table.debt[seat]) if table.debt[seat] else "nothing"
            return f"{who} repays {paid} of debt, and {left} is left to pay."
        case "special", _:
            return f"{who} spends a special card: the limit for '{facts['action']}' rises by 1."
        case (("buy" | "sell") as verb, _):
            return f"{who} {verb}s one {colour} share for {paid}."
        case "take", "sell shares":
            return f"One {colour} case goes from the sale table to the market."
        case "silver", "buy silver":
            return f"{who} buys {plural(facts['bars'], 'silver bar')} for {paid}."
        case "pass", _:
            idle = ", and the silver table is full already" if table.action == "idle" else ""
            return f"{who} passes{idle}."
        case "place", "place":
            return f"{who} moves one {colour} case from the market to the {which} table."
        case "place", "no case":
            return f"The market is empty, but a field of the {which} table is used."
        case "marker", _, cause, direction, way:
            how = f"cannot step {_WAYS[direction]} from its corner, and stays at {facts['old']}"
            if way == direction:
                how = f"steps {_WAYS[way]}: {change}"
            elif way:
                how = f"is at the edge, so {_WAYS[direction]} becomes {_WAYS[way]}: {change}"
            why = _WHY_A_MARKER_MOVES.get(cause, "").format(colour)
            return f"{why}{colour.capitalize()} {how}."
        case "adjustment", rule:
            idle = "Everyone keeps passing at a full silver table"
            why = idle if rule == "idle passes" else f"The {which} table is full"
            return f"{why}, so price adjustment {facts['number']} begins."
        case "interest", _:
            loan = dollars(table.subsidies[seat] * table.rules.subsidy_value)
            unpaid, rate = facts["due"] - facts["money"][2], table.rules.interest_percent
            debt = f" The unpaid {dollars(unpaid)} becomes debt." if unpaid else ""
            return f"{who} owes {rate} % interest on {loan} of subsidies, and pays {paid}.{debt}"
        case "draw", _:
            so_far = sum(table.drawn) + table.black_drawn
            return f"Case {so_far} of {so_far + table.to_draw} from the bag is {colour}."
        case "net count", _:
            drawn, net = table.drawn[INDEX[colour]], facts["net"]
            less = "" if net == drawn else f" - {drawn - net} black = {net}"
            steps = ", ".join(_WAYS[way] for way in facts["steps"]) or "no step"
            return f"{drawn} {colour}{less}: {steps}: {change}."
        case "crash", _:
            cases = f"The {facts['black']} black cases"
            return f"A crash! {cases} go to the supply, not back in the bag."
        case "silver price", _, *cause:
            rise = f"rises by {plural(facts['fields'], 'field')}: {change}"
            how = rise if facts["new"] > facts["old"] else f"stays at {facts['old']}"
            return f"{_why_silver_rises(*cause)} Silver {how}."
        case "clear", _, heap:
            cases = listed(f"{n} {name}" for name, n in zip(COLOURS, heap, strict=True) if n)
            return f"From the {table.trigger} table, the bag gets {cases}."
        case "clear", "sale table blacks":
            where = "bag" if table.rules.sale_blacks_to_bag else "supply"
            return f"The {where} gets the sale table's {plural(facts['black'], 'black case')}."
        case "sale table", _, is_refill:
            how = "is refilled from the market and the supply" if is_refill else "comes into play"
            black = plural(table.black_on_sale_table, "black case")
            cases = f"{sum(table.sale_table)} coloured and {black}"
            return f"Sale table {table.sale_table_number()} {how}, with {cases}."
        case "level", _, black:
            poison = "One black case goes in the bag" if black else "No black case is left to add"
            level = f"level {table.level}, which now applies"
            return f"A marker has reached the row of {level}. {poison}."
        case "summary", _, before:
            moves = [f"{name} {before.price(c)} to {table.price(c)}" for name, c in INDEX.items()]
            moves.append(f"silver {before.silver_price()} to {table.silver_price()}")
            verdict = "was a crash" if facts["crash"] else "had no crash"
            return f"Adjustment {table.adjustments + 1} {verdict}: {', '.join(moves)}."
        case "cash in", _, shares, proceeds, grant:
            return (
                f"Final count: {who} sells {plural(shares, 'share')} for {dollars(proceeds)}, "
                f"and takes {dollars(grant)} in remaining subsidies."
            )
        case "silver", "final count":
            bars, left = plural(facts["bars"], "bar"), dollars(table.cash[seat])
            return f"Final count: {who} buys {bars} for {paid}, and keeps {left}."
        case "end", _:
            verdict = table.verdict(score(max(table.bars)))
            return f"Silver has reached {table.silver_price()}. {verdict}"
    return _FIXED[what]


def _why_silver_rises(cause: str = "stall", bars: int = 0) -> str:
    return {
        "stall": "The game has run long, and nothing else has lifted silver.",
        "black cases": "Each black case drawn lifts silver.",
        "bars": f"Every {BARS_PER_RISE} bars bought since the last adjustment lift silver, "
        f"and that count is {bars}.",
    }[cause]


def as_a_guess(event: Event) -> Event:
    """An event of a final count that rests on stand-in shares."""
    text = f"{event.text} This is a guess, until the secret shares are shown."
    return replace(event, text=text, data={**event.data, "guess": True})
