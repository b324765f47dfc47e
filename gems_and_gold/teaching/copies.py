"""A user's copy of the course, kept up to date without losing an edit."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from gems_and_gold.common import files

RECORD = ".gems-and-gold.json"
BACKUPS = "backups"
_FIRST_RELEASE = Path(__file__).with_name("first-release.json")  # whose copies have no record


def fingerprint(path: Path) -> str:
    """Changes with an edit, but not when a notebook is only run and saved."""
    content = path.read_bytes().replace(b"\r\n", b"\n")
    if path.suffix == ".ipynb":
        try:
            cells = [
                (cell["cell_type"], source, sorted(cell["metadata"].get("tags", [])))
                for cell in json.loads(content)["cells"]
                if (source := "".join(cell["source"]).strip())
            ]
            content = json.dumps(cells).encode()
        except (ValueError, LookupError, TypeError, AttributeError):
            pass  # a damaged notebook counts as edited, and so is kept
    return hashlib.sha256(content).hexdigest()[:16]


def update(folder: Path, course: Path, names: Iterable[str]) -> list[str]:
    """Bring those files of the course into `folder`, and say what the user should know."""
    if folder.resolve() == course.resolve():
        return []
    recorded = _read(folder / RECORD)
    delivered, notes = _read(_FIRST_RELEASE) | recorded, []
    for name in names:
        source, target = course / name, folder / name
        latest = fingerprint(source)
        if target.is_symlink() or target.is_dir():
            continue
        if not target.exists():
            _copy(source, target)
        elif delivered.get(name) != latest:
            try:
                notes += _upgrade(source, target, delivered.get(name))
            except OSError as error:
                notes.append(f"Could not update {name}: {error}")
                continue
        delivered[name] = latest
    if delivered != recorded:
        try:
            files.write(folder / RECORD, json.dumps({"version": 1, "files": delivered}, indent=1))
        except OSError as error:
            notes.append(f"Could not note which lessons are up to date: {error}")
    return notes


def _upgrade(source: Path, target: Path, delivered: str | None) -> list[str]:
    latest, present = fingerprint(source), fingerprint(target)
    if present == latest:
        return []
    if present == delivered:
        backup = _back_up(target)
        _copy(source, target)
        return [f"Updated {target.name}. Your old copy is {backup}"]
    endings = ("-new" if number == 1 else f"-new-{number}" for number in count(1))
    beside = next(
        path
        for path in (target.with_stem(target.stem + ending) for ending in endings)
        if not path.is_symlink() and (not path.exists() or fingerprint(path) in (delivered, latest))
    )
    if beside.exists():
        _back_up(beside)
    _copy(source, beside)
    return [f"Kept your edited {target.name}. The new version is beside it: {beside.name}"]


def _back_up(path: Path) -> Path:
    """Even an unedited lesson may hold the user's outputs and slide settings."""
    folder = path.parent / BACKUPS
    folder.mkdir(exist_ok=True)
    places = (folder / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    backup = next(place for place in places if not os.path.lexists(place))
    shutil.copy2(path, backup)
    return backup


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    files.write(target, source.read_text("utf-8"))


def _read(record: Path) -> dict[str, str]:
    """The fingerprint of each file as it was last delivered. Without one, a file is kept."""
    try:
        return dict(json.loads(record.read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
