import asyncio
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from gems_and_gold.classroom import phone_messages
from tests.phones import Client
from tests.widgets.on_screen import text, until


@pytest.fixture
def join(monkeypatch):
    """`join(room, *names)` gives each a phone in a `ClassRoom`, and waits until it counts them."""
    monkeypatch.setattr(phone_messages, "MISSED_HEARTBEATS", 100)  # these phones answer no ping
    with asyncio.Runner() as runner, ExitStack() as sockets:

        def join(room, *names):
            phones = [Client(runner, urlsplit(room.url).port) for _ in names]
            for phone, name in zip(phones, names, strict=True):
                sockets.callback(phone.socket.close)
                assert phone.join(room.code, name)["type"] == "saved"
            until(lambda: f"Students here {len(names)}" in text(room))
            return phones

        yield join
