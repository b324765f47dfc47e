"""Upgrading a copy of the course."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gems_and_gold import command
from gems_and_gold.teaching import copies

FIXTURES = Path(__file__).parents[1] / "fixtures"
NAME = "01-rules.ipynb"


def write(path, *sources):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(map(new_code_cell, sources))), path)


def contents(folder):
    return {p.name: nbformat.read(p, 4).cells[0].source for p in folder.glob("*.ipynb")}


@pytest.fixture
def release(tmp_path):
    """Install a version of a one-lesson course, and update the copy in `mine`."""

    def install(source):
        write(tmp_path / "course" / NAME, source)
        return copies.update(tmp_path / "mine", tmp_path / "course", [NAME])

    return install


def test_a_lesson_that_was_only_run_is_updated_and_backed_up(release, tmp_path):
    assert release("v1") == []
    ran = nbformat.read(tmp_path / "mine" / NAME, 4)
    ran.cells[0].update(execution_count=1, outputs=[new_output("stream", text="hi")])
    ran.cells[0].metadata.slideshow = {"slide_type": "slide"}
    ran.cells.append(new_code_cell(""))
    nbformat.write(ran, tmp_path / "mine" / NAME)
    assert release("v1") == []
    assert nbformat.read(tmp_path / "mine" / NAME, 4) == ran
    backups = tmp_path / "mine/backups"
    assert release("v2") == [f"Updated {NAME}. Your old copy is {backups / '01-rules-1.ipynb'}"]
    assert contents(tmp_path / "mine") == {NAME: "v2"}
    release("v3")
    assert nbformat.read(backups / "01-rules-1.ipynb", 4) == ran
    assert contents(backups) == {"01-rules-1.ipynb": "v1", "01-rules-2.ipynb": "v2"}


def test_a_lesson_that_cannot_be_backed_up_is_not_replaced(release, tmp_path):
    release("v1")
    (tmp_path / "mine/backups").write_text("a file in the folder's way")
    assert "Could not update" in release("v2")[0]
    assert contents(tmp_path / "mine") == {NAME: "v1"}


def test_every_edit_is_kept_with_the_new_version_beside_it(release, tmp_path):
    mine = tmp_path / "mine"
    release("v1")
    write(mine / NAME, "my work")
    assert release("v1") == []
    assert "01-rules-new.ipynb" in release("v2")[0]
    release("v3")
    assert contents(mine) == {NAME: "my work", "01-rules-new.ipynb": "v3"}
    assert contents(mine / "backups") == {"01-rules-new-1.ipynb": "v2"}
    write(mine / "01-rules-new.ipynb", "more work")
    release("v4")
    kept = {NAME: "my work", "01-rules-new.ipynb": "more work"}
    assert contents(mine) == kept | {"01-rules-new-2.ipynb": "v4"}
    (mine / "01-rules-new-2.ipynb").unlink()
    assert (release("v4"), contents(mine)) == ([], kept)


@pytest.mark.parametrize("record", ["", "[]", '{"files": 3}', "\0"])
def test_with_a_damaged_record_nothing_is_replaced(release, tmp_path, record):
    release("v1")
    (tmp_path / "mine" / copies.RECORD).write_text(record)
    release("v2")
    assert contents(tmp_path / "mine") == {NAME: "v1", "01-rules-new.ipynb": "v2"}


def test_a_record_of_version_1_is_read(release, tmp_path):
    write(tmp_path / "mine" / NAME, "v1")
    shutil.copy(FIXTURES / "course-record-v1.json", tmp_path / "mine" / copies.RECORD)
    assert release("v2")[0].startswith(f"Updated {NAME}.")


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_copy_from_the_first_release_has_no_record_but_is_known(tmp_path, is_edited):
    name = "03-english-and-second-price.ipynb"
    old = (FIXTURES / "lesson-03-first-release.json").read_text("utf-8")
    old = old.replace("answer = None", "answer = -12", 1) if is_edited else old
    (tmp_path / name).write_text(old, "utf-8")
    command.copy_course(tmp_path)
    new = (command.course() / name).read_text("utf-8")
    found = {path.read_text("utf-8") for path in tmp_path.glob("03-*")}
    assert found == ({old, new} if is_edited else {new})
    assert (tmp_path / name).read_text("utf-8") == (old if is_edited else new)


def test_the_originals_are_opened_as_they_are(tmp_path):
    write(tmp_path / NAME, "v1")
    assert copies.update(tmp_path, tmp_path, [NAME]) == []
    assert [path.name for path in tmp_path.iterdir()] == [NAME]
