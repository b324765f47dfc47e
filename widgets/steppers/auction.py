"""Step through a round of Kollier."""

import random
from collections.abc import Sequence
from typing import Any

import kolliergame
from gems_and_gold.chance import seeded_move
from gems_and_gold.words import dollars
from kolliergame.bots import heuristic_bot
from kolliergame.timeline import rounds

from ..base.markup import button, quiet, row
from ..base.narration import move_controls, spoken
from ..base.svg import safe, shorten, tag
from ..boards.kollier import board
from ..charts.auction import AuctionPlot
from .line import Line
from .scenes import auction_scenes
from .stepper import ORIGINAL, Stepper


class AuctionStepper(Stepper):
    """Steps through any round of a Kollier game or table, or through a prepared `scene`.

    Any move can be swapped for another, and the lot can be run in both formats. `heuristic_bot`
    plays the rest of such a branch. The game itself never changes.
    """

    _ENGINE, _EPISODE = kolliergame, "Round"

    def __init__(self, game: Any = None, *, scene: str | None = None) -> None:
        super().__init__(game, scene, auction_scenes())
        self._plot = AuctionPlot()
        self._lay_out(self._plot.figure, self._caption)
        self._follow(game)

    def _spans(self, states: Sequence[Any]) -> list[range]:
        return rounds(states)

    def _do_try(self, move: str) -> None:
        index = self._step.move
        branch = _branch(self._line, index, move)
        self._lines = {ORIGINAL: self._lines[ORIGINAL], "What if": branch}
        self._go("What if", [step.move for step in branch.steps].index(index))

    def _do_formats(self, _: str) -> None:
        line = self._lines[ORIGINAL]
        index = next(i for i in range(line.start, len(line.states)) if not line.states[i].is_chance)
        self._lines = {ORIGINAL: line}
        lowest_reserve = line.states[index].legal_moves()[0]
        if lowest_reserve == "falling":
            self._say(
                "This auctioneer cannot afford a reserve, so an open auction is not possible."
            )
        else:
            self._lines["Open"] = _branch(line, index, lowest_reserve)
        self._lines["Falling"] = _branch(line, index, "falling")
        self._do_show(ORIGINAL)

    def _draw(self, line: Line, index: int) -> None:
        step = line.steps[index]
        self._board.draw(board(step.board.view(None), line.names, step.event), "The Kollier table")
        others = [other for other in self._lines.values() if other is not line]
        self._plot.show(_views(line), index, [_views(other) for other in others], line.names)

        state, played = line.states[step.move], line.moves[step.move]
        who = (
            "the card were"
            if state.is_chance
            else f"{shorten(line.names[state.to_move], 14)} chose"
        )
        alternatives = [move for move in state.legal_moves() if move != played]
        question = f"What if, instead of “{spoken(played)}”, {who}…"
        has_room = state.players <= 4  # below the board
        controls = move_controls(alternatives, "try", shown=3 if has_room else 0)
        asking = tag("div", safe(question if alternatives else "That was the only legal move."))
        asking += row(*controls.values())
        self._below.html = tag("div", asking, style="margin: 4px 0 0 3.7%") if has_room else ""
        self._what_if.html = (
            ("" if has_room else asking)
            + tag("div", button("Run this lot in both formats", "formats"), style="margin: 6px 0")
            + (self._outcomes() if len(self._lines) > 1 else "")
        )

    def _outcomes(self) -> str:
        rows = {label: _outcome(line) for label, line in self._lines.items()}
        note = quiet("Simple bots, each with a budget for the lot, finish a branch.")
        return self._comparison(("buyer", "price", "commission"), rows) + note


def _views(line: Line) -> list[kolliergame.View]:
    return [step.board.view(None) for step in line.steps]


def _outcome(line: Line) -> tuple[str, str, str]:
    sold = line.event("sold")
    if sold is None:
        return "not yet", "", ""
    commission = sold.data["commission"]
    return (
        shorten(line.names[sold.data["seat"]], 9),
        dollars(sold.data["price"]),
        commission if isinstance(commission, str) else dollars(commission),
    )


def _branch(line: Line, index: int, move: str) -> Line:
    """The round with `move` in place of `moves[index]`, played to its end by bots."""
    number, rng = line.states[line.start].view(None).round, random.Random(0)
    branch = line.cut(line.start, index).played([move])
    while not (state := branch.states[-1]).is_over and state.view(None).round == number:
        if not state.is_chance:
            move = heuristic_bot(state.view(state.to_move), rng)
        else:  # the original's next card, where the deck still has it
            done = len(branch.moves)
            same = set(line.moves[done : done + 1]) & set(state.legal_moves())
            move = same.pop() if same else seeded_move(state, 0, done)
        branch = branch.played([move])
    return branch
