"""The games at many tables, in a room with no sockets, and in one whose kernel is killed."""

import copy
import json
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import goldgame
import kolliergame
from gems_and_gold import Game
from gems_and_gold.classroom import Room, Tables
from gems_and_gold.classroom.activity import Clock, Group, Seat
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.server import RoomServer
from gems_and_gold.classroom.tables import MoveVote
from gems_and_gold.engine.beside_board import EnteredGame
from tests.classes import join
from tests.phones import doomed_room

both_games = pytest.mark.parametrize("game", [kolliergame, goldgame], ids=lambda g: g.__name__)
RUNNING = Clock(0, started=True, running=True)
SEATS = tuple(Seat(name, "student", k) for k, name in enumerate(["Ada", "Ben", "Cy"], start=1))


@pytest.fixture
def room(tmp_path):
    with LiveRoom(tmp_path / "room.sqlite", seed=1) as opened:
        yield opened


def seat(room, tables, students=3):
    join(room, *(f"Student {k}" for k in range(students)))
    room.open_round(tables)


def table(room, number=1):
    return room.played(1).states[number]


def mover(room):
    return table(room).seats[table(room).game.state.to_move].student


def move(room, chosen=None):
    state = table(room)
    action = {"type": "move", "move": chosen or state.bot_move(), "step": state.step}
    room.act(mover(room), 1, action)


def ticks_until_a_move(room):
    before = table(room).game
    return next(count for count in range(1, 200) if room.tick() or table(room).game is not before)


def at(tables, state):
    """A table of three students at this position."""
    laid = tables.start(Group(0, 1, 1, SEATS))
    return replace(laid, game=Game(state, laid.game.players, 0), makers=())


def last_moves(table, count):
    made = zip(table.movers, table.game.moves, strict=True)
    return [(place, move, by) for (place, by), move in made if by != "chance"][-count:]


@both_games
def test_a_whole_game_is_stored_saved_and_downloaded(game, room, tmp_path):
    rules = game.Rules(**{"money": 48_000} if game is kolliergame else {"start_cash": 30})
    seat(room, Tables(game, players=3, rules=rules), students=2)
    taps = 0
    while room.played():
        assert len(table(room).game.state.legal_moves()) > 1  # forced moves play themselves
        move(room)
        taps += 1
    with Room(room.path) as saved:
        (played,), results, prices = saved.games(), saved.results(1), saved.debrief()
    assert played.state.is_over
    assert played.rules == rules
    assert played.moves == table(room).game.moves
    assert played.players[2] == "(robot 3)"
    assert results["kind"].tolist() == ["student", "student", "robot"]
    assert tuple(results["score"]) == played.state.scores()
    assert tuple(results.index[results["won"]]) == played.state.winners()
    assert results["own_moves"].sum() == taps
    assert (results["bot_moves"] > 0).tolist() == [False, False, True]
    if game is goldgame:
        assert prices["crash"].sum() == played.state.view(None).crashes
    else:
        assert prices["lot"].tolist() == list(range(1, played.state.view(None).round + 1))
    (tmp_path / "mine.json").write_text(room.screen(1)["saved"]["text"])
    assert game.load(tmp_path / "mine.json").moves == played.moves
    room.export(tmp_path / "results.csv")
    assert "own_moves" in (tmp_path / "results.csv").read_text("utf-8")


@pytest.mark.slow
def test_a_room_s_games_open_without_importing_the_game_first(room):
    seat(room, Tables(goldgame))
    room.close_round()
    code = f"from gems_and_gold.classroom import Room; print(Room({str(room.path)!r}).games()[0])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).startswith("<Black Fri")


def test_bots_are_spread_out_and_latecomers_take_their_seats(room):
    seat(room, Tables(goldgame), students=9)
    kinds = [[seat.kind for seat in seats] for seats in room.played().seats.values()]
    assert kinds == [["student"] * 3 + ["robot"]] * 3
    assert len({table(room, number).game.seed for number in (1, 2, 3)}) == 3
    late = join(room, "Dee", "Eli", "Fay", "Gus")
    assert [room.screen(student)["title"][-1] for student in late] == list("1234")
    room.rename("Dee", "Dora")
    assert table(room).game.players[3] == "Dora"
    assert "Dora" in json.dumps(room.screen(late[0]))
    room.close_round()
    assert [game.state.is_over for game in room.games()] == [True] * 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "kolliergame"}, "a game's package"),
        ({"game": random}, "a game's package"),
        ({"players": 2}, "players"),
        ({"rules": goldgame.Rules()}, "kolliergame.Rules"),
        ({"seconds": 0}, "seconds"),
        ({"minutes": float("nan")}, "minutes"),
    ],
)
def test_bad_settings_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        Tables(**{"game": kolliergame} | options)


