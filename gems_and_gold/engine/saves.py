"""The saved-game format: JSON that is replayed, move by move, when it is loaded."""

import dataclasses
import json
import reprlib
from collections.abc import Callable
from typing import Any

from gems_and_gold.common import files
from gems_and_gold.common.checks import impossible, sequence, whole

from .beside_board import EnteredGame
from .game import Game
from .house_rules import HouseRules
from .state import IllegalMove, S

VERSION = 2
MOST_MOVES = 100_000  # a loaded game keeps a state for each; a usual game has under 1,000
_PARTS = {"rules": dict, "players": list, "seed": int, "moves": list, "cash": list, "scores": list}
_ADDED_IN_2 = {"seats": list, "start": dict, "beside_board": dict}  # each may be null


def file_name(game: Game[Any]) -> str:
    """A name to suggest for the game's file."""
    return f"{game.state.SAVED_AS}.json"


def dumps(game: Game[Any]) -> str:
    parts = {
        "format_version": VERSION,
        "game": game.state.SAVED_AS,
        "rules": dataclasses.asdict(game.rules),
        "players": game.players,
        "seats": game.seats,
        "seed": game.seed,
        "start": game.states[0]._stored(),
        "beside_board": game._beside_board(),
        "moves": game.moves,
        "cash": game.state.cash,
        "scores": game.state.scores(),
    }
    text = "{\n" + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in parts.items()) + "\n}\n"
    if len(text) > files.MOST_BYTES or len(game.moves) > MOST_MOVES:
        raise ValueError("This game is too large to save: it could not be loaded again.")
    return text


def loads(
    content: bytes,
    file_name: str,
    *,
    game: str,
    rules: type[HouseRules],
    new_game: Callable[..., Game[S]],
    set_up: Callable[..., S] | None = None,
    entered: type[EnteredGame[Any]] = EnteredGame,
) -> Game[S]:
    try:
        saved = _parse(files.decode(content), game)
        house_rules = rules._from_fields(saved["rules"])
        players, seed, board = saved["players"], saved["seed"], saved["beside_board"]
        if saved["start"] is None or set_up is None:
            loaded = new_game(players, seed=seed, rules=house_rules)
        else:
            start = set_up(**saved["start"] | {"rules": house_rules})
            loaded = (Game if board is None else entered)(start, players, seed)
        if isinstance(loaded, EnteredGame):
            shown = sequence("shown", board.get("shown"), 0, len(players))
            last = len(players) - 1
            loaded._shown = frozenset(whole("shown", seat, least=0, most=last) for seat in shown)
        loaded.seats = saved["seats"]
        return _replay(loaded, saved)
    except ValueError as error:
        raise ValueError(f"Cannot load {file_name}: {error}") from None


def _parse(text: str, game: str) -> dict[str, Any]:
    if not text.strip():
        raise ValueError("it is empty.")
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is damaged or is not JSON ({error}).") from None
    if not isinstance(saved, dict) or not {"format_version", "game"} <= saved.keys():
        raise ValueError("it is not a saved game: it has no format_version or no game.")
    if whole("format_version", saved["format_version"], least=1, most=10**9) > VERSION:
        raise ValueError(
            f"it has format version {saved['format_version']}, from a newer Gems & Gold. "
            f"This one reads up to version {VERSION}, so please upgrade."
        )
    if saved["game"] != game:
        raise ValueError(f"it is a game of {reprlib.repr(saved['game'])}, not of {game!r}.")
    if saved["format_version"] == 1:
        saved |= dict.fromkeys(_ADDED_IN_2)
    for part, kind in (_PARTS | _ADDED_IN_2).items():
        if part not in saved:
            raise ValueError(f"it is damaged: {part!r} is missing.")
        if not isinstance(saved[part], kind) and (part in _PARTS or saved[part] is not None):
            raise impossible(part, saved[part], f"a JSON {kind.__name__}")
    if len(saved["moves"]) > MOST_MOVES:
        raise ValueError(f"it has {len(saved['moves']):,} moves, and the limit is {MOST_MOVES:,}.")
    return saved


def _replay(game: Game[S], saved: dict[str, Any]) -> Game[S]:
    for index, move in enumerate(saved["moves"]):
        damage = f"it is damaged at move {index + 1}, {reprlib.repr(move)}"
        try:
            if index == len(game._moves):
                Game.play(game, move)  # as it stands: loading revises no stand-in
            elif move != game._moves[index]:
                raise IllegalMove(f"its seed gives {game._moves[index]!r} there.")
        except IllegalMove as error:
            raise ValueError(f"{damage}: {error}") from None
    if len(game.moves) != len(saved["moves"]):
        raise ValueError(f"it is damaged: move {len(saved['moves']) + 1} is missing.")
    for part, reached in (("cash", game.state.cash), ("scores", game.state.scores())):
        if list(reached) != saved[part]:
            recorded = reprlib.repr(saved[part])
            raise ValueError(
                f"it is damaged: its moves give {part} {list(reached)}, not {recorded}."
            )
    return game
