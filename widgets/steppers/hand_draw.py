"""Choosing the cases of an adjustment by hand."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gems_and_gold.common.svg import Drawing, inline, tag
from goldgame import COLOURS
from goldgame.picture.pieces import SHARES, case
from goldgame.setup.stand_ins import stand_in

from ..base.markup import button, quiet
from .steps import Step, moves_of, steps_of, without_final_count


class HandDraw:
    """The draw of one adjustment as a row of slots. Picking a colour fills the marked slot."""

    def __init__(self, line: list[Step], names: Sequence[str], *, is_open: bool) -> None:
        """Unless `is_open`, the bag's colours are a secret, which this must not give away."""
        self.line, self._names, self.is_open = line, names, is_open
        self.slot = 0
        self.show(line)

    def show(self, line: list[Step]) -> None:
        """Fill the slots with that line's draw."""
        self.cases = [move.removeprefix("draw ") for move in _draws(line)]

    @cached_property
    def _start(self) -> Any:
        """The state before the first draw. A secret bag gives way to one that fits the facts."""
        state = self.line[0].before.play(self.line[0].move)
        if self.is_open:
            return state
        return stand_in(state.view(None), _draws(self.line), random.Random(0))

    def spare(self, colour: str) -> int:
        """How many the bag has for the marked slot, beyond those in the other slots."""
        others = self.cases[: self.slot] + self.cases[self.slot + 1 :]
        held: int = self._start.chance_counts().get(f"draw {colour}", 0)
        return held - others.count(colour)

    def pick(self, colour: str) -> list[Step]:
        self.cases[self.slot] = colour
        self.slot = (self.slot + 1) % len(self.cases)
        first, draws = self.line[0].number, [f"draw {case}" for case in self.cases]
        trigger = [step for step in self.line if step.number == first]
        branch = trigger + steps_of(self._start, draws, self._names, first + 1)
        return branch if self.is_open else without_final_count(branch)

    def html(self) -> str:
        if not self.cases:
            return quiet("The bag is empty, so there is nothing to choose.")
        slots = (self._slot(i, colour) for i, colour in enumerate(self.cases))
        choices = map(self._choice, (*COLOURS, "black"))
        secret = "The bag is secret until the game ends, so its limits here are a guess."
        return (
            tag("div", "What if the marked case were…")
            + tag("div", *slots, class_="gg-row", style="flex-wrap: nowrap; gap: 0")
            + tag("div", *choices, class_="gg-row", style="gap: 3px")
            + ("" if self.is_open else quiet(secret))
        )

    def _slot(self, slot: int, colour: str) -> str:
        picture = inline(Drawing(26, 26, case(13, 14, colour)), f"Case {slot + 1}: {colour}")
        pressed = str(slot == self.slot).lower()
        click = {"data_click": f"slot {slot}", "data_queue": ""}
        return tag("button", picture, class_="gg-slot", aria_pressed=pressed, **click)

    def _choice(self, colour: str) -> str:
        spare = self.spare(colour)
        look: dict[str, Any] = {
            "style": f"--case: {SHARES.get(colour, '#000')}; font-size: 13px; padding-inline: 3px",
            "title": f"{spare} more in the bag",
            "disabled": None if spare else "",
        }
        return button(colour, f"draw {colour}", kind="case", data_queue="", **look)


def _draws(line: list[Step]) -> list[str]:
    """Every move but the first, which set off the adjustment."""
    return list(moves_of(line).values())[1:]
