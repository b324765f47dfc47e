"""A run of positions as rows of numbers, one for each turn, ready to plot."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from ..position import Position
from ..state import State

Row = dict[str, Any]


def _by_turn(states: Iterable[State]) -> dict[int, Position]:
    """The position after each number of turns. A turn under way counts as it stands."""
    between_turns = ("deal", "opening", "turn")
    return {(p := s._draft).turn + (p.phase not in between_turns): p for s in states}


def market_rows(states: Iterable[State]) -> list[Row]:
    states = list(states)
    rows, crashes = [], states[0]._draft.crashes if states else 0
    for turn, p in _by_turn(states).items():
        row: Row = {"turn": turn, **p.prices(), "silver": p.silver_price(), "level": p.level}
        rows.append(row | {"black_in_bag": p.black_in_bag, "crash": p.crashes > crashes})
        crashes = p.crashes
    return rows


def wealth_rows(states: Iterable[State], names: Sequence[str], *, reveal: bool) -> list[Row]:
    """Wealth is cash less debt, plus bars and (if revealed) shares at that turn's prices."""
    rows = []
    for turn, p in _by_turn(states).items():
        for seat, name in enumerate(names):
            cash, bars = p.cash[seat] - p.debt[seat], p.bars[seat] * p.silver_price()
            shares = p.share_value(seat) if reveal else None
            parts = {"cash": cash, "bars": bars, "shares": shares}
            wealth = cash + bars + (shares or 0)
            rows.append({"turn": turn, "seat": seat, "player": name, **parts, "wealth": wealth})
    return rows


def adjustments(states: Sequence[State]) -> list[range]:
    """For each adjustment, the indices of its moves: the one that triggers it, then the draws.

    One that was under way in the first state is left out.
    """
    found: dict[int, list[int]] = {}
    for index, (before, after) in enumerate(pairwise(s._draft for s in states)):
        if after.phase == "draw" or after.adjustments > before.adjustments:
            found.setdefault(before.adjustments, []).append(index)
    whole = (moves for moves in found.values() if states[moves[0]]._draft.phase != "draw")
    return [range(moves[0], moves[-1] + 1) for moves in whole]
