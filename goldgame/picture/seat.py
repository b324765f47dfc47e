"""One player's desk in Black Friday: cash, bars, and shares behind a screen."""

from collections.abc import Mapping

from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import at, centred, rect, tag, text, tooltip
from gems_and_gold.common.words import plural
from gems_and_gold.engine.board_parts import Marks, crown, fitted, name_tag, remembered, speech

from ..position import CARDS
from ..rules import BARS_PER_GOLD
from ..view import View
from .pieces import ALARM, CARD, INK, bar, card, case

HEIGHT = 104


def desk(view: View, seat: int, name: str, width: float, *, acts: bool, marks: Marks[View]) -> str:
    is_winner = seat in marks.winners
    money, then = _money(view, seat), _money(marks.after or view, seat)
    small_print = plural(view.subsidies[seat], "subsidy", "subsidies")
    if view.cards[seat]:
        cards = "/".join(action for card in view.cards[seat] for action in CARDS[card])
        small_print = (
            f"{small_print} · {cards} card"
            if width > 190
            else f"{view.subsidies[seat]} sub. · {cards} card"
        )
    return "".join(
        [
            card(0, 0, width, HEIGHT, lit=acts or is_winner),
            name_tag(6, 21, seat, name, width - (40 if is_winner else 10), acts=acts),
            crown(width - 19, 22, 0.9) if is_winner else "",
            fitted(
                7,
                49,
                money if then == money else f"→ {then}",
                17,
                width - 76,
                font_weight="bold",
                class_="gg-alarm" if then != money or view.debt[seat] else None,
                fill=ALARM if then != money or view.debt[seat] else None,
            ),
            _bars(view.bars[seat], width),
            at(
                7,
                70,
                _own_shares(view, width - 12, marks)
                if seat == view.seat
                else _screen(view, seat, width - 14),
                data_source=seat,
            ),
            fitted(7, 98, small_print, 12, width - 8, opacity=0.8),
            speech(width / 2, marks.said.get(seat, ""), fill="#3b332e", ink=CARD),
        ]
    )


@remembered
def _bars(bars: int, width: float) -> str:
    gold, silver = divmod(bars, BARS_PER_GOLD)
    return tag(
        "g",
        tooltip(f"{gold} gold, {silver} silver"),
        bar(width - 58, 43, "gold"),
        fitted(width - 47, 49, str(gold), 15, 16, font_weight="bold"),
        bar(width - 23, 43, "silver"),
        text(width - 12, 49, silver, 15, font_weight="bold"),
    )


def _money(view: View, seat: int) -> str:
    return dollars(view.cash[seat] - view.debt[seat])


def _own_shares(view: View, room: float, marks: Marks[View]) -> str:
    held = {colour: count for colour, count in view.shares.items() if count}
    pitch = min(44, (room - 4) / max(len(held), 1))
    piles = (
        at(
            round(12 + pitch * i),
            0,
            *(case(0, 0, colour, data_piece=colour, data_place="own") for _ in range(count)),
            tag("circle", cx=11, cy=8, r=7, fill=CARD, stroke=INK),
            centred(11, 8, count, 11, fill=INK, font_weight="bold"),
            data_key=colour,
            **marks.click(f"sell {colour}"),
        )
        for i, (colour, count) in enumerate(held.items())
    )
    return tag("g", *piles, "" if held else text(0, 5, "no shares", 13), class_="gg-shares")


def _screen(view: View, seat: int, room: float) -> str:
    """Only their number is public, and the shares just bought."""
    bought: Mapping[str, int] = view.traded if (seat, view.action) == (view.to_move, "buy") else {}
    cases = [colour for colour, count in bought.items() for _ in range(count)]
    count = view.share_counts[seat]
    label = plural(count, "secret share") if count else "no shares"
    return (
        rect(0, -12, room, 25, rx=3, opacity=0.09)
        + fitted(6, 5, plural(count, "share") if cases else label, 13, room - 8)
        + "".join(
            case(room - 14 - 9 * i, 0, colour, data_piece=colour, data_place="bought")
            for i, colour in enumerate(cases)
        )
    )