def test_a_room_s_file_cannot_import_what_is_not_a_game():
    with pytest.raises(ValueError, match="'this', which is not installed"):
        Tables.from_settings(Tables(goldgame).settings() | {"game": "this"})


def test_a_move_out_of_turn_twice_illegal_or_paused_is_refused(room):
    seat(room, Tables(goldgame))
    step, student = table(room).step, mover(room)
    action = {"type": "move", "move": "subsidy 1", "step": step}
    for sender, sent, reason in [
        (student % 3 + 1, action, "moved on"),
        (student, action | {"move": "silver 9"}, "not one of your moves"),
        (student, action | {"move": ["pass"]}, "did not understand"),
        (student, {"type": "order", "lot": 1, "amount": 0}, "standing order"),
    ]:
        with pytest.raises(Refusal, match=reason):
            room.act(sender, 1, sent)
    room.pause()
    assert "moves" not in room.screen(student)
    with pytest.raises(Refusal, match="paused"):
        room.act(student, 1, action)
    room.start_clock()
    room.act(student, 1, action)
    with pytest.raises(Refusal, match="moved on"):
        room.act(student, 1, action | {"move": "pass"})
    assert table(room).step == step + 1


def test_a_bot_moves_when_time_runs_out_and_the_student_can_come_back(room):
    seat(room, Tables(goldgame, players=2, seconds=10), students=2)
    slow = mover(room)
    assert ticks_until_a_move(room) == 30 + 1  # the first move allows for reading the guide
    assert room.screen(3 - slow)["news"][0][0] == "Time ran out: a bot moved"
    assert "a bot made your last move" in room.screen(slow)["notice"]
    move(room)
    assert ticks_until_a_move(room) == 10 + 1
    assert room.screen(slow)["is_away"]
    while mover(room) != slow:
        move(room)
    assert ticks_until_a_move(room) == 3 + 1
    while mover(room) != slow:
        move(room)
    room.act(slow, 1, {"type": "back"})
    assert (mover(room), room.screen(slow)["timer"]["left"]) == (slow, 10)
    room.tick()
    room.act(slow, 1, {"type": "back"})  # which buys no more time
    assert room.screen(slow)["timer"]["left"] == 9


def test_a_table_that_loses_the_wifi_is_not_rushed_through(room):
    seat(room, Tables(goldgame, players=2, seconds=10, minutes=None), students=2)
    while not all(room.screen(student)["is_away"] for student in (1, 2)):
        ticks_until_a_move(room)
    assert [ticks_until_a_move(room) for _ in range(3)] == [11] * 3


@both_games
@pytest.mark.parametrize("seconds", [6, 19])
def test_a_game_fits_in_25_minutes(game, seconds):
    """At 6 s a decision the students end it. At 19 s they are hurried, and then bots do."""
    tables = Tables(game)
    state = tables.start(Group(0, 1, 1, (*SEATS, Seat("Dee", "student", 4))))
    ticks, began, allowed = 0, 0, set()
    while not tables.is_over(state):
        clock, game = RUNNING._replace(ticks=(ticks := ticks + 1)), state.game
        state = tables.tick(state, clock, ())
        if state.game is game and ticks - began >= seconds:
            action = {"type": "move", "move": state.bot_move(), "step": state.step}
            state = tables.act(state, game.state.to_move, action, clock)
        if state.game is not game:
            began = ticks
            allowed.add(state.allowed)
    assert ticks <= 25 * 60
    if seconds == 6:
        assert sum(row["bot_moves"] for row in tables.rows(state)) == 0
    else:
        assert {20, 10} <= allowed


