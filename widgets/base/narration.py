"""Events and moves as HTML."""

from collections.abc import Sequence
from typing import Any

from gems_and_gold import Event
from gems_and_gold.words import by_verb, dollars

from ..boards.pieces import SHARES
from .markup import button, select
from .svg import safe, tag


def sentence(event: Event) -> str:
    """The event's text, with a mark if its rule is assumed or a house rule."""
    label = {"assumed": "assumed", "house": "house rule"}.get(event.source)
    if not label:
        return safe(event.text)
    mark = tag("span", label, class_="gg-mark", tabindex=0, title=event.data["note"])
    return safe(event.text) + mark


def spoken(move: str) -> str:
    """A move as a label. Only Kollier has numbers in the thousands, and they are dollars."""
    verb, _, argument = move.partition(" ")
    is_money = argument.isdigit() and int(argument) >= 1000
    return f"{verb} {dollars(int(argument))}" if is_money else move


def move_button(move: str, action: str, label: str = "") -> str:
    """A button that sends "`action` `move`", underlined in the colour of the case it moves."""
    colour = SHARES.get(move.rpartition(" ")[2])
    look: dict[str, Any] = {"kind": "case", "style": f"--case: {colour}"} if colour else {}
    return button(label or spoken(move), f"{action} {move}", **look)


def move_controls(moves: Sequence[str], action: str, *, shown: int = 3) -> dict[str, str]:
    """For each verb, its controls: buttons, or for a long list the first few and a menu."""
    controls = {}
    for verb, arguments in by_verb(moves).items():
        own = [f"{verb} {argument}".strip() for argument in arguments]
        rest = own[shown:] if len(own) > shown + 3 else []
        html = "".join(move_button(move, action) for move in own[: len(own) - len(rest)])
        if rest:
            options = {move: spoken(move).partition(" ")[2] for move in rest}
            menu = select(f"What to {verb}", options, rest[0], name=verb)
            html += tag("span", menu, button(verb, f"{action} ", data_input=verb), class_="gg-row")
        controls[verb] = html
    return controls
