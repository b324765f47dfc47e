"""Every notebook, as a newcomer meets it: first unrun, then run, in both themes."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import NOTEBOOKS

NAMES = sorted(path.stem for path in NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))
ROOM = 600  # what JupyterLab's own bars leave of 720 px
PAINTED = """box => {
    const find = root => [...root.querySelectorAll("*")].flatMap(
        el => el.matches("canvas") ? [el] : el.shadowRoot ? find(el.shadowRoot) : [])
    const canvas = find(box).sort((a, b) => b.width - a.width)[0]
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    const inked = []
    for (let i = 0; i < data.length; i += 4)
        if (data[i + 3] > 200) inked.push(data[i] + data[i + 1] + data[i + 2])
    const count = test => inked.filter(test).length
    return {dark: count(sum => sum < 200), light: count(sum => sum > 560)}
}"""


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_shows_pictures_then_widgets_that_fit_and_read_in_both_themes(lab, name):
    lab.open(name, run=False)
    pictures = lab.page.locator("img[alt^='A picture of']")
    expect(pictures.first).to_be_attached()
    assert lab.problems() == []
    lab.page.evaluate("jupyterapp.shell.expandLeft()")  # as it is at first, and the tighter fit
    lab.command("notebook:run-all-cells")
    expect(pictures).to_have_count(0)

    panels = lab.page.locator(".gg-panel:not(.gg-panel *)")
    expect(panels.first).to_be_attached()
    for theme, ink in (("Dark", "light"), ("Light", "dark")):
        lab.theme(theme)
        for index in range(panels.count()):
            panel = lab.panel("panel:not(.gg-panel *)", index)
            assert panel.bounding_box()["height"] <= ROOM
            assert panel.evaluate("panel => panel.scrollWidth - panel.clientWidth") <= 2
            for chart in panel.locator(".gg-chart:visible").all():
                lab.until(lambda chart=chart, ink=ink: chart.evaluate(PAINTED)[ink] > 200)


def test_a_trusted_notebook_that_has_not_run_shows_no_error_box(lab, server):
    trusted = lab.folder / "trusted.ipynb"
    trusted.write_bytes((NOTEBOOKS / "01-kollier-rules.ipynb").read_bytes())
    data_dir = lab.folder.parent / "JUPYTER_DATA_DIR"
    sign = f"from nbformat import read, sign; sign.NotebookNotary(data_dir={str(data_dir)!r})"
    subprocess.check_call([sys.executable, "-c", f"{sign}.sign(read({str(trusted)!r}, 4))"])
    lab.open("trusted", run=False)
    assert lab.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(1).trusted")
    expect(lab.page.locator("img[alt^='A picture of']")).to_have_count(3)
    expect(lab.page.get_by_text("model not found")).to_have_count(0)
