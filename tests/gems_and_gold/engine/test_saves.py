import errno
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goldgame
import kolliergame
from gems_and_gold.engine import saves
from tests.playing import both_games, played, starts

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@both_games
@settings(max_examples=15)
@given(data=st.data(), names=st.lists(st.text(), min_size=6, max_size=6, unique=True))
def test_a_loaded_game_goes_on_as_the_unsaved_one_would(engine, data, names, tmp_path_factory):
    start, path = data.draw(starts(engine)), tmp_path_factory.mktemp("saves") / "game.json"
    options = {
        "players": names[: start.players],
        "rules": start.rules,
        "bot": engine.bots.random_bot,
    }
    game = played(engine, 30, **options)
    game.save(path)
    loaded = engine.load(path)
    while not game.state.is_over and len(game.moves) < 200:
        move = game.state.legal_moves()[-1]
        game.play(move)
        loaded.play(move)
    assert (loaded.players, loaded.states) == (game.players, game.states)


@pytest.mark.parametrize("version", range(1, saves.VERSION + 1))
@pytest.mark.parametrize(("engine", "name"), [(kolliergame, "kollier"), (goldgame, "black-friday")])
def test_every_released_format_still_opens_whole(engine, name, version):
    file = FIXTURES / f"{name}-v{version}.json"
    stored, game = json.loads(file.read_text()), engine.load(file)
    assert game.state.is_over
    assert (list(game.moves), list(game.players)) == (stored["moves"], stored["players"])
    assert game.rules == engine.Rules.from_toml(FIXTURES / f"{name}-v{version}.toml")


@both_games
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_opens(engine, path, encoding):
    game = played(engine, 20)
    game.save(path)
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert engine.load(str(path)).states == game.states


def test_a_rule_that_a_file_lacks_has_its_default(path):
    played(kolliergame, 20).save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"rules": {}}))
    assert kolliergame.load(path).rules == kolliergame.Rules()


@both_games
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda s: s.update(format_version=saves.VERSION + 1), "newer Gems & Gold"),
        (lambda s: s.update(format_version="1"), "format_version must be"),
        (lambda s: s.update(game="chess"), "a game of 'chess'"),
        (lambda s: s.pop("start"), "'start' is missing"),
        (lambda s: s["start"].update(cash=[1]), "cash, by seat, must be a list of 3"),
        (lambda s: s.update(seats=["person"]), "seats must be a list of 3"),
        (lambda s: s.update(beside_board={}), "shown must be"),
        (lambda s: s.update(moves=["pass"] * 100_001), "100,001 moves, and the limit is 100,000"),
        (lambda s: s.pop("seed"), "'seed' is missing"),
        (lambda s: s.update(seed=None), "seed must be"),
        (lambda s: s.update(seed=99), "its seed gives"),
        (lambda s: s.update(players=3), "players must be"),
        (lambda s: s.update(players=["A", "A", "B"]), "Two players"),
        (lambda s: s["rules"].update(dice=2), "no 'dice'"),
        (lambda s: s["moves"].append("cheat"), r"move \d+, 'cheat': \w+ cannot"),
        (lambda s: s["moves"].append({}), r"damaged at move \d+"),
        (lambda s: s["moves"].clear(), "move 1 is missing"),
        (lambda s: s.update(cash=[1, 2, 3]), r"its moves give cash .* not \[1, 2, 3\]"),
        (lambda s: s.update(scores=[]), "its moves give scores"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(engine, path, damage, cause):
    played(engine, 20).save(path)
    saved = json.loads(path.read_text())
    damage(saved)
    path.write_text(text := json.dumps(saved))
    with pytest.raises(ValueError, match=f"Cannot load game.json: .*{cause}"):
        engine.load(path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b'{"format_version": 1, "ga', "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[1, 2]", "not a saved game"),
        (b'{"cells": []}', "not a saved game"),
        (b"\x89PNG\xff", "JSON"),
        (b" " * 5_000_001, "too large"),
    ],
    ids=range(7),
)
def test_a_foreign_file_is_refused(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        goldgame.load(path)


def test_a_failed_save_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        goldgame.new_game().save(path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("precious", [path])
