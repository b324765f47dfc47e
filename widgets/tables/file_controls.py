"""Saving and loading a file: on this machine, or by download and upload."""

import base64
from pathlib import Path

from gems_and_gold.common import files
from gems_and_gold.common.svg import tag

from ..base.markup import button, quiet, row, upload_button


def file_controls(
    name: str, content: str | None, *, save: str, load: str, field: str = "file"
) -> str:
    """For a file like `name`. With no `content`, there is nothing to save or download."""
    download, suffix = "", Path(name).suffix
    if content:
        encoded = base64.b64encode(content.encode()).decode()
        address = f"data:application/{suffix[1:]};base64,{encoded}"
        link = {"href": address, "download": Path(name).name, "data_named_by": field}
        download = tag("a", "Download", class_="gg-button", **link)
    return row(
        tag("input", name=field, value=name, class_="gg-input", aria_label="File name"),
        button("Save", save, data_input=field, data_once="", disabled=None if content else ""),
        button("Load", load, data_input=field, data_once=""),
    ) + row(
        download,
        upload_button("Upload", files.MOST_BYTES, accept=suffix),
        quiet("Binder forgets its files: there, use these."),
    )


def typed_path(name: str, suffix: str = ".json") -> Path:
    name = name.strip()
    if not name:
        raise ValueError("Type a name for the file first.")
    return Path(name if name.lower().endswith(suffix) else name + suffix).expanduser()


def existing_path(name: str, suffix: str = ".json") -> Path:
    if not (path := typed_path(name, suffix)).is_file():
        raise ValueError(f"There is no file called {path} beside this notebook.")
    return path
