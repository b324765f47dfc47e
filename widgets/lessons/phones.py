"""A prediction as a poll. The room's code is slow to import, so it loads on the first click."""

from typing import Any

from gems_and_gold.common.svg import tag

from ..base.markup import button, quiet
from .questions import Predict

_REFRESH_MS = 700


class Phones:
    """Uses this kernel's room. With none, as on the projector, it opens one and shows its door."""

    def __init__(self, asked: Predict) -> None:
        self._asked = asked
        self._room: Any = None
        self._own_room: Any = None
        self._poll: Any = None
        self._tally: Any = None
        self._refreshes = 0
        self.is_gathering = False

    @property
    def is_busy(self) -> bool:
        return self.is_gathering or self._poll is not None

    @property
    def is_counted(self) -> bool:
        return self._tally is not None

    def ask(self) -> None:
        from ..classroom import ClassRoom, asking

        if self._poll:
            return
        if not asking.can_ask():
            self._room = self._own_room = ClassRoom()
            self.is_gathering = True
            return
        # If nobody has joined, this raises, and the room shows: its own cell may be hidden below.
        self._room, self.is_gathering = ClassRoom._running[False], True
        self._poll = asking.ask(self._asked.question, list(self._asked.choices) or None)
        self.is_gathering = False

    def refresh(self) -> None:
        self._refreshes += 1

    def count(self) -> None:
        """Close the poll, if there is one, and keep its tally."""
        poll, self._poll, self.is_gathering = self._poll, None, False
        if poll:
            from ..classroom.board import Board

            self._tally = Board(poll.close())

    def forget(self) -> None:
        if self._tally:
            self._tally.close()
        self._tally = None

    def close(self) -> None:
        self.forget()
        if self._own_room:
            self._own_room.close()

    def controls(self) -> str:
        if self._poll:
            timer = {"data_auto": _REFRESH_MS, "data_refreshes": self._refreshes}
            answered = "{} of {} have answered.".format(*self._poll.progress())
            count = button("Show their answers", "phones count", kind="primary", data_once="")
            return tag("span", answered, data_click="phones refresh", **timer) + count
        if self.is_gathering:
            ask = button("Send the question", "phones ask", kind="primary", data_once="")
            return quiet("Once the class has joined:") + ask + button("Back", "phones count")
        return button("Ask a class's phones", "phones ask", data_once="")

    def parts(self) -> list[Any]:
        """The widgets to show below the question."""
        return [self._room] if self.is_gathering else [self._tally] if self._tally else []
