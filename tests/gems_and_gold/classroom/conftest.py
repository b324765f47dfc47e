import asyncio

import pytest

from gems_and_gold.classroom import phone_messages
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.server import RoomServer
from tests.phones import Client


@pytest.fixture
def room(tmp_path):
    with LiveRoom(tmp_path / "room.sqlite", seed=1) as room:
        yield room


@pytest.fixture
def served(room, monkeypatch):
    monkeypatch.setattr(phone_messages, "MISSED_HEARTBEATS", 100)  # these clients answer no ping
    running = RoomServer(room, port=0)
    yield running
    running.stop()


@pytest.fixture
def connect():
    with asyncio.Runner() as runner:
        clients = []
        yield lambda *where: clients.append(Client(runner, *where)) or clients[-1]
        for client in clients:
            client.socket.close()
