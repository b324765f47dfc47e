"""Opponents for Black Friday. A bot is any callable `bot(view, rng) -> move`."""

from .styles import (
    buy_and_hold,
    early_seller,
    easy_bot,
    heuristic_bot,
    hint,
    late_seller,
    random_bot,
    search_bot,
    silver_saver,
)

__all__ = [
    "buy_and_hold",
    "early_seller",
    "easy_bot",
    "heuristic_bot",
    "hint",
    "late_seller",
    "random_bot",
    "search_bot",
    "silver_saver",
]
