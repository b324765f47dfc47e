"""English and second-price auctions."""

from typing import Any

from widgets import Argument, Number, Predict, Task

PREDICTIONS = {
    "bid": Predict(
        "The lot is worth $70 to you, and the winner pays the second-highest bid. What do you bid?",
        choices=["Less than $70", "Exactly $70", "More than $70"],
        answer="Exactly $70",
        because="Your bid decides whether you win, never what you pay.",
    ),
}


def _judge_price(price: Any) -> str:
    if not callable(price):
        return "Give the function itself, with no brackets after its name."
    for bids, paid, advice in (
        ([40, 82, 65], 65, "The winner pays the highest of the other bids."),
        ([90, 10, 30, 20], 30, "The bids come in any order."),
        ([70, 50, 70], 70, "With a tie at the top, the runner-up bid as much as the winner."),
        ([55], 0, "A lone bidder has no rival's bid to pay."),
    ):
        if (given := price(list(bids))) != paid:
            return f"For the bids {bids}, yours gives {given!r}. {advice}"
    return ""


EXERCISES = {
    "overbid": Number(
        -12,
        hint="You win. Whose bid do you pay?",
        mistakes={
            -20: "That is what you would lose if you paid your own bid.",
            8: "Profit is measured from your value, not from your bid.",
            0: "You win, so you must pay, even if the price is above your value.",
        },
    ),
    "bidders": Number(
        19,
        hint="Set the formula for revenue equal to 90.",
        mistakes={9: "Then the highest value averages $90. The seller gets the second-highest."},
    ),
    "duel": Number(
        32,
        tolerance=0.05,
        hint="Multiply your chance of winning by your average profit when you win.",
        mistakes={
            40: "That is your average profit when you win, but you do not always win.",
            24: "When you win, the rival's bid is below $80, so it averages less than $50.",
            0: "You bid your value, but you pay the rival's bid.",
        },
    ),
    "price": Task(_judge_price, wrong=["max", "min", "lambda bids: sorted(set(bids))[-2]"]),
    "shading": Argument(
        [
            "if the best rival bid is below $60, you win and pay the same either way;",
            "if it is above $70, you lose either way;",
            "if it lies between, $60 loses a lot that $70 would have won at a profit;",
            "so $60 is never better and sometimes worse, whatever the rivals do.",
        ]
    ),
}
