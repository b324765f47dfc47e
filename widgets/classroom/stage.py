"""What the projector shows while students join and bid: never a name, a value or a bid."""

from functools import lru_cache
from typing import NamedTuple

import segno

from gems_and_gold.classroom.live import Status

from ..base.markup import button
from ..base.svg import safe, tag
from .parts import figure

ON_BINDER = (
    "This notebook runs on Binder, where phones cannot reach it. Collect bids with a form and "
    "open the file with ClassBids (lesson 9), or run this notebook on your own computer."
)


class Door(NamedTuple):
    """The way into the room."""

    host: str
    port: int
    code: str
    is_open: bool  # to the network
    other_hosts: tuple[str, ...]
    on_binder: bool

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.address}/#{self.code}"


def stage(door: Door, status: Status) -> str:
    text = _joining(door, status) if status.terms is None else _playing(status) + _latecomers(door)
    code = "" if door.on_binder else _qr_code(door.url, 320 if status.terms is None else 240)
    return tag("div", code, tag("div", text, class_="gg-grow"), class_="gg-stage")


@lru_cache(maxsize=8)
def _qr_code(url: str, size: int) -> str:
    # Black on white in either theme: many cameras cannot read it the other way round.
    picture = segno.make_qr(url, error="m").png_data_uri(scale=10, dark="black", light="white")
    return tag("img", src=picture, width=size, height=size, alt=f"QR code for {url}")


def _joining(door: Door, status: Status) -> str:
    here = figure("Students here", str(status.here))
    if door.on_binder:
        return tag("p", ON_BINDER, class_="gg-notice") + (here if status.simulated else "")
    address = tag("a", safe(door.address), href=door.url, target="_blank", rel="noopener")
    way_in = tag("div", tag("span", "Scan, or go to"), tag("b", address), class_="gg-figure")
    both = tag("div", figure("Room code", door.code), here, class_="gg-row", style="gap: 0 48px")
    if door.is_open:
        others = (button(f"Try {host}", f"host {host}") for host in door.other_hosts)
        switch = tag("p", "Phones must be on this computer's Wi-Fi or hotspot.")
        return way_in + both + switch + button("Close to the network", "private") + "".join(others)
    notice = tag("p", "Only this computer can join so far. Phones cannot.", class_="gg-notice")
    return way_in + both + notice + button("Open to the network", "public")


def _latecomers(door: Door) -> str:
    way_in = f"Join at <b>{safe(door.address)}</b> with the code <b>{safe(door.code)}</b>"
    return "" if door.on_binder else tag("p", way_in)


def _playing(status: Status) -> str:
    terms = status.terms
    assert terms is not None
    kind = f"{terms.format.capitalize()}{', common value' if terms.is_common else ''}"
    title = tag("h2", f"Round {status.round}: {kind}, groups of {terms.auction.bidders}")
    count = f"{status.acted} of {status.seated}"
    if status.price is None:
        return title + tag("div", figure("Bids in", count), class_="gg-huge")
    price = tag("div", figure("Price", terms.text(status.price)), class_="gg-huge")
    if status.phase != "ready":
        paused = " (the clock is paused)" if status.phase == "paused" else ""
        return title + price + figure(f"Groups still bidding{paused}", str(status.unsold))
    if terms.format == "english":
        return title + price + figure("Have tapped “I'm in”", count)
    return title + price + figure("Students with a value", str(status.seated))
