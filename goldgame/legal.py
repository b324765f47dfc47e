"""Which moves are legal, and what to tell a player who tries another."""

from collections.abc import Iterable
from itertools import compress

from gems_and_gold.words import choices, dollars, number_in, plural

from .position import INDEX, Position
from .rules import COLOURS

_MOVES = {
    verb: tuple(f"{verb} {colour}" for colour in COLOURS)
    for verb in ("buy", "sell", "place", "drop", "take")
}


def legal_moves(p: Position) -> tuple[str, ...]:
    if p.to_move is None:
        return ()
    match p.phase:
        case "turn":
            return _turn(p, p.to_move)
        case "buying":
            more = _buys(p, p.to_move) if sum(p.traded) < p.share_limit() else ()
            return more + (_each("place", map(min, p.traded, p.market)) or _placings(p))
        case "selling":
            more = _each("sell", p.shares[p.to_move]) if sum(p.traded) < p.share_limit() else ()
            return more + _each("drop", p.traded)
        case "taking":
            return _each("take", p.sale_table)
        case _:
            return _placings(p)


def _each(verb: str, counts: Iterable[int]) -> tuple[str, ...]:
    """The move for each colour whose count is not 0."""
    return tuple(compress(_MOVES[verb], counts))


def _placings(p: Position) -> tuple[str, ...]:
    return _each("place", p.market) or ("place none",)


def _buys(p: Position, seat: int) -> tuple[str, ...]:
    cash = p.cash[seat]
    return _each("buy", [count and p.price(c) <= cash for c, count in enumerate(p.market)])


def _turn(p: Position, seat: int) -> tuple[str, ...]:
    most_bars = min(p.silver_limit(), p.cash[seat] // p.silver_price())
    actions = {
        "buy": _buys(p, seat),
        "sell": _each("sell", p.shares[seat]),
        "silver": tuple([f"silver {k}" for k in range(1, most_bars + 1)]),
        "pass": () if p.debt[seat] and any(p.shares[seat]) else ("pass",),
    }
    if p.special:
        return actions[p.special]
    moves = []
    if not p.subsidised:
        room = p.limits().subsidy_limit - p.subsidies[seat]
        moves += [f"subsidy {k}" for k in range(1, room + 1)]
    for card in p.cards[seat]:
        moves += [f"special {action}" for action in card.split(" or ") if actions[action]]
    return (*moves, *actions["buy"], *actions["sell"], *actions["silver"], *actions["pass"])


_TASKS = {
    "turn": "a turn is one action: buy shares, sell shares, buy silver or pass",
    "opening": "with two players, each first places a case on the purchase table",
    "buying": "a purchase ends by placing a case on the purchase table",
    "selling": "a sale ends by dropping the price of a colour sold",
    "taking": "a coloured case on the sale table must go to the market",
    "placing": "a case must go from the market to the silver table",
}


def refusal(p: Position, move: str, name: str) -> str:
    verb, _, argument = move.partition(" ")
    reason = _reason(p, verb, argument) or _TASKS[p.phase]
    return f"{name} cannot play {move!r}: {reason}. They may {choices(legal_moves(p))}."


def _reason(p: Position, verb: str, argument: str) -> str | None:
    seat, has = p.mover, f"they have {dollars(p.cash[p.mover])}"
    if p.phase == "turn" and p.special and verb != p.special:
        return f"they have played a special card, so '{p.special}' must follow"
    match p.phase, verb:
        case ("turn" | "buying", "buy") | ("turn" | "selling", "sell"):
            if argument not in INDEX:
                return "that is not the colour of a share"
            if sum(p.traded) >= p.share_limit():
                return f"the limit is {plural(p.share_limit(), 'share')} this turn"
            if verb == "sell":
                return f"they hold no {argument} share"
            if not p.market[INDEX[argument]]:
                return f"the market has no {argument} case"
            return f"{has}, and it costs {dollars(p.price(INDEX[argument]))}"
        case "turn", "subsidy":
            if p.subsidised:
                return "subsidies are taken once a turn"
            return f"they hold {p.subsidies[seat]}, and the limit is {p.limits().subsidy_limit}"
        case "turn", "special":
            if any(argument in card.split(" or ") for card in p.cards[seat]):
                return "that action is not possible now"
            return "they have no unused card for that action"
        case "turn", "silver":
            if not 1 <= (number_in(argument) or 0) <= p.silver_limit():
                return f"the limit is {plural(p.silver_limit(), 'bar')} this turn, and at least 1"
            return f"{has}, and a bar costs {dollars(p.silver_price())}"
        case "turn", "pass" if not argument:
            return "a player with debt and a share may not pass"
        case "buying", "place" if any(map(min, p.traded, p.market)):
            return "the case must be of a colour just bought, while the market has one"
        case "opening" | "buying" | "placing", "place":
            return "the case must be one that is in the market"
    return None
