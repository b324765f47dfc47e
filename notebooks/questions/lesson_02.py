"""Playing Kollier."""

from functools import partial
from typing import Any

from gems_and_gold import Game
from widgets import Argument, Number, Predict, Task
from widgets.lessons.own_game import judge_own


def _dear_lots(game: Game[Any]) -> Number:
    sales = [event.data for told in game.events() for event in told if event.kind == "sold"]
    dear = sum(sale["price"] > sale["base_value"] for sale in sales)
    level = sum(sale["price"] == sale["base_value"] for sale in sales)
    return Number(
        dear,
        hint="Count the points above the dashed line. Two can lie on top of each other.",
        mistakes={dear + level: "A lot on the dashed line sold for its base value, and no more."},
    )


PREDICTIONS = {
    "prices": Predict(
        "Three medium bots play Kollier. Do most lots sell for more than their base value?",
        choices=["Yes", "No"],
        answer="No",
        because="A lot can add far more to a necklace, but cash is short. Will your game agree?",
    ),
}

EXERCISES = {
    "means": Number(
        39_000,
        hint="Add your cash, your necklace, and the base value of what is left over.",
        mistakes={
            3_000: "From round 7, gems can pay in an open auction.",
            22_000: "Gems that form a necklace pay at the necklace's value.",
            37_000: "The jade is not on the necklace, but it pays at its base value.",
        },
    ),
    "dear": Task(
        partial(judge_own, title="Kollier", question=_dear_lots),
        wrong=["7", "(table.game, 0)", "(play_game(kolliergame, bots), 99)"],
    ),
    "mistake": Argument(
        [
            "the better move changes your cash or your gems, and how that helps in later rounds",
            "one replay is one order of the cards, so it proves little either way",
        ]
    ),
}
