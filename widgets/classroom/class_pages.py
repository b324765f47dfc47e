"""The room's pages about the whole class: its auctions together, its leaders and its list."""

import ipywidgets
import pandas as pd

from gems_and_gold.classroom.auction import AuctionRound
from gems_and_gold.classroom.live import LiveRoom
from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import tag

from ..base.html_table import table
from ..base.panel import Panel
from .board import Board
from .parts import line, sized
from .series import SeriesPages

_LEADERS = 10


class Series(SeriesPages):
    """All the auctions so far, debriefed together."""

    def __init__(self, room: LiveRoom) -> None:
        super().__init__()
        self._room = room

    def draw(self) -> None:
        rounds = map(self._room.results, self._room.closed(AuctionRound))
        self._banner.html = ""
        try:
            self.load(pd.concat(rounds, ignore_index=True), seed=self._room.seed)
        except ValueError as error:  # nobody has bid yet
            self._say(str(error))


class Leaderboard(Panel):
    """No name reaches the page until "Show names" is ticked. Each phone shows its own rank."""

    def __init__(self, room: LiveRoom) -> None:
        super().__init__()
        self._room, self._table = room, Board()
        self._names = ipywidgets.Checkbox(description="Show names", indent=False, **sized(125))
        self._show(self._names, self._table)
        self._watch(self._names, self.draw)

    def draw(self) -> None:
        everyone = self._room.leaderboard()
        leaders = everyone[:_LEADERS].assign(
            profit=lambda t: [dollars(p, None) for p in t["profit"]]
        )
        columns = {"rank": "Rank", "name": "Name", "rounds": "Auctions", "profit": "Total profit"}
        if not self._names.value:
            del columns["name"]
        note = f"The first {len(leaders)} of {len(everyone)}. Profit is partly luck: values differ."
        rows = leaders[list(columns)].itertuples(index=False)
        self._table.html = tag(
            "div", table(columns.values(), rows), tag("p", note), class_="gg-board"
        )


class Students(Panel):
    """Rename a student, free their seat for another phone, or take them out."""

    def __init__(self, room: LiveRoom) -> None:
        super().__init__()
        self._room = room
        self._who = ipywidgets.Dropdown(description="Student", **sized(330))
        self._name = ipywidgets.Text(description="New name", **sized(330))
        rename, free, remove = (
            ipywidgets.Button(description=label) for label in ("Rename", "Free the seat", "Remove")
        )
        advice = (
            "Free a seat when its phone is lost or flat: the next phone to join with that name "
            "takes it, with its history. That also lets a removed student back in."
        )
        self._show(line(self._who, free, remove), line(self._name, rename), Board(tag("p", advice)))
        self._on_click(rename, lambda: self._change("rename", self._name.value))
        self._on_click(free, lambda: self._change("release"))
        self._on_click(remove, lambda: self._change("remove"))

    def draw(self) -> None:
        listed = sorted(self._room.attendance().items(), key=lambda entry: entry[0].casefold())
        options = tuple(
            (name if state == "here" else f"{name} ({state})", name) for name, state in listed
        )
        if options != self._who.options:
            chosen = self._who.value
            self._who.options = options
            self._who.value = chosen if chosen in dict(listed) else None

    def _change(self, verb: str, *arguments: str) -> None:
        if (name := self._who.value) is None:
            return self._say("Choose a student first.")
        try:
            getattr(self._room, verb)(name, *arguments)
        except (ValueError, OSError) as error:
            return self._say(str(error))
        self._who.value, self._name.value = None, ""  # a second click must not hit anyone else
        self.draw()
        done = {
            "rename": "has been renamed",
            "release": "can join from any phone",
            "remove": "is out",
        }
        self._say(f"{name} {done[verb]}.")
