import sys

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Screen, free_port, serving


@pytest.fixture
def projector(browser, tmp_path):
    url, screen = f"http://127.0.0.1:{(port := free_port())}", Screen(browser)
    command = [
        sys.executable,
        "-m",
        "gems_and_gold",
        "present",
        "1",
        "--no-browser",
        f"--port={port}",
    ]
    with serving(command, url, tmp_path):
        screen.page.goto(f"{url}/voila/render/01-kollier-rules.ipynb")
        yield screen
        assert f"{port}/voila/render/01-kollier" in (tmp_path / "server.log").read_text()
        assert screen.problems() == []
        screen.context.close()


def test_a_lesson_shows_no_code_and_its_charts_update_offline(projector):
    stepper, page = projector.panel("AuctionStepper"), projector.page
    stepper.get_by_role("button", name="Last").click()
    projector.until(lambda: projector.chart_data(stepper)["price"]["price"][-1] == 6000)
    for hidden in ("import", "Exercises", "Your turn"):
        expect(page.get_by_text(hidden)).to_have_count(0)
    page.get_by_role("link", name="Play Kollier").click()
    expect(projector.panel("KollierTable")).to_contain_text("Start a new game")
