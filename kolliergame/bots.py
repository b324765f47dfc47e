"""Opponents for Kollier. A bot is any callable `bot(view, rng) -> move`."""

import random

from .view import View

__all__ = ["random_bot"]


def random_bot(view: View, rng: random.Random) -> str:
    """Any legal move."""
    return rng.choice(view.legal_moves())
