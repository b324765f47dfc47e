import os
import pickle
import signal
import subprocess
import sys
import textwrap
import threading
import time

import joblib
import pandas as pd
import psutil
import pytest

import goldgame
import kolliergame
from gems_and_gold import BotError, league, play_game, tournament
from kolliergame.bots import heuristic_bot, random_bot

ENTRIES = {"careful": heuristic_bot, "wild": random_bot, "wilder": random_bot}


def quiet(*arguments, **options):
    return tournament(*arguments, progress=False, **options)


@pytest.fixture(scope="module")
def results():
    return quiet(kolliergame, ENTRIES, games=12, seed=3)


def test_every_bot_plays_every_deal_from_every_seat(results):
    assert list(results) == ["game", "seat", "bot", "score", "win", "deal"]
    assert results["game"].tolist() == [game for game in range(12) for _ in range(3)]
    assert results["deal"].unique().tolist() == [3 * 10**9 + deal for deal in range(4)]
    assert results.groupby(["deal", "bot", "seat"]).size().tolist() == [1] * 36
    assert results.groupby("game")["win"].sum().tolist() == pytest.approx([1] * 12)


def test_any_game_can_be_played_again_from_its_rows(results):
    rows = results[results["game"] == 7]
    seated = {name: ENTRIES[name] for name in rows["bot"]}
    game = play_game(kolliergame, seated, seed=rows["deal"].iloc[0])
    assert game.state.scores() == tuple(rows["score"])
    assert game.state.winners() == tuple(rows["seat"][rows["win"] > 0])


def test_a_shared_win_is_split():
    """With one kind of gem there is no necklace, and with no money no cash to break the tie."""
    rules = kolliergame.Rules(
        gems={"jade": (1000, 3)}, set_aside=[], money=0, min_falling_commission=0
    )
    results = quiet(kolliergame, ENTRIES, games=3, rules=rules)
    assert results["win"].tolist() == pytest.approx([1 / 3] * 9)


def test_games_round_up_to_whole_deals_unless_seats_are_kept():
    assert quiet(kolliergame, ENTRIES, games=4)["game"].nunique() == 6
    kept = quiet(kolliergame, ENTRIES, games=4, rotate=False)
    assert kept["bot"].tolist() == list(ENTRIES) * 4
    assert kept["deal"].unique().tolist() == [0, 1, 2, 3]


def test_a_bot_that_cannot_be_imported_gives_the_same_result_on_two_workers():
    cell = {}
    exec("def mine(view, rng): return rng.choice(view.legal_moves()[:3])", cell)
    entries = {"mine": cell["mine"], "other": lambda view, rng: view.legal_moves()[0]}
    one, two = (quiet(goldgame, entries, games=8, workers=n) for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)


@pytest.mark.slow
def test_dask_gives_the_same_result(results, tmp_path):
    distributed = pytest.importorskip("distributed")

    def marking(view, rng):
        (tmp_path / str(os.getpid())).touch()
        return heuristic_bot(view, rng)

    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            local_directory=tmp_path / "dask",
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            **loopback,
        ) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        spread = quiet(kolliergame, ENTRIES | {"careful": marking}, games=12, seed=3, workers=-1)
        workers = set(client.run(os.getpid).values())
        faulty = ENTRIES | {"broken": lambda view, rng: "fly"}
        contest = league(kolliergame, faulty, table_size=3, games=4, workers=-1, progress=False)
        with pytest.raises(BotError, match="'wild', in seat 1"):
            quiet(kolliergame, ENTRIES | {"wild": lambda view, rng: "fly"}, games=30, workers=-1)
    pd.testing.assert_frame_equal(spread, results)
    alone = league(kolliergame, faulty, table_size=3, games=4, progress=False)
    pd.testing.assert_frame_equal(contest, alone)
    used = {int(path.name) for path in tmp_path.glob("[0-9]*")}
    assert used and used <= workers


