"""A seed and the players' decisions always give the same game. Saved games depend on that."""

import tomllib
from pathlib import Path

import pytest

from tests.playing import both_games

STORED = tomllib.loads((Path(__file__).parents[2] / "fixtures/playthroughs.toml").read_text())


@both_games
@pytest.mark.parametrize("number", range(3))
def test_a_stored_game_replays_to_the_same_draws_and_scores(engine, number):
    stored = STORED[engine.__name__][number]
    rules = engine.Rules(**stored.get("rules", {}))
    game = engine.new_game(stored["players"], seed=stored["seed"], rules=rules)
    for move in stored["moves"]:
        if not move.startswith(("reveal", "draw")):
            game.play(move)
    assert list(game.moves) == stored["moves"]
    assert list(game.state.scores()) == stored["scores"]
    assert list(game.state.cash) == stored["cash"]
    assert list(game.state.winners()) == stored["winners"]
