"""The `gems-and-gold` command: open the course, or put one lesson on the projector."""

import argparse
import difflib
import shutil
import sys
import threading
import webbrowser
from collections.abc import Sequence
from importlib import metadata, util
from pathlib import Path
from urllib.parse import quote

_PACKAGE = Path(__file__).parent
_COMMANDS = ("lab", "present")
_FOLDER = Path("gems-and-gold-course")


def course() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    return _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent / "notebooks"


def lessons() -> list[str]:
    return sorted(path.stem for path in course().glob("[0-9][0-9]-*.ipynb"))


def copy_course(folder: Path) -> None:
    """Copy out whatever is missing. A file that exists may hold a student's work, and stays."""
    notebooks = [course() / f"{name}.ipynb" for name in lessons()]
    for source in (*notebooks, *course().glob("data/*.*")):
        target = folder / source.relative_to(course())
        if not target.exists() and not target.is_symlink():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)


def find_lesson(wanted: str) -> str:
    """A lesson by its number, its name, or a part of the name that no other has."""
    names, text = lessons(), Path(wanted).name.lower().removesuffix(".ipynb")
    if text.isdigit():
        found = [name for name in names if name.startswith(f"{text:0>2}-")]
    else:
        found = [name for name in names if text.replace(" ", "-") in name]
    if len(found) != 1:
        problem = "More than one lesson matches" if found else "There is no lesson"
        raise ValueError(f"{problem} {wanted!r}. Choose from:\n  " + "\n  ".join(found or names))
    return found[0]


def lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import main as jupyterlab

    first = f"--LabApp.default_url=/lab/tree/{lessons()[0]}.ipynb"
    jupyterlab([f"--ServerApp.root_dir={folder}", first, *options])  # type: ignore[no-untyped-call]


def present(folder: Path, lesson: str, options: list[str]) -> None:
    from voila.app import Voila

    class Projector(Voila):  # type: ignore[misc]
        """Serves the whole folder, so that "Next" links work, but opens on the lesson."""

        @property
        def display_url(self) -> str:
            server, mark, token = super().display_url.partition("?")
            return f"{server}voila/render/{quote(lesson)}.ipynb{mark}{token}"

        def launch_browser(self) -> None:
            threading.Thread(target=webbrowser.open, args=[self.display_url]).start()

    # Voila's page would wait for icon fonts from the internet, which no lesson uses.
    policy = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob: data:"
    Projector.launch_instance(
        [str(folder), "--TagRemovePreprocessor.remove_cell_tags=exercise", *options],
        tornado_settings={"headers": {"Content-Security-Policy": policy}},
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gems-and-gold", description="A Jupyter kit for teaching auctions and market bubbles."
    )
    version = f"%(prog)s {metadata.version('gems-and-gold')}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="command", title="commands")
    lab = commands.add_parser("lab", help="open the course in JupyterLab")
    present = commands.add_parser("present", help="show one lesson without its code")
    present.add_argument("lesson", help="its number, or a part of its name")
    about = f"where your copy of the course is kept, and never overwritten (default: {_FOLDER})"
    lab.add_argument("folder", nargs="?", type=Path, default=_FOLDER, help=about)
    present.add_argument("--folder", type=Path, default=_FOLDER, help=about)
    for command in (lab, present):
        command.add_argument("--port", type=int, help="the port to serve on")
        command.add_argument("--no-browser", action="store_true", help="only print the address")
        command.epilog = "Any other --option or --option=value goes to the server."
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    parser, words = _parser(), list(sys.argv[1:] if argv is None else argv) or ["--help"]
    if not words[0].startswith("-") and words[0] not in _COMMANDS:
        close = difflib.get_close_matches(words[0].lower(), _COMMANDS, 1)
        advice = f"Did you mean {close[0]!r}?" if close else "The commands are 'lab' and 'present'."
        parser.error(f"there is no command {words[0]!r}. {advice}")
    arguments, options = parser.parse_known_args(words)
    if not arguments.command or not all(option.startswith("--") for option in options):
        parser.error(f"unrecognised arguments: {' '.join(options)}")
    options += [f"--port={arguments.port}"] if arguments.port else []
    options += ["--no-browser"] if arguments.no_browser else []

    try:
        lesson = find_lesson(arguments.lesson) if arguments.command == "present" else None
        if lesson and not util.find_spec("voila"):
            raise ValueError(f"Projector mode needs Voila: {sys.executable} -m pip install voila")
        folder = arguments.folder.expanduser().resolve()
        copy_course(folder)
    except ValueError as error:
        parser.exit(2, f"{error}\n")
    except OSError as error:
        parser.exit(1, f"Cannot put the course in {arguments.folder}: {error}\n")
    if lesson:
        present(folder, lesson, options)
    else:
        lab(folder, options)
