"""Run notebooks and store their outputs: `python tools/refresh_notebooks.py [notebook ...]`.

A widget is stored as its static picture alone. Stored with its model's id, as JupyterLab saves
it, it would greet the next reader with "model not found".
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebooks: Any = nbformat  # which has no type annotations
    notebook = notebooks.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute()
    notebook.metadata = notebooks.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata.pop("gems-and-gold-predicted", None)  # the author's own, from JupyterLab
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    notebooks.write(notebook, path)


if __name__ == "__main__":
    for found in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(found)
        print(found.name)
