"""What to tell a player who tries an illegal move."""

from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import number_in, plural
from gems_and_gold.engine.notation import choices

from ..legal import legal_moves
from ..position import CARDS, INDEX, Position

_TASKS = {
    "turn": "a turn is one action: buy shares, sell shares, buy silver or pass",
    "opening": "with two players, each first places a case on the purchase table",
    "buying": "a purchase ends by placing a case on the purchase table",
    "selling": "a sale ends by dropping the price of a colour sold",
    "taking": "a coloured case on the sale table must go to the market",
    "placing": "a case must go from the market to the silver table",
}


def refusal(table: Position, move: str, name: str) -> str:
    verb, _, argument = move.partition(" ")
    reason = _reason(table, verb, argument) or _TASKS[table.phase]
    return f"{name} cannot play {move!r}: {reason}. They may {choices(legal_moves(table))}."


def _reason(table: Position, verb: str, argument: str) -> str | None:
    seat, has = table.mover, f"they have {dollars(table.cash[table.mover])}"
    if table.phase == "turn" and table.special and verb != table.special:
        return f"they have played a special card, so '{table.special}' must follow"
    match table.phase, verb:
        case ("turn" | "buying", "buy") | ("turn" | "selling", "sell"):
            if argument not in INDEX:
                return "that is not the colour of a share"
            if not table.may_trade_more():
                return f"the limit is {plural(table.share_limit(), 'share')} this turn"
            if verb == "sell":
                return f"they hold no {argument} share"
            if not table.market[INDEX[argument]]:
                return f"the market has no {argument} case"
            return f"{has}, and it costs {dollars(table.price(INDEX[argument]))}"
        case "turn", "subsidy":
            if table.subsidised:
                return "subsidies are taken once a turn"
            limit = table.limits().subsidy_limit
            return f"they hold {table.subsidies[seat]}, and the limit is {limit}"
        case "turn", "special":
            if any(argument in CARDS[card] for card in table.cards[seat]):
                return "that action is not possible now"
            return "they have no unused card for that action"
        case "turn", "silver":
            limit = table.silver_limit()
            if not 1 <= (number_in(argument) or 0) <= limit:
                return f"the limit is {plural(limit, 'bar')} this turn, and at least 1"
            return f"{has}, and a bar costs {dollars(table.silver_price())}"
        case "turn", "pass" if not argument:
            return "a player with debt and a share may not pass"
        case "buying", "place" if any(map(min, table.traded, table.market)):
            return "the case must be of a colour just bought, while the market has one"
        case "opening" | "buying" | "placing", "place":
            return "the case must be one that is in the market"
    return None
