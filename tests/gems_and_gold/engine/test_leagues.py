import sys

import pandas as pd
import pytest

import goldgame
import kolliergame
from gems_and_gold import BotError, league, play_game, tournament, win_rates
from kolliergame.bots import heuristic_bot, random_bot

FAULTY = {
    "divides": lambda view, rng: 1 / 0,
    "silent": lambda view, rng: None,
    "leaves": lambda view, rng: sys.exit("bye"),
    "fails late": lambda view, rng: heuristic_bot(view, rng) if view.round < 9 else "fly",
    "shouts": lambda view, rng: random_bot(view, rng).upper(),
    "careful": heuristic_bot,
}


def quiet(*arguments, **options):
    return league(*arguments, progress=False, **options)


@pytest.mark.parametrize(
    ("game", "entries", "seats"), [(kolliergame, 30, 4), (kolliergame, 2, 3), (goldgame, 7, 2)]
)
def test_every_bot_plays_every_deal_once_from_every_seat(game, entries, seats):
    bots = {f"bot {n}": game.bots.heuristic_bot for n in range(entries)}
    results = quiet(game, bots, table_size=seats, games=entries + 1)
    assert results.groupby(["deal", "bot", "seat"]).size().tolist() == [1] * 2 * entries * seats
    assert results.groupby("game").win.sum().tolist() == pytest.approx([1] * 2 * entries)
    assert set(results.groupby("game").bot.nunique()) == {min(entries, seats)}
    assert set(win_rates(results).games) == {2 * seats} and set(results.forfeit) == {""}
    if entries == 30:
        assert results.groupby("game").bot.agg(frozenset).nunique() > 30  # the rivals change


@pytest.fixture(scope="module")
def results():
    return quiet(kolliergame, FAULTY, games=6, seed=3)


def test_a_bot_that_fails_forfeits_and_is_reported(caplog):
    results = quiet(kolliergame, FAULTY, games=12)
    assert results.groupby("bot").forfeit.agg(set).to_dict() == {
        "divides": {"raised ZeroDivisionError: division by zero"},
        "silent": {"played the illegal move None."},
        "leaves": {"raised SystemExit: bye"},
        "fails late": {"played the illegal move 'fly'."},
        "shouts": {""},
        "careful": {""},
    }
    assert not results[results.forfeit != ""][["score", "win"]].any(axis=None)
    for _, rows in results.groupby("game"):
        sound = rows[rows.forfeit == ""]
        assert rows.win.sum() == (len(sound) > 0)
        assert set(sound[sound.win > 0].score) <= {sound.score.max()}
    assert len(caplog.messages) == 4
    assert "'divides' forfeited 8 of 8 games. In the first, it raised Zero" in caplog.text


def test_a_forfeited_game_can_be_replayed_to_its_fault(results):
    rows = results[results.game == 0]
    with pytest.raises((BotError, SystemExit)):
        play_game(kolliergame, {name: FAULTY[name] for name in rows.bot}, seed=rows.deal.iloc[0])


@pytest.mark.slow
def test_neither_the_workers_nor_the_order_of_entries_change_the_result(results):
    backwards = dict(reversed(FAULTY.items()))
    spread = quiet(kolliergame, backwards, games=6, seed=3, workers=2)
    pd.testing.assert_frame_equal(spread, results)


@pytest.mark.parametrize(
    ("bots", "options", "said"),
    [
        ({"a": random_bot}, {}, "at least two bots"),
        ({"a": random_bot, 7: random_bot}, {}, "name must be text"),
        ({"a": random_bot, "b": None}, {}, "The bot 'b' must be a function"),
        (FAULTY, {"table_size": 7}, "number of players in Kollier"),
        (FAULTY, {"rules": goldgame.Rules()}, "rules"),
    ],
)
def test_bad_input_is_named(bots, options, said):
    with pytest.raises(ValueError, match=said):
        quiet(kolliergame, bots, **options)


def test_a_crowded_tournament_points_to_the_league():
    with pytest.raises(ValueError, match=r"league\(\) takes any number"):
        tournament(kolliergame, dict.fromkeys("abcdefg", random_bot))
