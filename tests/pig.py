"""A tiny third game: roll for $5, but a 1 loses the pot. See docs/development/extending.md."""

from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import ClassVar

from gems_and_gold.common import files
from gems_and_gold.common.svg import Drawing, standalone, text
from gems_and_gold.engine import saves
from gems_and_gold.engine.game import sit_down
from gems_and_gold.engine.house_rules import HouseRules
from gems_and_gold.state import Basis, Draft, State


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(HouseRules):
    goal: int = 25

    def __post_init__(self):
        self._store(goal=int(self.goal))


@dataclass(slots=True)
class Position(Draft):
    BASES: ClassVar = dict.fromkeys(("roll", "hold", "end", "tie"), Basis("published"))

    roller: int = 0
    pot: int = 0

    def scores(self):
        return self.cash


@dataclass(frozen=True)
class View:
    facts: tuple
    moves: tuple

    def legal_moves(self):
        return self.moves

    def sample_state(self, rng):
        return Pig(Position(*self.facts))


class Pig(State[Position]):
    __slots__ = ()
    SAVED_AS, TITLE = "pig", "Pig"

    def _weights(self):
        return {"die 1": 1, "die 5": 2}

    def _decisions(self):
        return () if self.is_over else ("roll", "hold") if self._draft.pot else ("roll",)

    def _apply(self, table, move):
        seat = table.roller
        if move == "hold":
            table.report("hold", "hold", seat=seat, money=table.pay("bank", seat, table.pot))
        if move == "die 5":
            table.pot += 5
        elif move != "roll":
            table.pot, table.roller = 0, (seat + 1) % table.players
        table.to_move = None if move == "roll" else table.roller
        if table.cash[seat] >= table.rules.goal:
            table.end()
        elif move != "hold" and table.story:  # a game may also word an event on the spot
            table.tell("roll", "roll", f"{table.name(seat)}: {move}.", seat=seat)

    @staticmethod
    def _sentence(table, what, facts):
        return table.verdict("the most") if what[0] == "end" else "The pot is banked."

    def _refusal(self, move, name):
        return f"{name} cannot play {move!r}. They may {' or '.join(self.legal_moves())}."

    def _view(self, seat, moves):
        return View(self._draft.facts(), moves)

    def _columns(self, before):
        return {"pot": self._draft.pot}

    def _repr_svg_(self, names=None):
        return standalone(Drawing(200, 20, text(0, 15, ", ".join(names or ()))), repr(self))


def new_state(players=3, *, rules=None):
    return Pig(Position(rules or Rules(), players, "turn", 0, (0,) * players))


def new_game(players=3, *, seed=None, rules=None):
    return sit_down(partial(new_state, rules=rules), players, seed)


def load(path):
    return saves.loads(files.read(path), str(path), game="pig", rules=Rules, new_game=new_game)


def heuristic_bot(view, rng):
    return rng.choice(view.legal_moves())


bots = SimpleNamespace(heuristic_bot=heuristic_bot)
