"""Handouts have what the lesson discusses, and nobody's answers."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gems_and_gold import command
from gems_and_gold.teaching import handout
from gems_and_gold.teaching.unsolved import unsolved

EXERCISE = {"tags": ["exercise"]}


def original(number):
    return next(command.course().glob(f"{number:02}-*.ipynb"))


def sources(notebook):
    return [cell.source for cell in notebook.cells]


@pytest.mark.parametrize("number", range(len(command.lessons())))
def test_a_copy_with_every_exercise_solved_gives_the_same_handout_as_the_original(number, tmp_path):
    delivered, solved = nbformat.read(original(number), 4), new_notebook()
    for cell in nbformat.read(original(number), 4).cells:
        solved.cells.append(cell)
        if "answer = None" in cell.source and cell.cell_type == "code":
            cell.source = "scribble = 1212\n" + cell.source.replace("None", "scribble")
            solved.cells += [new_code_cell("print(1212)"), new_markdown_cell("It is 1212.")]
    nbformat.write(solved, tmp_path / "mine.ipynb")
    mine, (clean, notes) = unsolved(tmp_path / "mine.ipynb")[0], unsolved(original(number))
    assert (sources(mine), notes) == (sources(clean), [])
    code = [cell.source for cell in delivered.cells if cell.cell_type == "code"]
    assert [cell.source for cell in clean.cells if cell.cell_type == "code"] == code

    page = handout.page(clean, "A lesson")
    assert "<summary>Solution" not in json.dumps(clean)
    for unwanted in ("<script", 'src="http', "\\$", "\\frac", '.ipynb"', "lesson.check"):
        assert unwanted not in page
    asked = "\n".join(code).count("lesson.predict(")
    assert page.count('<div class="prediction">') == asked


def test_a_bot_is_left_out_wherever_it_was_written_and_other_additions_stay(tmp_path):
    mine = nbformat.read(original(15), 4)
    (cell,) = [cell for cell in mine.cells if 'check("bot"' in cell.source]
    cell.source = cell.source.replace("None", "my_bot")
    mine.cells.insert(3, new_code_cell("LIMIT = 0.9"))
    mine.cells.insert(5, new_code_cell("greeting = 'Welcome to week 3'"))
    mine.cells.append(new_code_cell("def my_bot(view, rng):\n    return valuer(view, rng, LIMIT)"))
    nbformat.write(mine, tmp_path / "mine.ipynb")
    notebook, notes = unsolved(tmp_path / "mine.ipynb")
    kept, clean = sources(notebook), sources(unsolved(original(15))[0])
    kept.remove("greeting = 'Welcome to week 3'")
    assert kept == clean
    assert [note.split(": ")[-1] for note in notes] == ["LIMIT = 0.9", "def my_bot(view, rng):"]


def test_cells_that_try_out_an_answer_are_left_out_with_it(tmp_path):
    mine = nbformat.read(original(15), 4)
    (cell,) = [cell for cell in mine.cells if 'check("bot"' in cell.source]
    cell.source = "my_bot = partial(valuer, base=0.9)\n" + cell.source.replace("None", "my_bot")
    trials = ["rate = trial(my_bot)", "print('With a base of 0.9:', rate)"]
    mine.cells += map(new_code_cell, trials)
    nbformat.write(mine, tmp_path / "mine.ipynb")
    notebook, notes = unsolved(tmp_path / "mine.ipynb")
    assert sources(notebook) == sources(unsolved(original(15))[0])
    assert [note.split(": ", 1)[1] for note in notes] == trials


def test_the_page_has_the_line_that_an_exercise_gives():
    assert "rise = table.silver - " in handout.page(unsolved(original(13))[0], "13")


@pytest.mark.slow
def test_a_handout_keeps_the_questions_and_never_replaces_work(tmp_path, capsys):
    words = ["handout", "1", "--to", str(tmp_path)]
    command.main(words)
    page, notebook = sorted(tmp_path.iterdir())
    assert page.name == "01-kollier-rules-handout.html"
    nbformat.validate(nbformat.read(notebook, 4))
    for text in (page.read_text("utf-8"), notebook.read_text("utf-8")):
        assert "Which adds more to your necklace?" in text
        assert "A picture of NecklaceBuilder" in text
        assert "They add a third kind" not in text
        assert "vnd.jupyter.widget" not in text
    notebook.write_text("my work")
    with pytest.raises(SystemExit):
        command.main(words)
    assert f"{notebook} is already there" in capsys.readouterr().err
    assert notebook.read_text() == "my work"


@pytest.mark.slow
def test_a_lesson_of_ones_own_is_printed_with_its_experiments_and_tables(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(
        "from widgets import Predict\n"
        "PREDICTIONS = {'sum': Predict('The sum?', answer='45', because='Pair them.')}"
    )
    code = [
        "import tqdm.auto, widgets.labs\nlesson = widgets.Lesson('mine.py')\nlesson.predict('sum')",
        "widgets.Experiment('Add', lambda: f'Total {sum(tqdm.auto.trange(10))}')",
        "widgets.labs.SlotsLab(value=10, clicks=150)",
        "1 / 0",
        "open('stray.txt', 'w').close()",
    ]
    typed = new_code_cell("answer = 1212\nwidgets.check(answer, 3434)", metadata=EXERCISE)
    notebook = new_notebook(cells=[*map(new_code_cell, code), typed])
    (tmp_path / "mine.ipynb").write_text(nbformat.writes(notebook), "utf-8-sig")
    command.main(["handout", str(tmp_path / "mine.ipynb"), "--to", str(tmp_path / "out")])
    page = (tmp_path / "out/mine-handout.html").read_text("utf-8")
    page = re.sub("<img.*?>", "", page)
    # Under GSP, the top slot's 200 clicks cost the next bid, $6.50, each.
    for wanted in ("The sum?", "Total 45", "You get the top slot", "<td>$1,300</td>"):
        assert wanted in page
    for unwanted in ("Pair them", "1212", "3434", "0/10"):
        assert unwanted not in page
    said = capsys.readouterr().out
    assert "failed with ZeroDivisionError" in said
    assert "uses mine.py" in said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.ipynb", "mine.py", "out"]
    assert len(list((tmp_path / "out").iterdir())) == 2


@pytest.mark.slow
def test_a_cell_that_crashes_python_is_named(tmp_path, capsys):
    nbformat.write(
        new_notebook(cells=[new_code_cell("import os; os._exit(1)")]), tmp_path / "x.ipynb"
    )
    with pytest.raises(SystemExit):
        command.main(["handout", str(tmp_path / "x.ipynb"), "--to", str(tmp_path)])
    assert "crashed in this cell:\nimport os" in capsys.readouterr().err
