"""Player moves per second in four-player random playouts, beside python-chess in one process."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import chess

import goldgame
import kolliergame


def chess_playout(rng: random.Random) -> int:
    """List the legal moves and push a random one, with no repetition checks, for 200 plies."""
    board = chess.Board()
    while board.ply() < 200 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return board.ply()


def playout(game: Any, rng: random.Random) -> int:
    """Chance moves take time, by their true odds, but are not counted."""
    state, decisions = game.new_state(players=4), 0
    while not state.is_over:
        if state.is_chance:
            moves, odds = zip(*state.chance_outcomes(), strict=True)
            state = state.play(rng.choices(moves, list(map(float, odds)))[0])
        else:
            state = state.play(rng.choice(state.legal_moves()))
            decisions += 1
    return decisions


def rate(play: Callable[[random.Random], int], seed: int) -> float:
    rng, moves, start = random.Random(seed), 0, time.process_time()
    while time.process_time() - start < 1:
        moves += play(rng)
    return moves / (time.process_time() - start)


if __name__ == "__main__":
    players = {
        "python-chess": chess_playout,
        "Kollier": partial(playout, kolliergame),
        "Black Friday": partial(playout, goldgame),
    }
    rounds = [{name: rate(play, seed) for name, play in players.items()} for seed in range(5)]
    medians = {name: statistics.median(r[name] for r in rounds) for name in players}
    for name, median in medians.items():
        print(f"{name:13} {median:9,.0f} moves/s  {median / medians['python-chess']:.1f}x")
