"""Starting and loading a game of Black Friday."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gems_and_gold import Game, files, saves
from gems_and_gold.game import sit_down

from .rules import Rules
from .state import State, new_state


def new_game(
    players: int | Sequence[str] = 3, *, seed: int | None = None, rules: Rules | None = None
) -> Game[State]:
    """A game for 2 to 5 players, by number or by name. With no seed, one is picked and recorded."""
    return sit_down(partial(new_state, rules=rules), players, seed)


loads = partial(saves.loads, game=State._GAME, rules=Rules, new_game=new_game)


def load(path: files.FilePath) -> Game[State]:
    """A saved game of Black Friday. Raises `ValueError` for any other file."""
    return loads(files.read(path), Path(path).name)