def test_bid_up_to_raises_by_one_step_until_its_limit():
    tables = Tables(kolliergame, players=3)
    state = at(tables, kolliergame.set_up(3, lot=["emerald"]).play("open 2000"))
    state = tables.act(state, 2, {"type": "order", "lot": 1, "amount": 9000}, RUNNING)
    assert tables.screen(state, 2, RUNNING)["order"] == "Your limit for this lot is $9,000."
    state = tables.act(state, 1, {"type": "order", "lot": 1, "amount": 5000}, RUNNING)
    bids = [(1, "bid 3000"), (2, "bid 4000"), (1, "bid 5000"), (2, "bid 6000"), (1, "pass")]
    assert last_moves(state, 5) == [(*made, "order") for made in bids]
    assert state.game.state.cash[2] == 20_000 - 6000
    # The next lot is Ben's to sell, and Cy's order has lapsed.
    state = tables.act(state, 1, {"type": "move", "move": "open 1000", "step": state.step}, RUNNING)
    assert state.game.state.to_move == 2
    with pytest.raises(Refusal, match="Too late"):
        tables.act(state, 2, {"type": "order", "lot": 1, "amount": 5000}, RUNNING)


def test_buy_at_waits_for_its_price_and_can_be_cancelled():
    tables = Tables(kolliergame, players=3)
    state = at(tables, kolliergame.set_up(3, lot=["emerald"]).play("falling"))
    state = tables.act(state, 2, {"type": "order", "lot": 1, "amount": 4000}, RUNNING)
    cancelled = tables.act(state, 2, {"type": "order", "amount": None}, RUNNING)
    order = {"type": "order", "lot": 1, "amount": 3000}
    assert tables.act(cancelled, 1, order, RUNNING).game.state.view(None).price == 6000
    view = tables.act(state, 1, order, RUNNING).game.state.view(None)
    assert (view.phase, view.buyer, view.price) == ("refusal", 2, 4000)


def test_a_standing_order_shows_on_no_other_phone():
    tables = Tables(kolliergame, players=3)
    state = at(tables, kolliergame.set_up(3, lot=["emerald"]).play("falling"))
    ordered = tables.act(state, 2, {"type": "order", "lot": 1, "amount": 4000}, RUNNING)
    same = [
        tables.screen(state, k, RUNNING) == tables.screen(ordered, k, RUNNING) for k in range(3)
    ]
    assert same == [True, True, False]


@pytest.mark.slow
def test_no_screen_depends_on_another_seat_s_shares_on_the_bag_or_on_the_seed():
    """Two tables differ in all three, and make the same public moves. Only seat 2 can tell."""
    tables = Tables(goldgame, players=3, rules=goldgame.Rules(start_cash=300))

    def dealt(colour, seed):
        game = EnteredGame(goldgame.new_state(3, rules=tables.rules), ("Ada", "Ben", "Cy"), seed)
        market = iter(goldgame.COLOURS * 4)
        while game.state.is_chance:
            (event,) = game.state.explain(game.state.legal_moves()[0])[:1]
            hand = ["green", "red", colour][event.data["seat"]] if event.kind == "deal" else None
            game.play(f"draw {hand or next(market)}")
        return game

    laid = tables.start(Group(0, 1, 1, SEATS))
    games, rng = [dealt("blue", 1), dealt("yellow", 2)], random.Random(0)
    for _ in range(100):
        makers = tuple("chance" if s.is_chance else "student" for s in games[0].states[:-1])
        pair = [replace(laid, game=copy.copy(game), makers=makers) for game in games]
        place = games[0].state.to_move
        if place is not None:
            for k in range(3):
                one, other = (tables.screen(state, k, RUNNING) for state in pair)
                assert (one == other) == (k != 2)
            one, other = (list(tables.presenter.ballot(game.state.view(place))) for game in games)
            assert one == other
        shared = [m for m in games[0].state.legal_moves() if m in games[1].state.legal_moves()]
        chosen = rng.choice([m for m in shared if place != 2 or "sell" not in m])
        for game in games:
            game.play(chosen)
    assert games[0].state.view(None).adjustments >= 2


def test_the_class_votes_on_a_move(room):
    seat(room, Tables(goldgame, players=2), students=4)
    move(room), move(room)
    vote = MoveVote.on(1, table(room))
    assert vote.choices == (
        "Take 1 subsidy for $20",
        *vote.choices[1:-1],
        "Sell their dearest share",
    )
    for votes, steps in [([0, 1], 0), ([0, 0, 1], 1)]:
        before, number = table(room).step, room.open_round(vote)
        for student, choice in enumerate(votes, start=1):
            room.act(student, number, {"type": "answer", "choice": choice})
        room.close_round()
        assert table(room).step == before + steps  # a tie plays nothing
    assert last_moves(table(room), 1) == [(0, "subsidy 1", "vote")]
    assert "with 2 of 3 votes" in room.screen(mover(room))["notice"]
    assert room.played().clock.running
    room.command({"type": "finish"}, group=2)
    assert [table(room, k).game.state.is_over for k in (1, 2)] == [False, True]
    room.close_round()
    assert room.results(1)["vote_moves"].sum() == 1


