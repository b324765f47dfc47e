"""Fit the weights in each game's bots/evaluation.py, and print them.

The data are simulated games between heuristic bots that now and then try another move, so that
the fit sees some of the positions that a search would reach. The model is a conditional logit.
"""

import random
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import goldgame
import kolliergame

GAMES, PLAYERS, EXPLORATION = 2500, 4, 0.06


def self_play(game: Any, seed: int) -> tuple[list[Any], list[Any]]:
    """The inputs of the model at each tick of the search's clock, and who went on to win."""
    evaluation, rng = game.bots.evaluation.EVALUATION, random.Random(seed)
    state, inputs = game.new_state(PLAYERS), []
    while not state.is_over:
        if state.is_chance:
            moves, odds = zip(*state.chance_outcomes(), strict=True)
            move = rng.choices(moves, list(map(float, odds)))[0]
        elif rng.random() < EXPLORATION:
            move = rng.choice(game.bots.evaluation.candidates(state.view(state.to_move)))
        else:
            move = game.bots.heuristic_bot(state.view(state.to_move), rng)
        before, state = state, state.play(move)
        if (
            game.bots.evaluation.clock(state) > game.bots.evaluation.clock(before)
            and not state.is_over
        ):
            assets = [evaluation.assets(state, seat) for seat in range(PLAYERS)]
            inputs.append(np.multiply.outer(assets, evaluation.blend(state)).reshape(PLAYERS, -1))
    return inputs, [[evaluation.chance(state, seat) for seat in range(PLAYERS)]] * len(inputs)


def fit(game: Any) -> None:
    inputs, wins = map(
        np.concatenate, zip(*(self_play(game, s) for s in range(GAMES)), strict=True)
    )

    def loss(weights: Any) -> tuple[float, Any]:
        logs = log_softmax(inputs @ weights, axis=1)
        slope = np.einsum("ps,psw->w", np.exp(logs) - wins, inputs)
        return -(wins * logs).sum() / len(wins), slope / len(wins)

    best = minimize(loss, np.zeros(inputs.shape[-1]), jac=True)
    print(f"{game.__name__}: log loss {best.fun:.3f}, against {np.log(PLAYERS):.3f} for a guess")
    print(tuple(map(tuple, best.x.reshape(-1, 2).round(2).tolist())))


if __name__ == "__main__":
    fit(kolliergame)
    fit(goldgame)
