"""In the auction lessons, the answer in bold in each folded solution passes its own check."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

LESSONS = sorted((Path(__file__).parents[3] / "notebooks").glob("0[3-8]-*.ipynb"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_solutions_are_right(lesson, capsys):
    names = {}
    for cell, following in pairwise(nbformat.read(lesson, as_version=4).cells):
        if cell.cell_type != "code":
            continue
        code = cell.source
        if "answer = None" in code:
            answer = re.search(r"\*\*`?(.+?)`?\*\*", following.source)[1].replace("−", "-")
            code = code.replace("answer = None", f"answer = {answer}")
        exec(code, names)
    assert re.findall("[✓✗]", capsys.readouterr().out) == ["✓"] * 3
