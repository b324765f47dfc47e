"""One Monte Carlo search for both games: try each move in the same imagined futures."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from gems_and_gold.common.checks import whole

from .chance import chance_move
from .state import S

Bot = Callable[[Any, random.Random], str]
Weights = Sequence[tuple[float, float]]
Future = dict[str, list[float]]  # after each move, every seat's chance of winning

_LONGEST_PLAYOUT = 150  # moves; house rules can make one auction last for thousands


@dataclass(frozen=True)
class Evaluation(Generic[S]):
    """A guess at each seat's chance of winning: a logit model of a few things that it owns.

    `left(state)` is the part of the game still to come, from 1 down to 0. Each of a seat's `assets`
    has a weight for the start and one for the end, which benchmarks/evaluation.py fits.
    """

    assets: Callable[[S, int], Sequence[float]]
    left: Callable[[S], float]
    weights: Weights

    def blend(self, state: S) -> tuple[float, float]:
        """How much the two weights count by now. A lead is safer when there is little time left."""
        left = self.left(state)
        spread = math.sqrt(left + 0.05)
        return left / spread, (1 - left) / spread

    def chance(self, state: S, seat: int) -> float:
        return self.chances(state)[seat]

    def chances(self, state: S) -> list[float]:
        if winners := state.winners():
            return [(seat in winners) / len(winners) for seat in range(state.players)]
        early, late = self.blend(state)
        weights = [early * first + late * last for first, last in self.weights]
        strengths = [
            sum(w * asset for w, asset in zip(weights, self.assets(state, s), strict=True))
            for s in range(state.players)
        ]
        odds = [math.exp(strength - max(strengths)) for strength in strengths]
        return [own / sum(odds) for own in odds]


@dataclass(frozen=True)
class Search(Generic[S]):
    """What the search needs to know about a game.

    After one of the `candidates`, every seat plays as `policy` until the `clock` has advanced by
    `depth`, and then the `evaluation` judges the position.
    """

    policy: Bot
    candidates: Callable[[Any], Sequence[str]]
    clock: Callable[[S], int]
    depth: int
    evaluation: Evaluation[S]

    def rank(self, view: Any, rng: random.Random, playouts: int) -> tuple[tuple[str, float], ...]:
        """The candidates with their estimated win rates, best first. They share the `playouts`."""
        playouts = whole("playouts", playouts, least=1, most=10**7)
        if not view.legal_moves():
            return ()
        # The policy's own move goes first, and so wins a tie.
        totals = dict.fromkeys([self.policy(view, rng), *self.candidates(view)], 0.0)
        futures = max(playouts // max(len(totals), 2), 1)
        for _ in range(futures):
            for move, chances in self.imagine(view, totals, rng).items():
                totals[move] += chances[view.seat]
        rates = [(move, total / futures) for move, total in totals.items()]
        return tuple(sorted(rates, key=lambda pair: -pair[1]))

    def imagine(self, view: Any, moves: Iterable[str], rng: random.Random) -> Future:
        """One future that fits the view. Every move meets the same luck in it, so that only the
        move makes a difference.
        """
        state, seed = view.sample_state(rng), rng.getrandbits(64)
        stop = self.clock(state) + self.depth
        ends = {move: self._play_out(state.play(move), stop, seed) for move in moves}
        return {move: self.evaluation.chances(end) for move, end in ends.items()}

    def choose(self, view: Any, rng: random.Random, playouts: int) -> str:
        moves: Sequence[str] = view.legal_moves()
        if not moves:
            raise ValueError("This view has no legal move: it is not that seat's turn.")
        return moves[0] if len(moves) == 1 else self.rank(view, rng, playouts)[0][0]

    def _play_out(self, state: S, stop: int, seed: int) -> S:
        """Nobody needs the positions on the way, so this moves the pieces of `state` itself."""
        luck, whims, table = random.Random(seed), random.Random(seed + 1), state._draft
        for _ in range(_LONGEST_PLAYOUT):
            if table.phase == "over" or self.clock(state) >= stop:
                break
            if table.to_move is None:
                weights = state._weights()
                move = chance_move(weights, int(luck.random() * sum(weights.values())))
            elif len(moves := state._decisions()) == 1:
                move = moves[0]
            else:
                move = self.policy(state._view(table.to_move, moves), whims)
            state._apply(table, move)
        return state


SEARCHES: dict[type, Search[Any]] = {}  # by the class of a game's State; its `bots` adds it
