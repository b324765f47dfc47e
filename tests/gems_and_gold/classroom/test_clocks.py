"""The English clock when phones go quiet, or the lecturer cuts it short."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gems_and_gold.classroom import phone_messages
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.server import RoomServer
from tests.classes import auction, by_name, join, price, run_clock_to, tap


def started(room, *names):
    """Everyone is in. Returns their numbers, and their values rounded down to a price."""
    students = join(room, *names)
    room.open_round(auction("english", len(names)))
    for student in students:
        tap(room, student, "enter")
    room.start_clock()
    return students, [int(float(room.screen(student)["value"][1:])) for student in students]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("closes_at", [30, 31, 110])
def test_closing_early_never_sells_to_one_who_dropped_out(seed, closes_at):
    with LiveRoom(seed=seed) as room:
        (ada, *_), (_, *values) = started(room, "Ada", "Ben", "Cy")
        run_clock_to(room, leaves_at := 110 if closes_at == 110 else 30)
        tap(room, ada, "press")
        run_clock_to(room, closes_at)
        room.close_round()
        assert not by_name(room, "won")["Ada"] and by_name(room, "bid")["Ada"] == leaves_at
        assert room.results()["paid"].sum() == max(closes_at, min(values))
        assert room.debrief().table["observed"].sum() == 1


@pytest.mark.slow
@given(st.integers(0, 50), st.integers(-3, 3), st.integers(-3, 9))
def test_a_phone_that_goes_quiet_never_wins_above_what_it_saw(seed, lost, rival):
    """Its link goes, and the rival leaves, within a few prices of its value."""
    with LiveRoom(seed=seed) as room:
        (ada, ben), (value, _) = started(room, "Ada", "Ben")
        last_seen, rival_leaves = max(value + lost, 0), max(value + rival, 0)
        while (now := price(room)) is not None:
            if now == rival_leaves:
                tap(room, ben, "press")
            lag = int(max(now - last_seen, 0))
            room.lags = {ada: None if lag > 6 else lag}
            room.tick()
        limit = max(value, last_seen)
        if rival_leaves != limit:
            assert by_name(room, "won")["Ada"] == (rival_leaves < limit)
        assert room.results()["paid"].sum() == min(limit, rival_leaves)


def test_a_slow_phone_may_still_choose_to_win_above_its_value(room):
    (ada, ben), _ = started(room, "Ada", "Ben")
    room.lags = {ada: 3}
    run_clock_to(room, 105)
    tap(room, ben, "press")
    run_clock_to(room, None)
    assert by_name(room, "paid")["Ada"] == 105 and not room.results()["automatic"].any()


def test_the_drop_outs_of_sleeping_phones_are_not_counted_as_their_bids(room):
    students, _ = started(room, *"ABCDEF")
    room.present.clear()
    run_clock_to(room, None)
    losers = room.results().query("not won")
    assert losers["automatic"].all() and room.debrief().fit is None
    loser = students["ABCDEF".index(losers["bidder"].iloc[0])]
    assert "The room dropped out for you" in room.screen(loser)["status"]


@pytest.mark.slow
def test_a_socket_that_stays_open_but_answers_nothing_leaves_at_its_value(connect, monkeypatch):
    monkeypatch.setattr(phone_messages, "MISSED_HEARTBEATS", 100)
    monkeypatch.setattr(phone_messages, "PATIENCE_SECONDS", 1000)
    with LiveRoom(seed=1, clock_seconds=1) as room:
        running = RoomServer(room, port=0)
        quiet, lively = connect(running.port), connect(running.port)
        quiet.join(room.code, "Ada")
        lively.join(room.code, "Ben")
        room.open_round(auction("english"))
        for phone in (quiet, lively):
            phone.ask({"type": "enter", "round": 1})
        room.start_clock()
        while "profit" not in (message := lively.read("ping", "screen")).get("screen", {}):
            if message["type"] == "ping":
                lively.send({"type": "pong"})
        running.stop()
        ada = room.results().set_index("bidder").loc["Ada"]
        assert (ada["bid"], ada["automatic"]) == (int(ada["value"]), True)
        assert ada["paid"] <= ada["value"]
