"""Imports run one way, and a game stays light to import."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMMON, ENGINE = "gems_and_gold.common", "gems_and_gold.engine"
AUCTIONS, BUBBLES = "gems_and_gold.auctions", "gems_and_gold.bubbles"
GUARDED = ("gems_and_gold", "kolliergame", "goldgame", "widgets", "ipywidgets", "bokeh")
MAY_IMPORT = {
    COMMON: (),
    ENGINE: (COMMON,),
    AUCTIONS: (COMMON,),
    BUBBLES: (COMMON,),
    "gems_and_gold.classroom": (COMMON, ENGINE, AUCTIONS, BUBBLES),
    "gems_and_gold": ("gems_and_gold",),
    "kolliergame": (COMMON, ENGINE),
    "goldgame": (COMMON, ENGINE),
}


def is_only_for_types(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def imported(path):
    """The full name of everything that a file imports, inside functions too, when it runs."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    tree = ast.parse(path.read_text("utf-8"))
    tree.body = [node for node in tree.body if not is_only_for_types(node)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    files = ROOT.joinpath(*package.split(".")).rglob("*.py")
    ours = {name for path in files for name in imported(path) if name.startswith(GUARDED)}
    assert ours
    assert {name for name in ours if not name.startswith((package, *MAY_IMPORT[package]))} == set()


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


@pytest.mark.parametrize("game", ["kolliergame", "goldgame"])
def test_a_game_has_no_circle_of_imports(game):
    files = {module_of(path): path for path in (ROOT / game).rglob("*.py")}
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in imported(path)}
        for module, path in files.items()
    }
    order = list(TopologicalSorter(needs).static_order())  # raises CycleError, naming the circle
    assert order.index(f"{game}.view") < order.index(f"{game}.state")


def attributes(folder, context):
    """The names that a folder's code reads (`ast.Load`), or else sets and defines."""
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(getattr(node, "ctx", ast.Store()), context):
                name = getattr(node, "attr", None) or getattr(node, "name", None)
                yield name or getattr(node, "id", "")


@pytest.mark.slow
def test_widgets_use_no_private_member_but_their_own():
    own = set(attributes("widgets", ast.Store))
    used = {name for name in attributes("widgets", ast.Load) if name.startswith("_")}
    engines = ("gems_and_gold/engine", "kolliergame", "goldgame")
    theirs = {name for folder in engines for name in attributes(folder, ast.Store)}
    assert "_draft" in theirs
    assert {name for name in (used & theirs) - own if not name.endswith("__")} == set()


def test_playing_and_drawing_a_game_loads_nothing_heavy():
    code = """
import sys, goldgame, kolliergame
goldgame.new_game()._repr_svg_(), kolliergame.new_game()._repr_svg_()
print(*{"pandas", "scipy", "bokeh", "ipywidgets", "joblib", "bs4"} & set(sys.modules), end="")
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT) == ""
