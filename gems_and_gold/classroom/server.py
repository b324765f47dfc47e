"""The web server that phones talk to. It runs on its own thread, so cells can run meanwhile."""

import asyncio
import gc
import re
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from gems_and_gold.classroom import limits, network, phone_messages, sockets
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.phones import RECONNECT, Phone
from gems_and_gold.common import checks

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
_RARELY = 1000  # collections of young objects between two full ones; Python's default is 10
USUAL_PORT = 8765

# The three addresses that make up the student page. No address leads to any other file.
_PAGE = {
    "": ("html", "text/html"),
    "page.css": ("css", "text/css"),
    "page.js": ("js", "text/javascript"),
}
_POLICY = (
    "default-src 'self'; connect-src 'self' ws: wss:; img-src data:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"  # a board's SVG has its own styles
)


class _Page(RequestHandler):
    def initialize(self, texts: dict[str, bytes]) -> None:
        self._texts = texts

    def get(self, address: str) -> None:
        self.set_header("Content-Type", f"{_PAGE[address][1]}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Connection", "close")  # a hall of idle connections would use up sockets
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", _POLICY)
        self.write(self._texts[address])


def _joined(suffix: str) -> bytes:
    """The page's own file of this kind, followed by every view's."""
    folder = Path(__file__).parent
    files = [folder / f"page.{suffix}", *sorted(folder.glob(f"views/*.{suffix}"))]
    return b"\n".join(file.read_bytes() for file in files)


class RoomServer:
    """Serves `room` on loopback. `port=None` takes the room's last port, or a free one."""

    def __init__(
        self, room: LiveRoom, *, port: int | None = None, public_url: str | None = None
    ) -> None:
        self.room = room
        self.is_open_to_network = False
        self._public = None if public_url is None else network.public_address(public_url)
        self.public_url = "".join(self._public or ())
        self._most_sockets = sockets.most_sockets()
        self.most_phones = sockets.most_phones(self._most_sockets)
        self._hall = phone_messages.Hall(room, self.most_phones)
        self._streams: set[IOStream] = set()
        listening = _first_free(room, port)
        self.port: int = listening[0].getsockname()[1]
        room.remember("port", self.port)
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, name="gems-and-gold room", daemon=True)
        self._thread.start()
        self._call(lambda: self._start(listening))

    def open_to_network(self, is_open: bool) -> None:
        """Listen on every interface, or on loopback again, which disconnects other devices."""
        if is_open != self.is_open_to_network:
            self._call(lambda: self._rebind(is_open))

    def stop(self) -> None:
        if self._thread.is_alive():
            asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()

    def _run(self) -> None:
        with _few_pauses(), asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            asyncio.set_event_loop(runner.get_loop())
            self._loop.run_forever()

    def _call(self, function: Callable[[], None]) -> None:
        """Run `function` on the server's thread, and wait for it."""

        async def call() -> None:
            function()

        asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def _start(self, listening: list[socket.socket]) -> None:
        origin, path = self._public or ("", "/")
        root = f"(?:{re.escape(path)}|/)"  # a proxy may or may not take its path off
        texts = {address: _joined(suffix) for address, (suffix, _) in _PAGE.items()}
        phone = {"phones": self._hall.phones, "receive": self._hall.receive, "origin": origin}
        self._application = Application(
            [
                (root + r"(|page\.css|page\.js)", _Page, {"texts": texts}),
                (root + "socket", Phone, phone),
            ],
            websocket_max_message_size=limits.MESSAGE_BYTES,
            log_function=lambda _handler: None,
        )
        self._servers: list[sockets.Doorman] = []
        self._listen(listening)
        self._timers = [
            PeriodicCallback(self._hall.pulse, 20),
            PeriodicCallback(
                self._hall.heartbeat,
                1000 * phone_messages.HEARTBEAT_SECONDS / phone_messages.SHIFTS,
            ),
        ]
        for timer in self._timers:
            timer.start()

    def _listen(self, listening: list[socket.socket]) -> None:
        server = sockets.Doorman(self._application, streams=self._streams, most=self._most_sockets)
        server.add_sockets(listening)
        self._servers.append(server)

    def _rebind(self, is_open: bool) -> None:
        self._servers[-1].stop()
        try:
            self._listen(_bind(self.port, EVERY_INTERFACE if is_open else LOOPBACK))
        except OSError as error:
            self.is_open_to_network = False
            self._listen(_bind(self.port, LOOPBACK))
            raise Refusal(f"Port {self.port} cannot be opened to the network: {error}.") from error
        self.is_open_to_network = is_open
        for phone in list(self._hall.phones):
            if not is_open and phone.request.remote_ip != LOOPBACK:
                phone.dismiss("The room was closed to the network.", RECONNECT)

    async def _shut_down(self) -> None:
        for timer in self._timers:
            timer.stop()
        self._servers[-1].stop()
        self._hall.flush()
        for phone in list(self._hall.phones):
            phone.hang_up("The room has stopped.")
        for server in self._servers:
            await server.close_all_connections()
        await asyncio.sleep(0.01)


@contextmanager
def _few_pauses() -> Iterator[None]:
    """Make full garbage collections rare. Each walks every game, and stops all phones meanwhile."""
    young, older, full = gc.get_threshold()
    if full >= _RARELY:  # another room has seen to it
        yield
        return
    gc.set_threshold(young, older, _RARELY)
    try:
        yield
    finally:
        gc.set_threshold(young, older, full)


def _bind(port: int, address: str) -> list[socket.socket]:
    return bind_sockets(port, address, socket.AF_INET, backlog=limits.STUDENTS)


def _first_free(room: LiveRoom, port: int | None) -> list[socket.socket]:
    if port is not None:
        port = checks.whole("port", port, least=0, most=65535)
        try:
            return _bind(port, LOOPBACK)
        except OSError as error:
            raise ValueError(f"Port {port} is not free. Choose another, or drop port=.") from error
    for candidate in [room.recall("port") or USUAL_PORT, *range(USUAL_PORT, USUAL_PORT + 20)]:
        try:
            return _bind(candidate, LOOPBACK)
        except OSError:
            continue
    return _bind(0, LOOPBACK)
