"""Exercises whose answer is a student's own finished game, and a number read from it."""

from collections.abc import Callable
from typing import Any

from gems_and_gold import Game

from .questions import RIGHT, Number


def judge_own(answer: Any, title: str, question: Callable[[Game[Any]], Number]) -> str:
    """What is wrong with a pair (game, number), or ""."""
    match answer:
        case (Game() as game, number) if title == game.state.TITLE:
            if not game.state.is_over:
                return "That game is not over yet. Play it to its end first."
            feedback = question(game).feedback(number)
            return (
                "" if feedback == RIGHT else feedback.removeprefix("✗ ").removeprefix("Not yet. ")
            )
        case _:
            return f"Answer with your game of {title} and a number, like (table.game, 7)."
