"""The bases of a new game's state. docs/development/extending.md says what else it needs."""

from .engine.draft import Draft
from .engine.events import Basis
from .engine.state import State

__all__ = ["Basis", "Draft", "State"]