@pytest.mark.parametrize("workers", [1, 2])
def test_an_exception_names_the_bot_the_seed_and_the_move(workers, recwarn):
    def fragile(view, rng):
        return heuristic_bot(view, rng) if view.round < 3 or view.seat != 1 else 1 / 0

    with pytest.raises(BotError) as caught:
        quiet(kolliergame, {"fragile": fragile} | ENTRIES, games=400, seed=2, workers=workers)
    error = caught.value
    assert (error.bot, error.game.seed, error.game.state.to_move) == ("fragile", 2 * 10**9, 1)
    assert error.game.state.view(1).round == 3
    assert str(error).startswith(
        f"The bot 'fragile', in seat 1, raised an error at move {len(error.game.moves) + 1} of "
        "the game with seed 2000000000. ZeroDivisionError: division by zero"
    )
    assert isinstance(error.__cause__, ZeroDivisionError)
    assert not recwarn
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.game.moves) == (str(error), error.game.moves)


@pytest.mark.slow
def test_a_failure_that_happens_only_in_a_worker_is_still_reported():
    home = os.getpid()

    def homesick(view, rng):
        return random_bot(view, rng) if os.getpid() == home else "pass the salt"

    with pytest.raises(BotError, match="illegal move 'pass the salt'"):
        quiet(kolliergame, ENTRIES | {"wild": homesick}, games=3, workers=2)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("open 99000", r"illegal move 'open 99000' at move \d .* careful cannot open \$99,000"),
        (None, "illegal move None .* Is a return statement missing"),
        (["falling"], r"illegal move \['falling'\]"),
    ],
)
def test_an_illegal_move_is_explained(move, words):
    with pytest.raises(BotError, match=words) as caught:
        play_game(kolliergame, ENTRIES | {"careful": lambda view, rng: move})
    assert caught.value.game.state.to_move == 0


def test_a_bot_that_cannot_travel_is_named_before_any_game():
    thing = threading.Lock()
    entries = ENTRIES | {"wild": lambda view, rng: thing and random_bot(view, rng)}
    with pytest.raises(ValueError, match=r"'wild' cannot be sent .* workers=1"):
        quiet(kolliergame, entries, workers=2)
    assert len(quiet(kolliergame, entries, games=3)) == 9


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "kollier"}, "the module kolliergame or goldgame"),
        ({"game": kolliergame.new_game()}, "the module kolliergame or goldgame"),
        ({"bots": [random_bot] * 3}, "a dict of names and bots"),
        ({"bots": ENTRIES | {"wild": "pass"}}, "The bot 'wild' must be a function"),
        ({"bots": {"alone": random_bot}}, "number of players in Kollier"),
        ({"rules": goldgame.Rules()}, "a kolliergame.Rules"),
        ({"games": 0}, "games must be a whole number"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"workers": 0}, "workers, unless it is -1"),
        ({"rotate": "no"}, "rotate must be true or false"),
    ],
)
def test_bad_input_is_named(change, words):
    with pytest.raises(ValueError, match=words):
        tournament(**{"game": kolliergame, "bots": ENTRIES} | change)


def test_the_progress_bar_counts_games_and_can_be_hidden(capsys):
    tournament(kolliergame, ENTRIES, games=6)
    assert "0/6" in capsys.readouterr().err
    quiet(kolliergame, ENTRIES, games=6)
    assert capsys.readouterr() == ("", "")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a SIGINT")
def test_an_interrupt_stops_the_workers_and_the_next_tournament_runs(tmp_path):
    script = """
        import os, pathlib, signal, time
        import goldgame
        from gems_and_gold import tournament

        def slow(view, rng):
            pathlib.Path(str(os.getpid())).touch()
            time.sleep(600)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            tournament(goldgame, {"a": slow, "b": slow}, workers=2, progress=False)
        except KeyboardInterrupt:
            bots = dict.fromkeys("ab", goldgame.bots.random_bot)
            print(len(tournament(goldgame, bots, games=2, workers=2, progress=False)), flush=True)
        input()
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        while len(workers := [int(path.name) for path in tmp_path.iterdir()]) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        rows = process.stdout.readline()
        alive = list(filter(psutil.pid_exists, workers))
        process.communicate("\n")
    assert (rows, alive) == ("4\n", [])
