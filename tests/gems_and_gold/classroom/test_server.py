"""Real sockets, on loopback only."""

import asyncio
import json
import secrets
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from scipy import stats
from tornado.websocket import websocket_connect

from gems_and_gold.auctions import Auction
from gems_and_gold.classroom import limits, network, server
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.server import RoomServer

AUCTION = Auction("first-price", bidders=2, distribution=stats.uniform(0, 100))


class Client:
    def __init__(self, runner, port):
        self._runner = runner
        self.socket = self._wait(lambda: websocket_connect(f"ws://127.0.0.1:{port}/socket"))

    def _wait(self, start):
        async def wait():
            return await asyncio.wait_for(start(), 30)

        return self._runner.run(wait())

    def send(self, message):
        text = message if isinstance(message, str) else json.dumps(message)
        self._wait(lambda: self.socket.write_message(text))

    def read(self, *kinds):
        """The next message of these kinds, or None once the connection has closed."""
        while text := self._wait(self.socket.read_message):
            if (message := json.loads(text))["type"] in kinds:
                return message
        return None

    def ask(self, message):
        self.send(message)
        return self.read("saved", "refused")

    def join(self, code, name, token=None):
        self.token = token or secrets.token_hex(16)
        return self.ask({"type": "join", "code": code, "name": name, "token": self.token})

    def bid(self, amount, **extra):
        return self.ask({"type": "bid", "round": 1, "amount": amount} | extra)


@pytest.fixture
def connect():
    with asyncio.Runner() as runner:
        clients = []
        yield lambda port: clients.append(Client(runner, port)) or clients[-1]
        for client in clients:
            client.socket.close()


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "_MISSED_HEARTBEATS", 100)  # these clients answer no ping
    with LiveRoom(tmp_path / "room.sqlite", seed=1) as room:
        running = RoomServer(room, port=0)
        yield running
        running.stop()


@pytest.fixture
def pair(served, connect):
    """Ada and Ben, in an open round."""
    clients = connect(served.port), connect(served.port)
    for client, name in zip(clients, ["Ada", "Ben"], strict=True):
        client.join(served.room.code.lower(), name)
    served.room.open_round(AUCTION)
    assert all(client.read("screen")["screen"]["control"] == "amount" for client in clients)
    return clients


def get(port, address):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", address)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_only_the_student_page_is_served(served):
    for address in ("/", "/page.js", "/page.css"):
        status, text = get(served.port, address)
        assert status == 200 and served.room.code not in text
    for address in ("/room.sqlite", "/server.py", "/../page.html", "/api/kernels", "/export"):
        assert get(served.port, address)[0] == 404


def test_a_bid_is_in_the_file_when_it_is_acknowledged(served, pair):
    assert "$12.50" in pair[0].bid("12,5")["screen"]["status"]
    with closing(sqlite3.connect(served.room.path)) as db:
        assert db.execute("SELECT student, amount FROM bids").fetchall() == [(1, 12.5)]


