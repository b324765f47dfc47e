"""One phone's websocket, and the messages that it may send. docs/classroom.md lists them."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from gems_and_gold.auctions.bids.amounts import parse_amount
from gems_and_gold.classroom import limits
from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.classroom.live import LiveRoom

Message = dict[str, Any]
FINAL = 4000  # a close code: show the reason, and do not reconnect
_GARBLED = "The room did not understand that. Reload the page."


class Phone(WebSocketHandler):
    """A connection speaks only for the student who joined on it: no message names a bidder."""

    def initialize(self, phones: set["Phone"], receive: Callable[["Phone", Message], None]) -> None:
        self._phones, self._receive = phones, receive
        self.student: int | None = None
        self.shown: Message | None = None
        self.silence = 0  # heartbeats since it last spoke
        self._allowance, self._counted_at = float(limits.MESSAGE_BURST), time.monotonic()

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        if len(self._phones) >= limits.CONNECTIONS:
            self.dismiss(f"The room is full: it takes {limits.CONNECTIONS} connections.")
        else:
            self._phones.add(self)

    def on_close(self) -> None:
        self._phones.discard(self)

    def on_message(self, message: str | bytes) -> None:
        if self not in self._phones:
            return
        if self.student is not None:  # so that one which never joins is soon dropped
            self.silence = 0
        if not self._within_rate():
            if self._allowance < -limits.MESSAGE_BURST:
                self.dismiss("Too many messages. Reload the page.")
            else:
                rate = limits.MESSAGES_PER_SECOND
                self.refuse(f"Too fast: the room takes {rate} messages a second. Try again.")
            return
        try:
            content = json.loads(message)
        except (ValueError, RecursionError):
            content = None
        if not isinstance(content, dict):
            self.refuse(_GARBLED)
        elif content.get("type") != "pong":
            self._receive(self, content)

    def send(self, message: Message) -> None:
        with suppress(WebSocketClosedError):
            # A phone may vanish at any moment. Looking at the outcome keeps that out of the log.
            self.write_message(message).add_done_callback(lambda f: f.cancelled() or f.exception())

    def refuse(self, reason: str) -> None:
        self.send({"type": "refused", "reason": reason})

    def dismiss(self, reason: str, code: int = FINAL) -> None:
        self._phones.discard(self)
        self.close(code, reason)

    def _within_rate(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, limits.MESSAGE_BURST) - 1
        self._counted_at = now
        return self._allowance >= 0


def perform(room: LiveRoom, student: int | None, message: Message) -> int:
    """Carry out a message from ``student``, or from a stranger. Returns who the sender now is."""
    match message:
        case {"type": "join", "code": str(code), "name": str(name), "token": str(token)}:
            if student is not None:
                raise Refusal("You have joined already.")
            return room.join(code, name, token)
        case _ if student is None:
            raise Refusal("Join the room first.")
        case {"type": "bid", "round": int(number), "amount": str() | None as typed}:
            room.act(student, number, "bid", None if typed is None else _amount(typed))
        case {"type": "enter" | "press" as action, "round": int(number)}:
            room.act(student, number, action)
        case _:
            raise Refusal(_GARBLED)
    return student


def _amount(typed: str) -> float:
    amount = parse_amount(typed.strip())
    if amount.is_ambiguous:
        raise Refusal(f"{typed.strip()} can be read in two ways. Leave out thousands separators.")
    if (number := amount.number()) is None:
        raise Refusal("Type your bid as a number, such as 12.50.")
    return number + 0.0
