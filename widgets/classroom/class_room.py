"""The lecturer's desk for a live class."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import pandas as pd

from gems_and_gold.auctions.playable_models import Model
from gems_and_gold.classroom import network
from gems_and_gold.classroom.led_room import Playable, as_activity
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.classroom.server import RoomServer
from gems_and_gold.common import checks
from gems_and_gold.engine.game import Game

from .room_screen import Front
from .settings import usual_auction


class ClassRoom(Front):
    """A live room that students join from their phones, to bid, play, trade or answer a poll.

    The controls start at `auction`, which may be any activity. The default is first-price, with
    four bidders and values from 0 to 100. Everything is saved in `path` ("classroom.sqlite"),
    which is made when the first student joins. A room that is already there is reopened.

    `simulated=24` makes it a rehearsal with made-up students, saved only if `path` is given.
    `seed` decides values, groups and ties. Leave it out in class, and the room draws a secret one.
    `clock_seconds` is about how long an auction's clock takes from end to end.

    The room listens on this computer alone until you open it to the network. `port` is by default
    its last port, or the first free one from 8765. Behind a proxy or a tunnel, `public_url` is the
    address that phones use, and goes in the QR code.

    A kernel has one real room and one rehearsal at most: a new one stops the last.
    """

    _running: ClassVar[dict[bool, "ClassRoom"]] = {}  # by whether it is a rehearsal

    def __init__(
        self,
        auction: Playable | None = None,
        *,
        path: str | os.PathLike[str] | None = None,
        simulated: int = 0,
        seed: int | None = None,
        port: int | None = None,
        clock_seconds: float = 40,
        public_url: str | None = None,
    ) -> None:
        # The new room must be sound before the running one is stopped for it.
        given = as_activity(usual_auction() if auction is None else auction)
        if public_url is not None:
            network.public_address(public_url)
        if port is not None:
            checks.whole("port", port, least=0, most=65535)
        super().__init__()
        self._stopped = threading.Event()
        if path is None and not simulated:
            path = "classroom.sqlite"
        try:
            self._room = LiveRoom(path, seed=seed, clock_seconds=clock_seconds, simulated=simulated)
            self._on_close.append(self._room.close)
            for is_rehearsal, other in list(self._running.items()):
                if is_rehearsal == bool(simulated) or (
                    path and other._room.path == self._room.path
                ):
                    other.close()
            # A rehearsal leaves the usual port to the real room, whose phones will look for it.
            port = 0 if simulated and port is None else port
            self._server = RoomServer(self._room, port=port, public_url=public_url)
            self._running[bool(simulated)] = self
            self._on_close += [self._server.stop, lambda: self._running.pop(bool(simulated))]
            self._build(given)
        except BaseException:
            self.close()
            raise

    @property
    def code(self) -> str:
        """The room code that students type."""
        return self._room.code

    @property
    def url(self) -> str:
        """The address in the QR code."""
        return self._door().url

    @property
    def students(self) -> list[str]:
        """The names of all who have joined and not been removed, in that order."""
        return self._room.students

    def open_to_network(self, is_open: bool = True) -> None:
        """Listen on all this computer's IPv4 interfaces, so that phones can join, or stop."""
        with self._changing():
            self._open_to_network(is_open)

    def open_round(
        self, auction: Playable | None = None, *, keep_groups: bool | None = None
    ) -> None:
        """Seat everyone who is here for an auction or another activity, by default the controls'.

        With `keep_groups`, they play with the same people as last time. The default is the
        "Same groups" box, which starts unticked. A `Poll` may open during another round.
        """
        with self._changing():
            activity = self._next.activity() if auction is None else as_activity(auction)
            keeps = self._next.keeps_groups if keep_groups is None else keep_groups
            self._room.open_round(activity, keep_groups=checks.flag("keep_groups", keeps))
            if auction is not None and not activity.interrupts:
                self._next.load(activity)

    def start_clock(self) -> None:
        """Start the open round's clock, or resume it after a pause or a restart."""
        with self._changing():
            self._room.start_clock()

    def pause(self) -> None:
        """Stop the open round's clock where it is."""
        with self._changing():
            self._room.pause()

    def next_period(self) -> None:
        """End the current period of a market, and begin the next."""
        with self._changing():
            self._room.command({"type": "next"})

    def close_round(self) -> None:
        """Settle the open round, tell each student their result, and show the debrief."""
        with self._changing():
            self._room.close_round()

    def rename(self, name: str, new_name: str) -> None:
        """Give a student another name, in past results too."""
        with self._changing():
            self._room.rename(name, new_name)

    def release(self, name: str) -> None:
        """Free a seat for the next phone that joins with this name. It also undoes `remove`."""
        with self._changing():
            self._room.release(name)

    def remove(self, name: str) -> None:
        """Take a student out of the room and off the leaderboard. Their past results stay."""
        with self._changing():
            self._room.remove(name)

    def results(self, round: int | None = None) -> pd.DataFrame:
        """One row for each seat in a closed round, or in all of them. See `Room.results`."""
        return self._room.results(round)

    def debrief(
        self, round: int | Iterable[int] | None = None, *, auction: Model | None = None
    ) -> Any:
        """A closed round, by default the last, or a list of auction rounds. See `Room.debrief`."""
        return self._room.debrief(round, auction=auction)

    def games(self, round: int | None = None) -> list[Game[Any]]:
        """A `Game` for each table of a closed round, by default the last played at tables."""
        return self._room.games(round)

    def leaderboard(self) -> pd.DataFrame:
        """Each student's total profit from the auctions, best first. See `Room.leaderboard`."""
        return self._room.leaderboard()

    def export(self, path: str | os.PathLike[str]) -> None:
        """Save all results as a CSV file that spreadsheets and `read_bids` can read."""
        self._room.export(path)

    def close(self) -> None:
        """Stop the server, and let go of the file. Everything in it has been saved already."""
        if hasattr(self, "_stopped"):
            self._stopped.set()
            with self._lock:
                super().close()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._redraw()
