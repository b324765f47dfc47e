"""Events and moves as HTML."""

from collections.abc import Collection, Mapping
from typing import Any

from gems_and_gold import Event
from gems_and_gold.common.svg import safe, tag
from gems_and_gold.engine.notation import Offer, by_verb
from goldgame.picture.pieces import SHARES

from .markup import button, slider


def sentence(event: Event) -> str:
    """The event's text, with a mark if its rule is assumed or a house rule."""
    label = {"assumed": "assumed", "house": "house rule"}.get(event.source)
    if not label:
        return safe(event.text)
    mark = tag("span", label, class_="gg-mark", tabindex=0, title=event.data["note"])
    return safe(event.text) + mark


def move_button(move: str, action: str, offer: Offer) -> str:
    """A button that sends "`action` `move`", edged in the colour of the case that it moves."""
    colour = SHARES.get(move.rpartition(" ")[2])
    look: dict[str, Any] = {"kind": "case", "style": f"--case: {colour}"} if colour else {}
    look |= {"aria_description": offer.consequence or None, "data_point": "", "data_key": move}
    return button(offer.label, f"{action} {move}", data_once="", **look)


def move_controls(offers: Mapping[str, Offer], action: str, position: object) -> list[str]:
    """For each verb, its buttons, or one slider if it takes an amount.

    A slider stays where it was put for as long as `position` is the same.
    """
    controls = []
    for verb, arguments in by_verb(offers).items():
        moves = [f"{verb} {argument}".strip() for argument in arguments]
        if len(moves) > 1 and arguments[0].isdigit():
            choices = [(f"{action} {move}", offers[move].label) for move in moves]
            html = slider(f"Amount: {verb}", choices, f"{position}", data_once="")
        else:
            html = "".join(move_button(move, action, offers[move]) for move in moves)
        controls.append(tag("div", html, class_="gg-row", data_key=verb))
    return controls


def draw_buttons(faces: Mapping[str, str], possible: Collection[str]) -> str:
    """A button for each card or case that may really be drawn. Two quick clicks are two draws."""
    buttons = []
    for move, face in faces.items():
        click = {"data_click": f"enter {move}", "data_key": move, "data_queue": ""}
        disabled = None if move in possible else ""
        buttons.append(tag("button", face, class_="gg-button", disabled=disabled, **click))
    return tag("div", *buttons, class_="gg-choices gg-draws", data_key="choices")
