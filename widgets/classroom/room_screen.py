"""What `ClassRoom` shows, and how it follows the room. Its public methods are in class_room.py."""

import contextvars
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets

from gems_and_gold.classroom import network
from gems_and_gold.classroom.activity import Activity
from gems_and_gold.classroom.auction import AuctionRound
from gems_and_gold.classroom.limits import Refusal, Unsaved
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.rounds import Round
from gems_and_gold.classroom.server import LOOPBACK, RoomServer
from gems_and_gold.common.svg import Drawing, safe, stack, tag, text

from ..base.markup import button
from ..base.panel import Panel
from .class_pages import Leaderboard, Series, Students
from .join_screen import ON_BINDER, Door, stage
from .next_round import NextRound
from .parts import Text, line, reveal, sized

_NOW = 0  # in place of a round's number: the join screen, or the open round
_PAGES = {"students": Students, "leaderboard": Leaderboard, "series": Series}


class Front(Panel):
    """A toolbar, the next round's controls, and one page: the stage, a desk, or the class."""

    _room: LiveRoom
    _server: RoomServer
    _stopped: threading.Event

    def _build(self, given: Activity[Any]) -> None:
        self._hosts = [LOOPBACK]
        self._next = NextRound(self._room, given)
        self._buttons = Text(on_click=self._guarded(self._clicked), layout={"flex": "1 1 0"})
        self._stage = Text(on_click=self._guarded(self._clicked))
        self._view = ipywidgets.Dropdown(description="Show", **sized(270))
        self._page = ipywidgets.VBox()
        self._extras: dict[str, Any] = {}
        self._on_close.append(self._close_pages)
        self._actions: dict[str, Callable[[], object]] = {}
        self._progress: object = None  # which round is open, and which closed last
        self._drawn: object = None
        self._is_drawing = False
        self._show(line(self._buttons, self._view), self._next, self._stage, self._page)
        self._watch(self._view, self._redraw)
        self._redraw()
        self._view.value = _NOW  # a reopened room's phones need the way in first
        # ipykernel 7.0 keeps the cell's identity in a context variable, which a thread lacks.
        follow = contextvars.copy_context().run
        threading.Thread(
            target=follow, args=[self._follow], name="gems-and-gold desk", daemon=True
        ).start()

    def _follow(self) -> None:
        """Redraw on a timer: a redraw for every bid would hold up a hall of phones."""
        seen = None
        while not self._stopped.wait(0.1):
            with self._lock:
                if seen != (seen := self._room.revision):
                    self._guarded(self._redraw, clears=False)()

    def _clicked(self, action: str) -> None:
        """A click on a button that has since gone, as when a clock has run out, does nothing."""
        try:
            if action in ("public", "private"):
                self._open_to_network(action == "public")
            elif action.startswith("host "):
                self._hosts.sort(key=lambda host: host != action.removeprefix("host "))
            elif action in self._actions:
                self._actions[action]()
        except Unsaved:
            pass  # the toolbar shows the room's problem for as long as it lasts
        except (ValueError, OSError) as error:
            self._say(str(error))
        self._redraw()

    def _open_to_network(self, is_open: bool) -> None:
        if is_open and network.on_binder():
            raise Refusal(ON_BINDER)
        if not (hosts := network.lan_addresses() if is_open else [LOOPBACK]):
            raise Refusal("This computer is on no network. Join the Wi-Fi, or start a hotspot.")
        self._server.open_to_network(is_open)
        self._hosts = hosts

    def _open_next(self) -> None:
        self._room.open_round(self._next.activity(), keep_groups=self._next.keeps_groups)

    def _export_beside_the_room(self) -> None:
        base = self._room.path or Path("simulated-class")
        names = (f"{base.stem}{f'-{k}' if k > 1 else ''}.csv" for k in count(1))
        target = next(path for name in names if not (path := base.with_name(name)).exists())
        self._room.export(target)
        self._say(f"Saved {target.name} in the folder {target.resolve().parent.name}.")

    def _door(self) -> Door:
        server, (host, *others) = self._server, self._hosts
        return Door(
            page=server.public_url or f"http://{host}:{server.port}/",
            code=self._room.code,
            is_open=server.is_open_to_network,
            is_proxied=bool(server.public_url),
            other_hosts=tuple(others),
            on_binder=network.on_binder() and not server.public_url,
            port=server.port,
            most_phones=server.most_phones,
        )

    def _redraw(self) -> None:
        with self._lock:
            if self._is_drawing or self._stopped.is_set():
                return
            self._is_drawing = True
            try:
                self._draw(self._room.played(), self._door())
            finally:
                self._is_drawing = False

    def _draw(self, current: Round | None, door: Door) -> None:
        last = self._room.last_closed
        if self._progress != (progress := (current and current.number, last)):
            self._progress = progress
            self._view.options = self._menu(current)
            self._view.value = _NOW if current else last
        here, shown = len(self._room.present) + self._room.simulated, self._view.value
        headline = ""
        if current and shown == _NOW:
            headline = self._next.desk(current.activity.kind).headline(current)
        is_staged = shown == _NOW and bool(headline or not current)
        self._buttons.html = self._toolbar(current, door, None if is_staged else here)
        self._stage.html = stage(door, here, headline) if is_staged else ""
        reveal(self._next, not current)
        self._page.children = () if is_staged else (self._drawn_page(shown, current),)

    def _menu(self, current: Round | None) -> list[tuple[str, object]]:
        menu: list[tuple[str, object]] = [("This round" if current else "Join screen", _NOW)]
        menu += [(f"Round {k}: {title}", k) for k, title in self._room.titles().items()]
        if auctions := self._room.closed(AuctionRound):
            if len(auctions) > 1:
                menu.append(("All auctions together", "series"))
            menu.append(("Leaderboard", "leaderboard"))
        return [*menu, ("Students", "students")]

    def _drawn_page(self, shown: Any, current: Round | None) -> Panel:
        """A page about closed rounds is drawn once, so that its own controls stay as they are."""
        is_new = self._drawn != (drawn := (shown, self._room.last_closed))
        self._drawn = drawn
        if isinstance(shown, int):
            played = current if shown == _NOW else self._room.played(shown)
            assert played is not None
            desk = self._next.desk(played.activity.kind)
            if is_new or not played.is_closed:
                desk._guarded(desk.show, clears=False)(played)
            return desk
        if shown not in self._extras:
            self._extras[shown] = _PAGES[shown](self._room)
        page: Panel = self._extras[shown]
        if is_new or shown == "students":
            self._extras[shown].draw()
        return page

    def _toolbar(self, current: Round | None, door: Door, here: int | None) -> str:
        """With `here`, it also shows the way in."""
        room, actions = self._room, {}

        def control(label: str, action: str, do: Any, *, is_next: bool = False) -> str:
            if do:
                actions[action] = do
            kind = "primary" if is_next and do else ""
            return button(label, action, kind=kind, disabled=None if do else "", data_once="")

        more = self._next.desk(current.activity.kind).buttons(current) if current else {}
        has_clock = current is not None and room.has_clock(current)
        # Each button keeps its place, so that a double click cannot press the next one too.
        number = current.number if current else room.round + 1
        close = current and (lambda: room.close_round(number))
        parts = [
            control(f"Open round {number}", "open", not current and self._open_next, is_next=True),
            control("Close round", "close", close, is_next=not (has_clock or more)),
        ]
        if current and has_clock:
            is_running = current.clock.running
            parts.append(
                control("Start clock", "start", not is_running and room.start_clock, is_next=True)
            )
            parts.append(control("Pause", "pause", is_running and room.pause))
        for place, (label, do) in enumerate(more.items()):
            parts.append(control(label, f"do {label}", do, is_next=not (place or has_clock)))
        if room.last_closed and not current:
            parts.append(control("Export", "export", self._export_beside_the_room))
        self._actions = actions
        if room.simulated:
            parts.append(tag("span", "Simulated class", class_="gg-label"))
        if here is not None and not door.on_binder:
            parts.append(tag("b", safe(f"{door.address} · {door.code} · {here} here")))
        if current and not (door.is_open or door.is_proxied or door.on_binder or room.simulated):
            parts.append(button("Open to the network", "public"))
        if room.problem:
            parts.append(tag("div", safe(room.problem), class_="gg-notice", role="alert"))
        return tag("div", *parts, class_="gg-row")

    def _close_pages(self) -> None:
        self._page.children = ()
        for page in self._extras.values():
            page.close()

    def _picture(self) -> Drawing:
        """Without the address and the code, which are different every time."""
        words = "Simulated class" if self._room.simulated else "A live room"
        parts = [Drawing(300, 22, text(0, 16, words, 16, font_weight="bold")), super()._picture()]
        if self._view.value == _NOW:
            hint = "Run this cell to see the QR code, the address and the room code."
            parts.append(Drawing(460, 22, text(0, 16, hint)))
        return stack(parts)
