"""The Kollier table: the bank, the auction and the lot, above a row for each player."""

from collections.abc import Sequence
from functools import partial

from gems_and_gold import Event
from gems_and_gold.words import dollars, plural
from kolliergame import View, best_necklace

from ..base.svg import Drawing, at, centred, rect, shorten, tag, text
from . import pieces
from .pieces import ACCENT, box, gem, name_tag

WIDTH, TOP, ROW = 700, 128, 54
LEFT, RIGHT = 26, 674  # the margins are for the arrows
caption = partial(pieces.caption, size=15)


def board(view: View, names: Sequence[str], event: Event | None = None) -> Drawing:
    """With an `event`, the board shows who acts in it, and where its money and gems move."""
    actor = event.data.get("seat") if event else view.to_move
    rows = [_player(view, seat, names[seat], actor, event) for seat in range(view.players)]
    body = _bank(view) + _auction(view, names) + _lot(view) + "".join(rows) + _arrow(event)
    return Drawing(WIDTH, TOP + ROW * view.players, body)


def _gems(view: View, names: Sequence[str], x: float, y: float, room: float, size: int) -> str:
    pitch = min(2.25 * size, room / max(len(names), 1))
    return "".join(gem(x + i * pitch, y, name, view.rules, size) for i, name in enumerate(names))


def _bank(view: View) -> str:
    given = [name for name, count in view.given.items() for _ in range(count)]
    return at(
        LEFT,
        2,
        box(0, 0, 140, 116),
        caption(10, 20, "Bank"),
        text(10, 44, dollars(view.bank), 18),
        caption(
            10, 68, "Given as payment" if given else plural(sum(view.bank_gems.values()), "gem")
        ),
        _gems(view, given, 22, 92, 112, 13),
    )


def _auction(view: View, names: Sequence[str]) -> str:
    title = f"Round {view.round}: {view.format} auction" if view.format else f"Round {view.round}"
    price, standing = dollars(view.price) if view.format else "–", ""
    if view.phase == "over":
        title, price = "The game is over", ""
    elif view.buyer is not None:
        role = "high bid" if view.phase == "bidding" else "buyer"
        standing = f"{role}: {shorten(names[view.buyer], 12)}"
    elif view.format:
        standing = "reserve" if view.format == "open" else "on offer"
    first = view.rules.gem_payment_from_round
    return at(
        LEFT + 148,
        2,
        box(0, 0, 186, 116),
        caption(10, 20, title),
        centred(93, 50, price, 30, font_weight="bold"),
        centred(93, 78, standing, 15),
        caption(10, 106, "Gems may pay" if view.round >= first else f"Gems pay from round {first}"),
    )


def _lot(view: View) -> str:
    pitch = min(68, 212 / max(len(view.lot), 1))
    cards = [
        gem(96 + pitch * (i + 0.5), 60, name, view.rules, 24 if pitch > 50 else 16)
        + (centred(96 + pitch * (i + 0.5), 100, shorten(name, 9), 15) if pitch > 50 else "")
        for i, name in enumerate(view.lot)
    ]
    return at(
        LEFT + 342,
        2,
        box(0, 0, 306, 116),
        caption(10, 20, "2nd deck" if view.second_deck else "1st deck"),
        rect(16, 34, 46, 64, rx=5, fill="#36415c", stroke="#888"),
        rect(12, 30, 46, 64, rx=5, fill="#46557a", stroke="#aaa"),
        centred(35, 62, sum(view.deck.values()), 20, fill="#fff"),
        caption(100, 20, f"Lot: base value {dollars(view.lot_value)}" if view.lot else "Lot"),
        *cards,
    )


def _player(view: View, seat: int, name: str, actor: object, event: Event | None) -> str:
    necklace = best_necklace(view.gems[seat], rules=view.rules)
    strung, loose = necklace.gems, necklace.left_over
    pitch = min(29, 290 / (len(strung) + len(loose) + 1))
    end = 232 + pitch * len(strung)
    role = "out" if seat in view.passed else "high bid" if seat == view.buyer else ""
    if seat == view.buyer and view.phase != "bidding":
        role = "buyer"
    if seat == view.auctioneer and view.phase != "over":
        role = "auctioneer"
    gain = f"with the lot +{dollars(view.lot_gain(seat))}" if view.lot else "necklace"
    string = tag("path", d=f"M214 8Q216 25 232 25H{end - pitch:.0f}q16 0 18-17")
    return at(
        LEFT,
        TOP + ROW * seat,
        box(0, 0, RIGHT - LEFT, ROW - 5, lit=seat == actor),
        name_tag(10, 21, name, 11, acts=seat == actor),
        caption(10, 40, role),
        text(204, 21, dollars(view.cash[seat]), 19, text_anchor="end"),
        _cash_change(seat, event) or caption(204, 40, "cash", text_anchor="end"),
        tag("g", string, fill="none", stroke="#c9a227", stroke_width=3) if strung else "",
        _gems(view, strung, 232, 25, pitch * len(strung), 13),
        _gems(view, loose, end + (18 if strung else 0), 25, pitch * len(loose), 11),
        text(640, 21, dollars(necklace.value), 19, text_anchor="end", font_weight="bold"),
        caption(640, 40, gain, text_anchor="end"),
    )


def _cash_change(seat: int, event: Event | None) -> str:
    payer, payee, amount = event.data.get("money", (None, None, 0)) if event else (None, None, 0)
    if not amount or seat not in (payer, payee):
        return ""
    change = ("−" if seat == payer else "+") + dollars(amount)
    return text(204, 41, change, 15, text_anchor="end", font_weight="bold", fill=ACCENT)


def _arrow(event: Event | None) -> str:
    """From where the money or the gems were, round the margin, to where they are now."""
    flow = event and (event.data.get("money") or event.data.get("gems"))
    if not flow or not flow[2]:
        return ""
    start, end = (TOP + ROW * place + 24 if isinstance(place, int) else 60 for place in flow[:2])
    edge, margin, tip = (RIGHT, RIGHT + 20, 9) if flow[0] == "lot" else (LEFT, LEFT - 20, -9)
    if flow[0] == "deck":
        edge, margin, tip = LEFT + 436, LEFT + 410, -9
        shaft = f"M{margin} 60H{edge + tip}"
    else:
        shaft = f"M{edge} {start}H{margin}V{end}H{edge + tip}"
    line = tag("path", d=shaft, fill="none", stroke=ACCENT, stroke_width=4, stroke_linejoin="round")
    head = tag("path", d=f"M{edge - tip // 3} {end}l{tip * 1.5:g} -8v16z", fill=ACCENT)
    return tag("g", line, head, class_="gg-arrow")
