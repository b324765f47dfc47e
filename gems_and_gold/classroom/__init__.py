"""A live auction for a class: its rounds, its records and the server that phones talk to."""

from gems_and_gold.classroom.room import Room

__all__ = ["Room"]
