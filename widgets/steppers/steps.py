"""Some moves of a game, cut into the steps that a stepper shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gems_and_gold import Event
from gems_and_gold.engine.state import trace

_UNKNOWN_END = (
    "This draw would end the game. Who would win depends on shares that are still secret."
)


class Step(NamedTuple):
    event: Event
    board: Any  # the state just after the event, for drawing
    move: str  # that the event belongs to
    number: int  # the move's index in its game
    before: Any  # the state in which the move was made


def steps_of(state: Any, moves: Iterable[str], names: Sequence[str], first: int) -> list[Step]:
    """The steps of these moves from `state` on. `first` is the number of the first of them."""
    steps = []
    for number, move in enumerate(moves, first):
        for event, board in trace(state, move, names):
            if event.kind != "round":  # the next round is not this episode
                steps.append(Step(event, board, move, number, state))
        state = state.play(move)
    return steps


def moves_of(steps: Iterable[Step]) -> dict[int, str]:
    """The moves by their numbers."""
    return {step.number: step.move for step in steps}


def without_final_count(steps: list[Step]) -> list[Step]:
    """For a game whose secret shares are a guess, and whose final count would be made up."""
    for index, step in enumerate(steps):
        if step.event.kind == "cash in":
            note = {"note": step.event.data["note"]}
            unknown = replace(step.event, kind="unknown end", text=_UNKNOWN_END, data=note)
            return [*steps[:index], step._replace(event=unknown, board=steps[index - 1].board)]
    return steps
