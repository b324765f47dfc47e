"""A player's choices in plain words, for tables and phones."""

from gems_and_gold.common.money import dollars
from gems_and_gold.engine.draft import BANK
from gems_and_gold.engine.notation import Offer
from gems_and_gold.engine.state import check_offered

from ..view import View

TIE_BREAK = "Between equal necklaces the most cash wins, and after that the win is shared."
_QUESTIONS = {
    "reveal": "Which card is turned up?",
    "format": "You are the auctioneer. Open the bidding with a reserve, or let the price fall?",
    "bidding": "Will you outbid the price, or pass for good?",
    "offer": "Will you buy at this price, or wait for it to fall?",
    "refusal": "Will you sell and earn the commission, or pre-empt and buy the lot yourself?",
    "payment": "You won the lot. Give gems, or pay what is still due in cash.",
    "commission": "Take your commission in cash, or as one of the gems given.",
    "over": "The game is over.",
}


def question(view: View) -> str:
    """What the player to move must decide."""
    return _QUESTIONS[view.phase]


def score(points: int) -> str:
    """One of `State.scores()` in words."""
    return f"a necklace of {dollars(points)}"


def describe(view: View, move: str) -> Offer:
    """One of `view.legal_moves()` in plain words, with its consequence."""
    check_offered(move, view.legal_moves())
    table = view._position()
    verb, _, argument = move.partition(" ")
    price = dollars(int(argument) if argument.isdigit() else view.price)
    gain = f"the lot adds {dollars(view.lot_gain(table.mover))} to your necklace"
    match verb:
        case "open":
            why = f"If nobody bids more, you buy the lot for {price}."
            return Offer(f"Open the bidding at {price}", why)
        case "falling":
            why = "It is cash only. When somebody buys, you may sell or pre-empt."
            return Offer(f"Let the price fall from {dollars(view.lot_value)}", why)
        case "bid":
            return Offer(f"Bid {price}", f"If nobody bids more, you pay {price}, and {gain}.")
        case "pass" if view.format == "open":
            return Offer("Pass", "You are out of this auction.")
        case "pass":
            then = "the price falls" if view.price else "the auctioneer gets the lot"
            return Offer(f"Pass at {price}", f"If everyone passes, {then}.")
        case "buy":
            return Offer(f"Buy for {price}", f"Unless the auctioneer pre-empts, {gain}.")
        case "sell":
            why = f"You earn a commission of {dollars(table.commission()[0])}."
            return Offer(f"Sell for {price}", why)
        case "preempt":
            extra = dollars(view.rules.compensation)
            why = f"You pay the buyer {extra} as well and earn no commission, and {gain}."
            return Offer(f"Pre-empt for {price}", why)
        case "give":
            table.give(table.mover, BANK, argument)
            why = f"Then {dollars(table.still_due())} is still due. There is no change."
            return Offer(f"Give one {argument}", why)
        case "pay":
            due = table.still_due()
            why = f"You keep {dollars(view.cash[table.mover] - due)}, and {gain}."
            return Offer(f"Pay {dollars(due)} in cash" if due else "Finish paying", why)
        case _ if argument == "cash":
            return Offer(
                f"Take {dollars(table.commission()[0])} in cash", "The bank keeps the gems."
            )
        case _:
            before = table.scores()[table.mover]
            table.give(BANK, table.mover, argument)
            added = dollars(table.scores()[table.mover] - before)
            return Offer(f"Take one {argument}", f"It adds {added} to your necklace, but no cash.")
