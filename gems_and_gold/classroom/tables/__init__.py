"""A whole class plays one of the games, at many tables at once. See docs/guides/class-games.md."""

from gems_and_gold.classroom.tables.activity import Tables
from gems_and_gold.classroom.tables.vote import MoveVote

__all__ = ["MoveVote", "Tables"]
