"""Starting and loading a game of Black Friday."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gems_and_gold.common import files
from gems_and_gold.engine import saves
from gems_and_gold.engine.beside_board import first_position
from gems_and_gold.engine.chance import seeded_move
from gems_and_gold.engine.game import Game, sit_down

from ..deal import DRAWN_INTO_MARKET
from ..rules import Rules
from ..state import State, new_state, set_up
from .stand_ins import StandInGame


def new_game(
    players: int | Sequence[str] = 3, *, seed: int | None = None, rules: Rules | None = None
) -> Game[State]:
    """A game for 2 to 5 players, by number or by name. With no seed, one is picked and recorded."""
    return sit_down(partial(new_state, rules=rules), players, seed)


def beside_board(
    players: int | Sequence[str] = 3, *, rules: Rules | None = None, start: State | None = None
) -> StandInGame:
    """A game beside a real board: you enter each case drawn, but nobody's secret shares.

    It opens on the 20 cases that are drawn into the market, or on `start`, whose shares count
    only by their number.

    >>> game = beside_board(["Ada", "Ben", "Cy"])
    >>> game.play("draw red")
    >>> game.state.view(None).market["red"]
    5
    """
    state, names = first_position(new_state, players, rules, start)
    while (table := state._draft).phase == "deal" and table.to_draw > DRAWN_INTO_MARKET:
        state = state.play(seeded_move(state, 0, table.to_draw))
    return StandInGame(state, names, 0)


loads = partial(
    saves.loads,
    game=State.SAVED_AS,
    rules=Rules,
    new_game=new_game,
    set_up=set_up,
    entered=StandInGame,
)


def load(path: files.FilePath) -> Game[State]:
    """A saved game of Black Friday. Raises `ValueError` for any other file."""
    return loads(files.read(path), Path(path).name)