def test_a_bid_that_cannot_be_saved_is_not_acknowledged(served, pair):
    with closing(sqlite3.connect(served.room.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "not saved" in pair[0].bid("10")["reason"]
        assert "cannot be written" in served.problem
    assert pair[0].bid("10")["type"] == "saved"


def test_nobody_bids_as_another_or_works_the_lecturers_controls(served, pair, connect):
    ada, _ = pair
    stranger = connect(served.port)
    assert "Join the room first" in stranger.bid("1")["reason"]
    assert "taken" in stranger.join(served.room.code, "Ben")["reason"]
    assert ada.ask({"type": "close_round"})["type"] == "refused"
    ada.bid("7", student=2, name="Ben")
    served.room.close_round()
    assert dict(served.room.results().dropna(subset="bid")[["bidder", "bid"]].values) == {"Ada": 7}


def test_garbled_messages_are_refused_and_the_phone_plays_on(pair):
    ada, _ = pair
    for text in ["{", "[]", "[" * 1000, '{"type": "bid"}', '{"type": []}', '{"type": "join"}']:
        assert ada.ask(text)["type"] == "refused"
    for amount in ["", "nan", "-1", "1e400", "1,000", 5, "\ud800"]:
        assert ada.bid(amount)["type"] == "refused"
    assert ada.bid("5")["type"] == "saved"


def test_a_long_message_closes_only_that_connection(pair):
    assert pair[0].bid("1" * limits.MESSAGE_BYTES) is None
    assert pair[0].socket.close_code == 1009
    assert pair[1].bid("5")["type"] == "saved"


def test_too_many_messages_are_refused(pair, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0)
    answers = [pair[0].bid("5") for _ in range(limits.MESSAGE_BURST + 1)]
    assert answers[0]["type"] == "saved" and "Too fast" in answers[-1]["reason"]
    while pair[0].bid("5"):
        pass
    assert "Too many messages" in pair[0].socket.close_reason


def test_a_full_room_says_so(served, pair, connect, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    late = connect(served.port)
    assert late.read() is None and "full" in late.socket.close_reason


def test_a_second_tab_takes_over(served, pair, connect):
    pair[0].bid("9")
    screen = connect(served.port).join(served.room.code, "", pair[0].token)["screen"]
    assert screen["name"] == "Ada" and "$9" in screen["status"]
    assert pair[0].read() is None and "another tab" in pair[0].socket.close_reason


def test_a_silent_phone_is_dropped(connect, monkeypatch):
    monkeypatch.setattr(server, "HEARTBEAT_SECONDS", 0.05)
    with LiveRoom() as room:
        running = RoomServer(room, port=0)
        silent = connect(running.port)
        assert silent.read() is None and silent.socket.close_reason == "No answer."
        running.stop()


def test_every_acknowledged_bid_survives_a_killed_kernel(tmp_path, connect):
    script = """if True:
        import sys
        from gems_and_gold.auctions import Auction
        from gems_and_gold.classroom.live import LiveRoom
        from gems_and_gold.classroom.server import RoomServer
        room = LiveRoom(sys.argv[1])
        print(RoomServer(room, port=0).port, room.code, flush=True)
        input()
        room.open_round(Auction("all-pay", bidders=3))
        input()
    """
    command = [sys.executable, "-c", script, tmp_path / "room.sqlite"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as kernel:
        try:
            port, code = kernel.stdout.readline().split()
            clients = [connect(port) for _ in range(6)]
            for number, client in enumerate(clients):
                client.join(code, f"Student {number}")
            print(file=kernel.stdin, flush=True)
            for number, client in enumerate(clients):
                client.read("screen")
                assert client.bid(str(number))["type"] == "saved"
        finally:
            kernel.kill()
    with LiveRoom(tmp_path / "room.sqlite") as room:
        running = RoomServer(room)
        assert running.port == int(port)
        assert "$5" in connect(port).join(code, "", clients[5].token)["screen"]["status"]
        room.close_round()
        running.stop()
        assert sorted(room.results()["bid"]) == [0, 1, 2, 3, 4, 5]


def test_it_listens_on_loopback_until_it_is_opened(monkeypatch, connect):
    asked, really_bind = [], server.bind_sockets

    def bind_loopback_instead(port, address, *args, **options):
        asked.append(address)
        return really_bind(port, "127.0.0.1", *args, **options)

    monkeypatch.setattr(server, "bind_sockets", bind_loopback_instead)
    with LiveRoom() as room:
        running = RoomServer(room, port=0)
        assert asked == ["127.0.0.1"]
        for is_open in (True, False):
            running.open_to_network(is_open)
            assert get(running.port, "/")[0] == 200
        running.stop()
    assert asked == ["127.0.0.1", "0.0.0.0", "127.0.0.1"]


def test_a_port_in_use_is_named(served):
    with LiveRoom() as other, pytest.raises(ValueError, match=f"Port {served.port} is not free"):
        RoomServer(other, port=served.port)


def test_the_wifi_address_comes_before_containers_and_dead_links(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.2", "wlan0": "192.168.1.5"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
    assert network.lan_addresses() == ["192.168.1.5", "172.17.0.1"]
