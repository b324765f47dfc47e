"""Black Friday positions laid out by hand."""

from goldgame import COLOURS, new_state
from tests.playing import arranged


def heap(others=0, **counts):
    return tuple(counts.get(colour, others) for colour in COLOURS)


def cells(**moved):
    return heap((0, 3), **moved)


def table(players=3, rules=None, **facts):
    """Seat 0 is to move. Everyone has $100 and one share of each colour, and all prices are 7."""
    start = {
        "phase": "turn",
        "to_move": facts.get("turn", 0) % players,
        "to_draw": 0,
        "cash": (100,) * players,
        "shares": (heap(1),) * players,
        "market": heap(5),
        "bag": heap(8),
    }
    return arranged(new_state(players, rules=rules), **start | facts)


def verbs(state, verb):
    return [move.partition(" ")[2] for move in state.legal_moves() if move.split()[0] == verb]
