import threading
import time

import pytest

from gems_and_gold.auctions import read_bids
from gems_and_gold.classroom import network
from gems_and_gold.classroom.server import RoomServer
from widgets.classroom import ClassRoom


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    for room in list(ClassRoom._running.values()):
        room.close()


def servers():
    return sum(thread.name == "gems-and-gold room" for thread in threading.enumerate())


def test_a_rehearsal_of_every_format_is_labelled_and_leaves_no_file(tmp_path):
    room = ClassRoom(simulated=9, seed=1)
    for number, label in enumerate(dict(room._settings._format.options), start=1):
        room._settings._format.label = label
        room._buttons.click("open")
        assert f"Round {number}:" in room._stage.html
        room._buttons.click("close")
        assert room._pages.debrief.revenue == pytest.approx(room.results(number)["paid"].sum() / 3)
    assert number == 8
    assert "Simulated class" in room._buttons.html
    assert not list(tmp_path.iterdir())


def test_the_debrief_appears_when_the_clock_runs_out():
    room = ClassRoom(simulated=4, seed=1, clock_seconds=1)
    room._settings._format.label = "Dutch"
    room.open_round()
    room.start_clock()
    for _ in range(600):
        if room._pages.debrief is None:
            time.sleep(0.05)
    assert room._pages.debrief.table["won"].sum() == 1


def test_running_the_cell_again_replaces_the_server_and_keeps_the_room():
    before = servers()
    first = ClassRoom(port=0)
    first._room.join(first.code, "Ada", "0" * 32)
    url = first.url
    assert ClassRoom().url == url
    ClassRoom(path="another.sqlite", port=0).close()
    assert servers() == before


@pytest.mark.parametrize(
    "mistake", [{"path": "no/such/folder"}, {"seed": -1}, {"auction": "dutch"}]
)
def test_a_mistake_in_the_cell_leaves_the_running_room_alone(mistake):
    room = ClassRoom(port=0)
    with pytest.raises(ValueError):
        ClassRoom(**mistake)
    assert room._server._thread.is_alive()


def test_exports_never_overwrite(tmp_path):
    room = ClassRoom(simulated=4, seed=1)
    for action in ["open", "close", "export", "open", "close", "export"]:
        room._buttons.click(action)
    assert len(read_bids("simulated-class.csv")) == 4
    assert len(read_bids("simulated-class-2.csv")) == 8


def test_opening_to_the_network_changes_the_address(monkeypatch):
    def pretend(server, is_open):
        server.is_open_to_network = is_open

    monkeypatch.setattr(RoomServer, "open_to_network", pretend)
    monkeypatch.setattr(network, "lan_addresses", list)
    room = ClassRoom(port=0)
    room._stage.click("public")
    assert "on no network" in room._banner.html and room.url.startswith("http://127.0.0.1:")
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.5", "192.0.2.6"])
    room._stage.click("public")
    assert room.url.startswith("http://192.0.2.5:") and room.url in room._stage.html
    room._stage.click("host 192.0.2.6")
    assert room.url.startswith("http://192.0.2.6:")
    room._stage.click("private")
    assert room.url.startswith("http://127.0.0.1:")


def test_on_binder_it_points_to_the_file_route(monkeypatch):
    monkeypatch.setenv("BINDER_SERVICE_HOST", "binder")
    monkeypatch.setattr(RoomServer, "open_to_network", lambda *_: pytest.fail("It was opened."))
    room = ClassRoom(port=0)
    assert "phones cannot reach it" in room._stage.html and "ClassBids" in room._stage.html
    assert "QR" not in room._stage.html
    with pytest.raises(ValueError, match="Binder"):
        room.open_to_network()


def test_the_static_picture_is_the_same_every_time():
    assert len({ClassRoom(port=0)._repr_mimebundle_()["text/html"] for _ in range(2)}) == 1
