import contextvars
import queue
import re
import sqlite3
import threading
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from gems_and_gold.auctions import read_bids
from gems_and_gold.classroom import network
from gems_and_gold.classroom.server import RoomServer
from tests.classes import auction
from tests.phones import get
from tests.widgets.on_screen import (
    all_text,
    choose,
    click,
    control,
    html,
    move,
    notices,
    on_show,
    part,
    text,
    until,
)
from widgets.base.markup import Markup
from widgets.classroom import ClassRoom
from widgets.classroom.asking import ask
from widgets.classroom.debrief import DebriefPages


@pytest.fixture
def open_room(tmp_path, monkeypatch):
    """`ClassRoom`, in a scratch folder, and closed after the test."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as rooms:
        yield lambda *given, **options: rooms.enter_context(closing(ClassRoom(*given, **options)))


def debrief_on_show(room):
    return next((pages.debrief for pages in on_show(room, DebriefPages)), None)


def servers():
    return sum(thread.name == "gems-and-gold room" for thread in threading.enumerate())


@pytest.mark.slow
def test_a_rehearsal_of_every_format_is_labelled_and_leaves_no_file(open_room, tmp_path):
    room = open_room(simulated=9, seed=1)
    for number, label in enumerate(dict(control(room, "Format").options), start=1):
        choose(room, "Format", label)
        click(room, "open")
        assert f"Round {number}:" in html(room)
        click(room, "close")
        assert debrief_on_show(room).revenue == pytest.approx(
            room.results(number).groupby("group")["paid"].sum().mean()
        )
    assert number == 15
    assert "Simulated class" in html(room)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_debrief_appears_when_the_clock_runs_out(open_room):
    room = open_room(simulated=4, seed=1, clock_seconds=1)
    choose(room, "Format", "Dutch")
    room.open_round()
    room.start_clock()
    until(lambda: debrief_on_show(room))
    assert debrief_on_show(room).table["won"].sum() == 1


@pytest.mark.slow
def test_running_the_cell_again_replaces_the_server_and_keeps_the_room(open_room, join):
    before = servers()
    first = open_room(port=0)
    join(first, "Ada")
    url = first.url
    assert open_room().url == url
    open_room(path="another.sqlite", port=0).close()
    assert servers() == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "mistake", [{"path": "no/such/folder"}, {"seed": -1}, {"auction": "dutch"}]
)
def test_a_mistake_in_the_cell_leaves_the_running_room_alone(open_room, mistake):
    room = open_room(port=0)
    with pytest.raises(ValueError):
        open_room(**mistake)
    assert get(urlsplit(room.url).port, "/")[0] == 200


@pytest.mark.slow
def test_exports_never_overwrite(open_room, tmp_path):
    room = open_room(simulated=4, seed=1)
    for action in ["open", "close", "export", "open", "close", "export"]:
        click(room, action)
    assert len(read_bids("simulated-class.csv")) == 4
    assert len(read_bids("simulated-class-2.csv")) == 8


@pytest.mark.slow
def test_opening_to_the_network_changes_the_address(open_room, monkeypatch):
    def pretend(server, is_open):
        server.is_open_to_network = is_open

    monkeypatch.setattr(RoomServer, "open_to_network", pretend)
    monkeypatch.setattr(network, "lan_addresses", list)
    room = open_room(port=0)
    click(room, "public")
    assert "on no network" in notices(room) and room.url.startswith("http://127.0.0.1:")
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.5", "192.0.2.6"])
    click(room, "public")
    assert room.url.startswith("http://192.0.2.5:") and room.url in html(room)
    click(room, "host 192.0.2.6")
    assert room.url.startswith("http://192.0.2.6:")
    click(room, "private")
    assert room.url.startswith("http://127.0.0.1:")


def test_on_binder_it_points_to_the_file_route(open_room, monkeypatch):
    monkeypatch.setenv("BINDER_SERVICE_HOST", "binder")
    monkeypatch.setattr(RoomServer, "open_to_network", lambda *_: pytest.fail("It was opened."))
    room = open_room(port=0)
    assert "phones cannot reach it" in html(room) and "ClassBids" in html(room)
    assert "QR" not in html(room)
    with pytest.raises(ValueError, match="Binder"):
        room.open_to_network()


@pytest.mark.slow
def test_the_static_picture_is_the_same_every_time(open_room):
    assert len({open_room(port=0)._repr_mimebundle_()["text/html"] for _ in range(2)}) == 1


def test_the_public_address_goes_in_the_qr_code_and_needs_no_open_network(open_room):
    room = open_room(port=0, public_url="https://example.org/auction")
    assert room.url == f"https://example.org/auction/#{room.code}"
    assert f"QR code for {room.url}" in html(room) and "Phones cannot" not in html(room)


@pytest.mark.slow
def test_the_next_rounds_settings_outlive_a_restart_until_the_cell_is_changed(open_room, join):
    room = open_room(auction(bidders=3), port=0, seed=1)
    join(room, "Ada", "Ben")
    choose(room, "Format", "Common value, dutch")
    move(room, "Group size", 5)
    move(room, "Same groups", True)
    again = open_room(auction(bidders=3), port=0)
    join(again, "Cy", "Di")
    click(again, "open")
    assert "Dutch auction, common value, groups of 5" in html(again)
    click(again, "close")
    assert control(again, "Same groups").value
    assert control(again, "Show").label == "Round 1: Dutch auction, common value"
    assert control(open_room(auction("english"), port=0), "Format").label == "English"


@pytest.mark.slow
def test_a_file_that_cannot_be_written_is_one_notice_that_goes_with_its_cause(open_room):
    room = open_room(path="room.sqlite", simulated=40, seed=1)
    room.open_round()
    with closing(sqlite3.connect("room.sqlite")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        click(room, "close")
        assert notices(room).count("cannot be written: database is locked") == 1
    click(room, "close")
    assert "cannot be written" not in all_text(room) and len(room.results()) == 40


@pytest.mark.slow
def test_the_screen_is_redrawn_in_the_cells_context_as_ipykernel_7_0_needs(open_room, join):
    cell, seen = contextvars.ContextVar("shell_parent"), queue.Queue()
    cell.set("the cell")
    room = open_room(port=0)
    (stage,) = (it for it in on_show(room, Markup) if "Students here" in it.html)
    stage.observe(lambda _: seen.put(cell.get(None)), "html")
    join(room, "Ada")
    assert seen.get(timeout=30) == "the cell"


@pytest.mark.slow
def test_the_leaderboard_shows_no_name_until_asked_and_the_series_has_every_auction(open_room):
    room = open_room(simulated=8, seed=1)
    for format in ("first-price", "second-price"):
        room.open_round(auction(format))
        room.close_round()
    choose(room, "Show", "All auctions together")
    assert list(part(room, "Series").series.debriefs) == [1, 2]
    choose(room, "Show", "Leaderboard")
    assert "Total profit" in text(room) and "Simulated 0" not in all_text(room)
    move(room, "Show names", True)
    assert room.leaderboard()["name"][0] in text(room)


@pytest.mark.slow
def test_a_lesson_asks_the_real_room_and_answers_stay_hidden_until_it_closes(open_room, join):
    open_room(simulated=2)
    assert ask("Which?") is None
    room = open_room(port=0, seed=1)
    phones = join(room, *map(str, range(12)))
    asked = ask("How much?")
    for phone, number in zip(phones, [*range(41, 51), 10**9], strict=False):
        phone.ask({"type": "answer", "round": 1, "number": str(number)})
    assert asked.progress() == (11, 12)
    until(lambda: "11 of 12" in text(room))
    assert "Median" not in all_text(room) and "46" not in all_text(room).split()
    tally = re.sub("<.*?>", " ", asked.close()).split()
    assert " ".join(tally).startswith("Median 46 ") and " ".join(tally).endswith("52 or more 1")
