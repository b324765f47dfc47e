"""Step through a price adjustment of Black Friday."""

from collections.abc import Sequence
from typing import Any

import goldgame
from gems_and_gold.engine.board_parts import Marks
from goldgame.picture.board import board, cases_drawn
from goldgame.picture.timeline import adjustments
from goldgame.stages import STAGES

from ..base.markup import Markup, button, row
from ..charts.gauge import crash_gauge
from ..charts.prices import PricePlot, odds_for
from .hand_draw import HandDraw
from .scenes import adjustment_scenes
from .stepper import ORIGINAL, Stepper
from .steps import Step

_SHORT_STAGES = {
    "Move the markers": "Markers",
    "Next sale table": "Sale table",
    "Black cases": "Black",
}


class AdjustmentStepper(Stepper):
    """Steps through the nine stages of any adjustment of a Black Friday game or table, or of a
    prepared `scene`. The cases drawn can be chosen by hand. The game itself never changes.

    While a game is under way, the bag's colours stay secret unless `reveal` is set. `odds` shows
    the crash gauge and the chart's fan at first.
    """

    _ENGINE = goldgame

    def __init__(
        self, game: Any = None, *, scene: str | None = None, reveal: bool = False, odds: bool = True
    ) -> None:
        super().__init__(game, scene, adjustment_scenes())
        self._reveal, self._odds = reveal, odds
        self._hand: HandDraw | None = None
        self._plot = PricePlot(width=390, height=200)
        act = self._guarded(self._act)
        self._stages = Markup(on_click=act, layout={"margin": "0 0 4px"}).add_class("gg-stages")
        self._gauge = Markup(on_click=act)
        self._caption.layout.min_height = "70px"
        self._lay_out(self._plot.figure, self._stages, self._caption, self._gauge)
        self._follow(game)

    def _spans(self, states: Sequence[Any]) -> dict[str, range]:
        """Beside a real board, the last draw may be unfinished."""
        whole = (span for span in adjustments(states) if not states[span.stop].is_chance)
        return {f"Adjustment {states[s.start].view(None).adjustments + 1}": s for s in whole}

    def _hand_draw(self) -> HandDraw:
        line = self._lines[ORIGINAL]
        is_open = self.shows_scene or self._reveal or self.game.state.is_over
        is_open = is_open and not self._has_stand_ins
        if not self._hand or self._hand.line is not line or self._hand.is_open != is_open:
            self._hand = HandDraw(line, self._names, is_open=is_open)
        return self._hand

    def _do_stage(self, number: str) -> None:
        stages = [step.event.data.get("stage") for step in self._line]
        self._go(self._shown, stages.index(int(number)))

    def _do_slot(self, slot: str) -> None:
        hand = self._hand_draw()
        hand.slot = min(int(slot), len(hand.cases) - 1)
        self._draw_step()

    def _do_draw(self, colour: str) -> None:
        hand = self._hand_draw()
        if not hand.spare(colour):  # a quick click, on a button that had yet to turn grey
            self._say(f"The bag has no {colour} case left for that place.")
            return
        branch = self._lines["What if"] = hand.pick(colour)
        self._go("What if", len(branch))

    def _do_odds(self, _: str) -> None:
        self._odds = not self._odds
        self._draw_step()

    def _draw(self, line: list[Step], index: int) -> None:
        step, hand = line[index], self._hand_draw()
        hand.show(line)
        drawn = cases_drawn(earlier.event for earlier in line[: index + 1])
        marks: Marks[goldgame.View] = Marks(winners=step.board.winners())
        drawing = board(step.board.view(None), self._names, step.event, drawn, marks=marks)
        self._board.draw(drawing, "The Black Friday board")

        stage = step.event.data.get("stage")
        self._stages.html = row(
            *(
                button(f"{n} {_SHORT_STAGES.get(s, s)}", f"stage {n}", chosen=n == stage, title=s)
                for n, s in enumerate(STAGES, 1)
            )
        )
        self._draw_odds(line, index, is_open=hand.is_open)
        self._what_if.html = hand.html() + (self._outcomes() if len(self._lines) > 1 else "")

    def _draw_odds(self, line: list[Step], index: int, *, is_open: bool) -> None:
        """Before and during the draw, the odds as they stand; after it, what they had been."""
        begins = [step.event.kind for step in line].index("adjustment")
        stage = line[index].event.data.get("stage")
        is_past = index > begins and stage not in (1, 2)
        state = line[index if stage == 2 else begins].board
        outlook = odds_for(state if is_open else state.view(None)) if self._odds else None
        switch = button("hide" if self._odds else "Show the odds", "odds")
        self._gauge.html = crash_gauge(outlook, switch, is_past=is_past) if outlook else switch
        states = (*self._past, line[index].board)
        self._plot.show(states, None if is_past else outlook)

    def _outcomes(self) -> str:
        ends = {label: line[-1].board for label, line in self._lines.items()}
        rows = {label: (*end.prices.values(), end.silver_price) for label, end in ends.items()}
        return self._comparison((*(c[0].upper() for c in goldgame.COLOURS), "silver"), rows)
