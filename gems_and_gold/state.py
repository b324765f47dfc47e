"""What a new game is built from. docs/development/architecture.md says how."""

from .engine.draft import Draft
from .engine.events import Basis
from .engine.state import State

__all__ = ["Basis", "Draft", "State"]
