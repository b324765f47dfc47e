"""The web server that phones talk to. It runs on its own thread, so cells can run meanwhile."""

import asyncio
import socket
import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from gems_and_gold.auctions import checks
from gems_and_gold.classroom import limits
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.phones import Message, Phone, perform

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8765
HEARTBEAT_SECONDS = 3.0
_MISSED_HEARTBEATS = 3
_RECONNECT = 4001  # a close code after which the page tries again

# The three files that make up the student page. No address leads to any other.
_PAGE = {
    "": ("page.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
}


class _Page(RequestHandler):
    def get(self, address: str) -> None:
        name, kind = _PAGE[address]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Connection", "close")  # a hall of idle connections would use up sockets
        self.set_header("X-Content-Type-Options", "nosniff")
        policy = "default-src 'self'; connect-src 'self' ws:; img-src data:; frame-ancestors 'none'"
        self.set_header("Content-Security-Policy", policy)
        self.write(Path(__file__).with_name(name).read_bytes())


class RoomServer:
    """Serves ``room`` on loopback. ``port=None`` takes the room's last port, or a free one."""

    def __init__(self, room: LiveRoom, *, port: int | None = None) -> None:
        self.room = room
        self.is_open_to_network = False
        self.problem = ""  # why the latest change could not be saved
        self._phones: set[Phone] = set()
        self._inbox: list[tuple[Phone, Message]] = []
        self._told = room.news
        sockets = _first_free(room, port)
        self.port: int = sockets[0].getsockname()[1]
        room.port = self.port
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, name="gems-and-gold room", daemon=True)
        self._thread.start()
        self._call(lambda: self._start(sockets))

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
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            asyncio.set_event_loop(runner.get_loop())
            self._loop.run_forever()

    def _call(self, function: Callable[[], None]) -> None:
        """Run ``function`` on the server's thread, and wait for it."""

        async def call() -> None:
            function()

        asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def _start(self, sockets: list[socket.socket]) -> None:
        self._application = Application(
            [
                (r"/(|page\.css|page\.js)", _Page),
                ("/socket", Phone, {"phones": self._phones, "receive": self._receive}),
            ],
            websocket_max_message_size=limits.MESSAGE_BYTES,
            log_function=lambda _handler: None,
        )
        self._servers: list[HTTPServer] = []
        self._listen(sockets)
        self._timers = [
            PeriodicCallback(self._pulse, 20),
            PeriodicCallback(self._heartbeat, 1000 * HEARTBEAT_SECONDS),
        ]
        for timer in self._timers:
            timer.start()

    def _listen(self, sockets: list[socket.socket]) -> None:
        server = HTTPServer(
            self._application,
            max_body_size=limits.MESSAGE_BYTES,
            idle_connection_timeout=5,
            body_timeout=5,
        )
        server.add_sockets(sockets)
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
        for phone in list(self._phones):
            if not is_open and phone.request.remote_ip != LOOPBACK:
                phone.dismiss("The room was closed to the network.", _RECONNECT)

    async def _shut_down(self) -> None:
        for timer in self._timers:
            timer.stop()
        self._servers[-1].stop()
        self._flush()
        for phone in list(self._phones):
            connection = phone.ws_connection
            phone.dismiss("The room has stopped.", _RECONNECT)
            if connection and connection.stream:
                connection.stream.close()  # without waiting for a phone that may be asleep
        for server in self._servers:
            await server.close_all_connections()
        await asyncio.sleep(0.01)

    def _receive(self, phone: Phone, message: Message) -> None:
        if not self._inbox:
            self._loop.call_later(0.005, self._flush)
        self._inbox.append((phone, message))

    def _flush(self) -> None:
        """Save all waiting messages in one commit, and only then answer any of them."""
        inbox, self._inbox = self._inbox, []
        if not inbox:
            return
        senders = {phone: phone.student for phone, _ in inbox}
        refusals: list[str | None] = []
        try:
            with self.room.batch():
                for phone, message in inbox:
                    try:
                        senders[phone] = perform(self.room, senders[phone], message)
                        refusals.append(None)
                    except Refusal as refusal:
                        refusals.append(str(refusal))
        except (sqlite3.Error, OSError) as error:
            self.problem = f"The room's file cannot be written: {error}."
            for phone, _ in inbox:
                phone.refuse("That was not saved. Try again, and tell the lecturer.")
            return
        self.problem = ""
        for (phone, _), reason in zip(inbox, refusals, strict=True):
            if reason is not None:
                phone.refuse(reason)
            elif (student := senders[phone]) is not None:
                self._identify(phone, student)
                phone.shown = self.room.screen(student)
                phone.send({"type": "saved", "screen": phone.shown})

    def _identify(self, phone: Phone, student: int) -> None:
        if phone.student is None:
            for other in [other for other in self._phones if other.student == student]:
                other.dismiss("You are now playing in another tab. Reload to play here.")
            phone.student = student

    def _pulse(self) -> None:
        """Note who is here, move the clock, and tell each phone what has changed for it."""
        self.room.present = {phone.student for phone in self._phones if phone.student is not None}
        try:
            self.room.advance()
            if self._told != (news := self.room.news):
                for phone in self._phones:
                    if phone.student and phone.shown != (shown := self.room.screen(phone.student)):
                        phone.shown = shown
                        phone.send({"type": "screen", "screen": shown})
                self._told = news
        except (sqlite3.Error, OSError) as error:
            self.problem = f"The room's file cannot be written: {error}."

    def _heartbeat(self) -> None:
        """A sleeping phone closes nothing, so only its silence shows that it has gone."""
        for phone in list(self._phones):
            phone.silence += 1
            if phone.silence > _MISSED_HEARTBEATS:
                phone.dismiss("No answer.", _RECONNECT)
            else:
                phone.send({"type": "ping"})


def _bind(port: int, address: str) -> list[socket.socket]:
    return bind_sockets(port, address, socket.AF_INET, backlog=limits.CONNECTIONS)


def _first_free(room: LiveRoom, port: int | None) -> list[socket.socket]:
    if port is not None:
        port = checks.whole("port", port, least=0, most=65535)
        try:
            return _bind(port, LOOPBACK)
        except OSError as error:
            raise ValueError(f"Port {port} is not free. Choose another, or drop port=.") from error
    for candidate in [room.port or USUAL_PORT, *range(USUAL_PORT, USUAL_PORT + 20)]:
        try:
            return _bind(candidate, LOOPBACK)
        except OSError:
            continue
    return _bind(0, LOOPBACK)
