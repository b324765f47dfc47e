"""Playing Black Friday."""

from functools import partial
from typing import Any

from gems_and_gold import Game
from widgets import Argument, Number, Predict, Task
from widgets.lessons.own_game import judge_own


def _fall(game: Game[Any]) -> Number:
    from goldgame import COLOURS
    from goldgame.picture.timeline import market_rows

    dearest = [max(row[colour] for colour in COLOURS) for row in market_rows(game.states)]
    return Number(
        max(dearest) - dearest[-1],
        hint="Point at the highest peak in the price chart, and at the highest line's right end.",
        mistakes={max(dearest): "That is the peak. Take away the dearest price at the end."},
    )


PREDICTIONS = {
    "peak": Predict(
        "Every share starts at $7. In a typical game, how high does the dearest one get?",
        choices=["About $25", "About $50", "About $100", "About $200"],
        answer="About $100",
        because="That is the median among three medium bots. Will you have sold by then?",
    ),
}

EXERCISES = {
    "waiting": Number(
        5,
        hint="Work out how many whole bars each plan buys.",
        mistakes={
            3: "You lose twice over: the shares fetch less, and each bar costs more.",
            8: "That is what selling at once buys. Waiting still buys some bars.",
        },
    ),
    "fall": Task(
        partial(judge_own, title="Black Friday", question=_fall),
        wrong=["40", "(table.game, 0)", "(play_game(goldgame, bots), 999)"],
    ),
    "hindsight": Argument(
        [
            "a move is judged by the odds that you could see when you made it",
            "a good bet sometimes loses, so one outcome says little about the decision",
        ]
    ),
}
