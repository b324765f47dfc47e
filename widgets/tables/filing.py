"""The drawer that saves and loads: on this machine, or by download and upload."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gems_and_gold import Game, files, saves

from ..base.markup import button, quiet, row, upload_button
from ..base.svg import tag


class Filing:
    def __init__(self, name: str, loads: Callable[[bytes, str], Game[Any]]) -> None:
        self._name, self.loads = name, loads
        self._may_replace: Path | None = None

    def html(self, game: Game[Any]) -> str:
        encoded = base64.b64encode(saves.dumps(game).encode()).decode()
        link = {
            "href": f"data:application/json;base64,{encoded}",
            "download": Path(self._name).name,
        }
        return row(
            tag("input", name="file", value=self._name, class_="gg-input", aria_label="File name"),
            button("Save", "save ", data_input="file"),
            button("Load", "load ", data_input="file"),
            tag("a", "Download", class_="gg-button", **link),
            upload_button("Upload", files.MOST_BYTES, accept=".json"),
            quiet("Binder forgets its files: there, use Download and Upload."),
        )

    def save(self, game: Game[Any], name: str) -> str:
        """Returns what to tell the user. An existing file is replaced only at the second asking."""
        path = self._path(name)
        if path.exists() and path != self._may_replace:
            self._may_replace = path
            return f"{path} exists. Click Save again to replace it, or choose another name."
        game.save(path)
        self._may_replace = None
        return f"Saved as {path}."

    def load(self, name: str) -> Game[Any]:
        path = self._path(name)
        if not path.is_file():
            raise ValueError(f"There is no file called {path} beside this notebook.")
        return self.loads(files.read(path), path.name)

    def _path(self, name: str) -> Path:
        name = name.strip()
        if not name:
            raise ValueError("Type a name for the file first.")
        self._name = name if name.lower().endswith(".json") else f"{name}.json"
        return Path(self._name).expanduser()
