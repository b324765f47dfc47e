"""A line of play, cut into the steps that a stepper shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from gems_and_gold import Event
from gems_and_gold.state import trace


class Step(NamedTuple):
    event: Event
    board: Any  # the state just after the event, for drawing
    move: int  # the index of the move that it belongs to


@dataclass(frozen=True)
class Line:
    """A game's moves up to the end of one episode, which begins at `moves[start]`."""

    names: Sequence[str]
    states: tuple[Any, ...]  # one more than the moves
    moves: tuple[str, ...]
    start: int = 0

    def played(self, moves: Iterable[str]) -> Self:
        """This line, continued by the engine."""
        states, added = list(self.states), tuple(moves)
        for move in added:
            states.append(states[-1].play(move))
        return type(self)(self.names, tuple(states), self.moves + added, self.start)

    def cut(self, start: int, stop: int) -> Self:
        return type(self)(self.names, self.states[: stop + 1], self.moves[:stop], start)

    @cached_property
    def steps(self) -> list[Step]:
        return [
            Step(event, board, index)
            for index in range(self.start, len(self.moves))
            for event, board in trace(self.states[index], self.moves[index], self.names)
            if event.kind != "round"  # the next round is not this episode
        ]

    def event(self, kind: str) -> Event | None:
        return next((step.event for step in self.steps if step.event.kind == kind), None)
