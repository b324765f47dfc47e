"""The lecturer's desk for a live auction."""

import os
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import ClassVar

import ipywidgets
import pandas as pd

from gems_and_gold.auctions.bids import Debrief
from gems_and_gold.auctions.bids.settling import Model, check_model
from gems_and_gold.classroom import network
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.live import LiveRoom, Status
from gems_and_gold.classroom.server import LOOPBACK, RoomServer

from ..base.markup import button
from ..base.panel import Panel
from ..base.svg import Drawing, safe, stack, tag, text
from .debrief import DebriefPages
from .parts import Text, line, reveal, sized
from .settings import Settings, usual_auction
from .stage import ON_BINDER, Door, stage

_JOIN_SCREEN = 0  # in place of a round's number


class ClassRoom(Panel):
    """A live auction that students join from their phones, with its debrief.

    Bids are saved in `path` ("classroom.sqlite"), and a room that is already there is reopened.
    `simulated=24` makes it a rehearsal with made-up students, saved only if `path` is given.
    The room listens on this computer alone until you open it to the network.
    """

    # A kernel has at most one real room and one rehearsal, so running a cell again leaks nothing.
    _running: ClassVar[dict[bool, "ClassRoom"]] = {}

    def __init__(
        self,
        auction: Model | None = None,
        *,
        path: str | os.PathLike[str] | None = None,
        simulated: int = 0,
        seed: int | None = None,
        port: int | None = None,
        clock_seconds: float = 40,
    ) -> None:
        auction = usual_auction() if auction is None else check_model(auction)
        super().__init__()
        if path is None and not simulated:
            path = "classroom.sqlite"
        # The new room must be sound before the running one is stopped for it.
        self._room = LiveRoom(path, seed=seed, clock_seconds=clock_seconds)
        self._on_close.append(self._room.close)
        try:
            self._room.add_simulated(simulated)
            for is_rehearsal, other in list(self._running.items()):
                if is_rehearsal == bool(simulated) or (
                    path and other._room.path == self._room.path
                ):
                    other.close()
            # A rehearsal leaves the usual port to the real room, whose phones will look for it.
            self._server = RoomServer(self._room, port=0 if simulated and port is None else port)
        except BaseException:
            self.close()
            raise
        self._running[bool(simulated)] = self
        self._stopped = threading.Event()
        self._on_close += [self._server.stop, lambda: self._running.pop(bool(simulated))]
        self._hosts = [LOOPBACK]
        self._build(auction)
        threading.Thread(target=self._follow, name="gems-and-gold desk", daemon=True).start()

    @property
    def code(self) -> str:
        """The room code that students type."""
        return self._room.code

    @property
    def url(self) -> str:
        """The address in the QR code."""
        return self._door().url

    def open_to_network(self, is_open: bool = True) -> None:
        """Let other devices on this computer's network reach the student page, or stop them."""
        with self._lock:
            if is_open and network.on_binder():
                raise Refusal(ON_BINDER)
            if not (hosts := network.lan_addresses() if is_open else [LOOPBACK]):
                raise Refusal("This computer is on no network. Join the Wi-Fi, or start a hotspot.")
            self._server.open_to_network(is_open)
            self._hosts = hosts
            self._redraw()

    def open_round(self, auction: Model | None = None) -> None:
        """Deal values to everyone who is here, for `auction` or else the one in the controls."""
        with self._lock:
            self._room.open_round(self._settings.auction() if auction is None else auction)
            if auction is not None:
                self._settings.load(auction)
            self._redraw()

    def start_clock(self) -> None:
        """Start, or after a restart resume, the clock of an English or Dutch round."""
        self._room.start_clock()
        self._redraw()

    def close_round(self) -> None:
        """Settle the open round, tell each student their result, and show the debrief."""
        self._room.close_round()
        self._redraw()

    def results(self, round: int | None = None) -> pd.DataFrame:
        """One row for each seat in a closed round, or in all of them."""
        return self._room.results(round)

    def debrief(self, round: int | None = None, *, auction: Model | None = None) -> Debrief:
        """A closed round, by default the last, against its own theory or against `auction`."""
        return self._room.debrief(round, auction=auction)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Save the results as a CSV file that spreadsheets and `read_bids` can read."""
        self._room.export(path)

    def close(self) -> None:
        """Stop the server, and let go of the file. Every bid in it has been saved already."""
        if hasattr(self, "_stopped"):
            self._stopped.set()
        if hasattr(self, "_lock"):
            with self._lock:
                super().close()

    def _build(self, auction: Model) -> None:
        self._settings, self._pages = Settings(auction, "Next round"), DebriefPages()
        self._buttons = Text(on_click=self._guarded(self._clicked), layout={"flex": "1 1 0"})
        self._stage = Text(on_click=self._guarded(self._clicked))
        self._view = ipywidgets.Dropdown(description="Show", **sized(230))
        self._debriefed, self._is_drawing = _JOIN_SCREEN, False
        self._show(line(self._buttons, self._view), self._settings, self._stage, self._pages)
        self._watch(self._view, self._redraw)
        self._redraw()
        self._view.value = _JOIN_SCREEN  # a reopened room's phones need the way in first

    def _clicked(self, action: str) -> None:
        actions: dict[str, Callable[[], None]] = {
            "open": self.open_round,
            "start": self.start_clock,
            "close": self.close_round,
            "export": self._export_beside_the_room,
            "public": self.open_to_network,
            "private": lambda: self.open_to_network(False),
        }
        try:
            if action.startswith("host "):
                self._hosts.sort(key=lambda host: host != action.removeprefix("host "))
                self._redraw()
            else:
                actions[action]()
        except (ValueError, OSError) as error:
            self._say(str(error))

    def _export_beside_the_room(self) -> None:
        base = self._room.path or Path("simulated-class")
        names = (f"{base.stem}{f'-{k}' if k > 1 else ''}.csv" for k in count(1))
        target = next(path for name in names if not (path := base.with_name(name)).exists())
        self.export(target)
        self._say(f"Saved {target.name} in the folder {target.resolve().parent.name}.")

    def _follow(self) -> None:
        """Redraw on a timer: a redraw for every bid would hold up a hall of phones."""

        def redraw(notice: str) -> None:
            self._banner.html = notice  # which only a click of the lecturer's should clear
            self._redraw()

        seen = None
        while not self._stopped.wait(0.1):
            with self._lock:
                if seen != (seen := (self._room.revision, self._server.problem)):
                    self._guarded(redraw)(self._banner.html)

    def _door(self) -> Door:
        host, *others = self._hosts
        is_open, port = self._server.is_open_to_network, self._server.port
        return Door(host, port, self.code, is_open, tuple(others), network.on_binder())

    def _redraw(self) -> None:
        with self._lock:
            if self._is_drawing or self._stopped.is_set():
                return
            self._is_drawing = True
            try:
                self._draw(self._room.status(), self._door())
            finally:
                self._is_drawing = False

    def _draw(self, status: Status, door: Door) -> None:
        is_open = status.terms is not None
        closed = status.round - is_open
        if len(self._view.options) != closed + 1:
            numbers = range(1, closed + 1)
            rounds = [(f"Round {k}, {self._room.auction_of(k).format}", k) for k in numbers]
            self._view.options = [("Join screen", _JOIN_SCREEN), *rounds]
            self._view.value = closed
        shown = _JOIN_SCREEN if is_open else self._view.value
        if shown not in (_JOIN_SCREEN, self._debriefed):
            auction = self._room.auction_of(shown)
            self._pages.load(self._room.results(shown), auction, self._room.seed)
            self._debriefed = shown
        self._buttons.html = self._toolbar(status, door, shows_door=bool(shown))
        self._stage.html = "" if shown else stage(door, status)
        reveal(self._pages, shown)
        reveal(self._settings, not is_open)
        reveal(self._view, closed and not is_open)

    def _toolbar(self, status: Status, door: Door, *, shows_door: bool) -> str:
        def control(label: str, action: str, is_next: bool, is_allowed: bool = False) -> str:
            disabled = None if is_next or is_allowed else ""
            return button(label, action, kind="primary" if is_next else "", disabled=disabled)

        # Each button keeps its place, so that a double click cannot press the next one too.
        is_open = status.terms is not None
        parts = [
            control(f"Open round {status.round + (not is_open)}", "open", not is_open),
            control("Close round", "close", status.phase == "bidding", is_open),
        ]
        if status.price is not None:
            parts.append(control("Start clock", "start", status.phase != "running"))
        elif status.round and not is_open:
            parts.append(button("Export", "export"))
        if status.simulated:
            parts.append(tag("span", "Simulated class", class_="gg-label"))
        if shows_door and not door.on_binder:
            parts.append(tag("b", safe(f"{door.address} · {door.code} · {status.here} here")))
        if not door.is_open and status.terms and not status.simulated and not door.on_binder:
            parts.append(button("Open to the network", "public"))
        if self._server.problem:
            parts.append(tag("div", safe(self._server.problem), class_="gg-notice", role="alert"))
        return tag("div", *parts, class_="gg-row")

    def _picture(self) -> Drawing:
        """Without the address and the code, which are different every time."""
        words = "Simulated class" if self._room.status().simulated else "A live room"
        parts = [Drawing(300, 22, text(0, 16, words, 16, font_weight="bold")), super()._picture()]
        if not self._view.value:
            hint = "Run this cell to see the QR code, the address and the room code."
            parts.append(Drawing(460, 22, text(0, 16, hint)))
        return stack(parts)
