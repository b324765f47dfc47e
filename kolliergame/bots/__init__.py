"""Opponents for Kollier. A bot is any callable `bot(view, rng) -> move`."""

from .styles import easy_bot, heuristic_bot, hint, random_bot, search_bot, top_price

__all__ = ["easy_bot", "heuristic_bot", "hint", "random_bot", "search_bot", "top_price"]
