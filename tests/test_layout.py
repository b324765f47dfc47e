"""Imports run one way, and a game stays light to import."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "gems_and_gold": {"kolliergame", "goldgame", "widgets", "ipywidgets", "bokeh"},
    "kolliergame": {"goldgame", "widgets"},
    "goldgame": {"kolliergame", "widgets"},
}


def imported(node):
    """The packages that some code imports, except inside a `_repr_*_` method."""
    if isinstance(node, ast.Import):
        yield from (alias.name.split(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield node.module.split(".")[0]
    elif not (isinstance(node, ast.FunctionDef) and node.name.startswith("_repr_")):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_one_way(package):
    found = {
        name
        for path in (ROOT / package).rglob("*.py")
        for name in imported(ast.parse(path.read_text("utf-8")))
    }
    assert "collections" in found
    assert not found & FORBIDDEN[package]


def test_playing_and_drawing_a_game_loads_nothing_heavy():
    code = """
import sys, goldgame, kolliergame
goldgame.new_game()._repr_svg_(), kolliergame.new_game()._repr_svg_()
print(*{"pandas", "scipy", "bokeh", "ipywidgets", "joblib"} & set(sys.modules), end="")
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT) == ""
