"""One table of a class: its game, who sits at it, their standing orders, and whose time runs."""

import copy
import random
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby
from typing import Any, Self

from gems_and_gold.classroom.activity import Seat
from gems_and_gold.common.svg import inline
from gems_and_gold.engine.board_parts import Marks
from gems_and_gold.engine.game import Game
from gems_and_gold.engine.presenter import Presenter, StandingOrder

MISSES_TO_BE_AWAY = 2

# What made a move. A room's file stores these words.
CHANCE, FORCED, STUDENT, ORDER, VOTE = "chance", "forced", "student", "order", "vote"
BOT, TIMEOUT, FINISH = "bot", "timeout", "finish"  # in its own seat; for a slow student; to the end

# A forced move and a standing order have no mark, which would hint at a hand or at a limit.
_MARKS = {TIMEOUT: "Time ran out: a bot moved", FINISH: "A bot moved", VOTE: "The class's vote"}
_RECENT = 120  # moves: enough to reach back to the last price adjustment
_NEWS = 24  # moves


@dataclass(frozen=True, eq=False)
class TableState:
    """Nothing changes `game` in place: a move is made on a copy, for the next `TableState`.

    The game's seed and states are the referee's. The board and the news are anybody's.
    """

    presenter: Presenter[Any]
    number: int
    seats: tuple[Seat, ...]
    game: Game[Any]
    makers: tuple[str, ...]  # what made each of the game's moves
    orders: dict[int, StandingOrder] = field(default_factory=dict)  # by place
    missed: dict[int, int] = field(default_factory=dict)  # by place: time-outs in a row
    allowed: int = 0  # ticks, for the decision that is waiting
    due: int | None = None  # the tick at which a bot makes it; None until the table's first tick
    notice: str = ""  # about a vote, until the next move

    @property
    def students(self) -> list[int]:
        """The places whose moves come from a phone."""
        return [place for place, seat in enumerate(self.seats) if seat.kind == "student"]

    @property
    def step(self) -> int:
        """The number of moves so far, by which a phone says which position it saw."""
        return len(self.makers)

    def is_away(self, place: int | None) -> bool:
        return place is not None and self.missed.get(place, 0) >= MISSES_TO_BE_AWAY

    @cached_property
    def movers(self) -> list[tuple[int | None, str]]:
        """For each move, the place whose move it was, and what made it."""
        return [
            (state.to_move, by) for state, by in zip(self.game.states, self.makers, strict=False)
        ]

    # Moving

    def after(self, move: str, by: str) -> Self:
        """After that move, and the chance moves that follow it."""
        game = copy.copy(self.game)
        game.play(move)
        drawn = (CHANCE for _ in game.moves[self.step + 1 :])
        return replace(self, game=game, makers=(*self.makers, by, *drawn))

    def moved(self, move: str, by: str) -> Self:
        return replace(self.after(move, by), notice="").settled()

    def settled(self) -> Self:
        """After every move that need not wait for a student.

        With no student, a bot's moves wait for the clock, so that a rehearsal can be watched.
        """
        table = self
        while (place := table.game.state.to_move) is not None:
            state, order = table.game.state, self.orders.get(place)
            if len(moves := state.legal_moves()) == 1:
                table = table.after(moves[0], FORCED)
            elif order and (move := self.presenter.follow(state.view(place), order)):
                table = table.after(move, ORDER)
            elif self.students and place not in self.students:
                table = table.after(table.bot_move(), BOT)
            else:
                break
        return table

    def finished(self) -> Self:
        """After bots have played every seat to the end."""
        table = self
        while (place := table.game.state.to_move) is not None:
            table = table.moved(table.bot_move(), FINISH if place in self.students else BOT)
        return table

    def bot_move(self) -> str:
        state, rng = self.game.state, random.Random(f"{self.game.seed} {self.step}")
        return str(self.presenter.package.bots.heuristic_bot(state.view(state.to_move), rng))

    def seated(self, seats: tuple[Seat, ...]) -> Self:
        game, names = copy.copy(self.game), [seat.name for seat in seats]
        game.seats = ["person" if seat.kind == "student" else "heuristic_bot" for seat in seats]
        # While a room's log is replayed, a latecomer may have a name that a tablemate gave up.
        if len(set(names)) == len(names):
            game.rename(names)
        return replace(self, seats=seats, game=game)

    # What a spectator sees

    def board(self, *, narrow: bool) -> str:
        game, events = self.game, list(chain.from_iterable(self.game.events()[-_RECENT:]))
        view, marks = game.state.view(None), Marks[Any](winners=game.state.winners())
        drawing = self.presenter.board(view, game.players, events, marks, narrow=narrow)
        return inline(drawing, f"The {self.presenter.title} board", role="img")

    def news(self) -> list[list[str]]:
        """Newest first, a paragraph for each run of moves by one seat: its mark, and its words."""
        marks = [(place, _MARKS.get(by, "")) for place, by in self.movers[-_NEWS:]]
        latest, paragraphs = zip(marks, self.game.events()[-_NEWS:], strict=True), []
        for (_, mark), run in groupby(latest, lambda move: move[0]):
            events = (event for _, told in run for event in told)
            if words := " ".join(e.text for e in events if self.presenter.is_news(e)):
                paragraphs.append([mark, words])
        return paragraphs[::-1]
