"""The saved-game format: JSON that is replayed, move by move, when it is loaded."""

import dataclasses
import json
import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import files
from .house_rules import HouseRules, impossible, whole
from .state import IllegalMove, S

if TYPE_CHECKING:
    from .game import Game

VERSION = 1
_PARTS = {"rules": dict, "players": list, "seed": int, "moves": list, "cash": list, "scores": list}


def dumps(game: "Game[Any]") -> str:
    parts = {
        "format_version": VERSION,
        "game": game.state._GAME,
        "rules": dataclasses.asdict(game.rules),
        "players": game.players,
        "seed": game.seed,
        "moves": game.moves,
        "cash": game.state.cash,
        "scores": game.state.scores(),
    }
    text = "{\n" + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in parts.items()) + "\n}\n"
    if len(text) > files.MOST_BYTES:
        raise ValueError("This game is too large to save: it could not be loaded again.")
    return text


def loads(
    content: bytes,
    file_name: str,
    *,
    game: str,
    rules: type[HouseRules],
    new_game: "Callable[..., Game[S]]",
) -> "Game[S]":
    try:
        saved = _parse(files.decode(content), game)
        house_rules = rules._from_fields(saved["rules"])
        return _replay(new_game(saved["players"], seed=saved["seed"], rules=house_rules), saved)
    except ValueError as error:
        raise ValueError(f"Cannot load {file_name}: {error}") from None


def _parse(text: str, game: str) -> dict[str, Any]:
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is damaged or is not JSON ({error}).") from None
    if not isinstance(saved, dict) or not {"format_version", "game"} <= saved.keys():
        raise ValueError("it is not a saved game: it has no format_version or no game.")
    if whole("format_version", saved["format_version"], 1, 10**9) > VERSION:
        raise ValueError(
            f"it has format version {saved['format_version']}, from a newer Gems & Gold. "
            f"This one reads up to version {VERSION}, so please upgrade."
        )
    if saved["game"] != game:
        raise ValueError(f"it is a game of {reprlib.repr(saved['game'])}, not of {game!r}.")
    for part, kind in _PARTS.items():
        if part not in saved:
            raise ValueError(f"it is damaged: {part!r} is missing.")
        if not isinstance(saved[part], kind):
            raise impossible(part, saved[part], f"a JSON {kind.__name__}")
    return saved


def _replay(game: "Game[S]", saved: dict[str, Any]) -> "Game[S]":
    for index, move in enumerate(saved["moves"]):
        damage = f"it is damaged at move {index + 1}, {reprlib.repr(move)}"
        try:
            if index == len(game._moves):
                game.play(move)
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
