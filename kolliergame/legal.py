"""Which moves are legal, and what to tell a player who tries another."""

from functools import lru_cache

from gems_and_gold.words import choices, dollars, number_in

from .position import Position
from .rules import BILL


def legal_moves(p: Position) -> tuple[str, ...]:
    seat = p.to_move
    if seat is None:
        return ()
    match p.phase:
        case "offer":
            return ("buy", "pass") if p.cash[seat] >= p.price else ("pass",)
        case "bidding":
            return (*_amounts("bid", p.means(seat))[p.price // BILL :], "pass")
        case "format":
            return (*_amounts("open", p.means(seat)), "falling")
        case "refusal":
            can_preempt = p.cash[seat] >= p.price + p.rules.compensation
            return ("sell", "preempt") if can_preempt else ("sell",)
        case "payment":
            due = p.still_due()
            gives = _gems(p, "give", p.gems[seat]) if due else ()
            return (*gives, "pay") if p.cash[seat] >= due else gives
        case _:
            return ("commission cash", *_gems(p, "commission", p.given))


@lru_cache(maxsize=512)
def _amounts(verb: str, most: int) -> tuple[str, ...]:
    return tuple(f"{verb} {amount}" for amount in range(BILL, most + 1, BILL))


def _gems(p: Position, verb: str, hand: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(f"{verb} {name}" for name, n in zip(p.rules._names, hand, strict=True) if n)


_TASKS = {
    "format": "the auctioneer must choose the format",
    "bidding": "an open auction is under way",
    "offer": "the lot is on offer in a falling auction",
    "refusal": "the auctioneer must sell or pre-empt",
    "payment": "the buyer must pay for the lot",
    "commission": "the auctioneer must choose the commission",
}


def refusal(p: Position, move: str, name: str) -> str:
    verb, _, argument = move.partition(" ")
    amount = number_in(argument)
    tried = f"play {move!r}" if amount is None else f"{verb} {dollars(amount)}"
    allowed = choices(legal_moves(p), dollars)
    return f"{name} cannot {tried}: {_reason(p, verb, argument, amount)}. They may {allowed}."


def _reason(p: Position, verb: str, argument: str, amount: int | None) -> str:
    has = f"they have {dollars(p.cash[p.mover])}"
    match p.phase, verb, argument:
        case ("format", "open", _) | ("bidding", "bid", _):
            if amount is None or amount % BILL:
                return f"the amount must be a multiple of {dollars(BILL)}"
            if amount <= p.price:
                return f"it must be above {dollars(p.price)}"
            if p.gems_pay():
                return f"their cash and gems are worth {dollars(p.means(p.mover))}"
            first = p.rules.gem_payment_from_round
            return f"{has}, and gems count as payment only from round {first}"
        case "offer", "buy", "":
            return f"{has}, the price is {dollars(p.price)}, and a falling auction is cash only"
        case "refusal", "preempt", "":
            needed = dollars(p.price + p.rules.compensation)
            return f"{has}, and the price and the compensation come to {needed}"
        case "payment", "pay", "":
            return f"{has}, and {dollars(p.still_due())} is still due"
        case "payment", "give", _:
            return (
                "they have no such gem" if p.still_due() else "their gems cover the price already"
            )
        case "commission", "commission", _:
            return "the commission is cash or a gem that the buyer paid with"
    return _TASKS[p.phase]