def test_a_ballot_offers_a_few_amounts_from_the_lowest_to_the_highest():
    view = kolliergame.set_up(3, lot=["emerald"]).view(0)
    moves = list(Tables(kolliergame).presenter.ballot(view).values())
    assert (moves[0], *moves[-2:], len(moves)) == ("open 1000", "open 20000", "falling", 7)


def test_timeouts_orders_and_latecomers_are_replayed(tmp_path):
    with LiveRoom(tmp_path / "room.sqlite", seed=1) as room:
        seat(room, Tables(kolliergame, seconds=4))
        ticks_until_a_move(room)
        (late,) = join(room, "Dee")
        room.act(late, 1, {"type": "order", "lot": 1, "amount": 1000})
        room.tick()
        before = [room.screen(student) for student in range(1, 5)]
    with LiveRoom(tmp_path / "room.sqlite") as room:
        room.start_clock()
        assert [room.screen(student) for student in range(1, 5)] == before


def test_a_step_leaves_the_state_before_it_as_it_was():
    tables = Tables(goldgame, players=3)
    state = tables.start(Group(0, 1, 1, SEATS))
    before = tables.record(state), state.game.players
    tables.finish(state), tables.named(state, SEATS[::-1]), tables.game_of(state).play("pass")
    assert (tables.record(state), state.game.players) == before


def test_a_latecomer_may_take_a_name_that_a_tablemate_gave_up(tmp_path):
    with LiveRoom(tmp_path / "room.sqlite", seed=1) as room:
        seat(room, Tables(kolliergame, players=3), students=2)
        room.rename("Student 0", "Ann")
        room.join(room.code, "Student 0", "a" * 32)
    with LiveRoom(tmp_path / "room.sqlite") as room:
        assert sorted(table(room).game.players) == ["Ann", "Student 0", "Student 1"]


def test_the_games_in_a_room_s_file_of_version_2_open_whole(tmp_path):
    """Kollier was finished by bots, and Black Friday was left under way."""
    fixture = Path(__file__).parents[2] / "fixtures" / "classroom-v2-tables.sqlite"
    with LiveRoom(shutil.copy(fixture, tmp_path)) as room:
        (kollier,), friday = room.games(1), room.played(2).states[1].game
        assert (len(kollier.moves), kollier.state.scores()) == (194, (185_000, 160_000, 264_000))
        assert room.results(1)["bot_moves"].tolist() == [46, 37, 43]
        assert (len(friday.moves), friday.state.cash) == (55, (5, 5, 2))
        assert friday.players == ("Ben", "Ann", "(robot 3)")


@pytest.mark.slow
def test_phones_carry_on_after_a_killed_kernel_and_hear_no_seed_until_the_end(tmp_path, connect):
    heard, screen = [], {}

    def hear(message):
        nonlocal screen
        heard.append(json.dumps(message))
        screen = message["screen"] | {key: screen[key] for key in message["same"]}

    def play(client, moves):
        for _ in range(moves):
            chosen = screen["moves"][0]["offers"][0][0]
            hear(client.ask({"type": "move", "round": 1, "move": chosen, "step": screen["step"]}))

    with doomed_room(tmp_path / "room.sqlite") as (port, code, lecturer):
        hear((first := connect(port)).join(code, "Ada"))
        lecturer("room.open_round(Tables(goldgame, seconds=3600, minutes=None))")
        hear(first.read("screen"))
        play(first, 12)
    acknowledged = screen
    with LiveRoom(tmp_path / "room.sqlite") as room:
        room.start_clock()
        running = RoomServer(room, port=0)
        try:
            hear((again := connect(running.port)).join(code, "", first.token))
            assert screen | {"timer": None} == acknowledged | {"timer": None}
            play(again, 3)
            assert screen["step"] > acknowledged["step"]
            seed = str(table(room).game.seed)
            assert not [text for text in heard if seed in text or str(room.seed) in text]
            room.close_round()
            hear(again.read("screen"))
        finally:
            running.stop()
        assert seed in heard[-1]
        assert str(room.seed) not in heard[-1]
        assert room.results()["own_moves"].sum() == 15
