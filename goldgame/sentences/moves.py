"""A player's choices in plain words, for tables and phones."""

import random

from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import plural
from gems_and_gold.engine.notation import Offer
from gems_and_gold.engine.state import check_offered

from ..rules import BARS_PER_GOLD
from ..view import View

TIE_BREAK = "Between equal bars the most cash wins, and after that the win is shared."
_QUESTIONS = {
    "deal": "Which case is drawn from the bag?",
    "opening": "Place a case from the market on the purchase table.",
    "turn": "Choose one action.",
    "buying": "End your purchase by placing a case on the purchase table.",
    "selling": "End your sale by choosing the price that drops.",
    "taking": "Which case goes from the sale table to the market?",
    "placing": "Place a case from the market on the silver table.",
    "draw": "Which case is drawn from the bag?",
    "over": "The game is over.",
}


def question(view: View) -> str:
    """What the player to move must decide."""
    return _QUESTIONS[view.phase]


def score(points: int) -> str:
    """One of `State.scores()` in words."""
    return "{} gold and {} silver".format(*divmod(points, BARS_PER_GOLD))


def describe(view: View, move: str) -> Offer:
    """One of `view.legal_moves()` in plain words, with its consequence."""
    check_offered(move, view.legal_moves())
    after = view.sample_state(random.Random(0)).play(move).view(view.seat)
    label, consequence = _plainly(view, after, *move.partition(" ")[::2])
    effects = [
        f"{colour.capitalize()} goes from {dollars(old)} to {dollars(new)}."
        for colour, old in view.prices.items()
        if (new := after.prices[colour]) != old
    ]
    if after.trigger or after.adjustments > view.adjustments:
        effects.append("A price adjustment follows.")
    return Offer(label, " ".join([consequence, *effects]))


def _plainly(view: View, after: View, verb: str, argument: str) -> tuple[str, str]:
    seat = view.to_move
    assert seat is not None
    left = f"You will have {dollars(after.cash[seat])}."
    if after.debt[seat]:
        left = f"You will owe {dollars(after.debt[seat])}."
    match verb:
        case "subsidy":
            amount = dollars(int(argument) * view.rules.subsidy_value)
            interest = dollars(view.rules.interest_on(after.subsidies[seat]))
            return (
                f"Take {plural(int(argument), 'subsidy', 'subsidies')} for {amount}",
                f"You will pay {interest} in interest at each adjustment. Your action follows.",
            )
        case "special":
            action = "buy silver" if argument == "silver" else argument
            more = "place 2 cases" if argument == "pass" else "go 1 beyond the limit"
            return f"Play your card to {action}", f"You must then {action}, and may {more}."
        case "buy" | "sell":
            return f"{verb.capitalize()} {argument} for {dollars(view.prices[argument])}", left
        case "silver":
            cost = dollars(int(argument) * view.silver_price)
            return f"Buy {plural(int(argument), 'silver bar')} for {cost}", left
        case "pass" if after.phase == "placing":
            return "Pass", "You trade nothing, and move a case to the silver table."
        case "pass":
            return "Pass", "You trade nothing, and the silver table is full already."
        case "place" if argument == "none":
            return "Place no case", "The market is empty, but a field of the table is used."
        case "place":
            table = "silver" if view.phase == "placing" else "purchase"
            why = f"It goes in the bag later, which makes {argument} likelier to be drawn."
            return f"Put {argument} on the {table} table", why
        case "drop":
            return f"Drop the price of {argument}", "That ends your sale."
        case _:
            return f"Move {argument} to the market", "That uses a field of the sale table."
