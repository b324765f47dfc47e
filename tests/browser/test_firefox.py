"""One lesson in Firefox. Playwright drives only its own build of that, so this uses Selenium."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.jupyter import CHART_DATA, IS_IDLE, PAINTED, free_port

BUTTON = """(selector, words) => [...document.querySelectorAll(`${selector} button`)]
    .find(button => button.textContent.includes(words))"""


@pytest.fixture
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and (driver := shutil.which("geckodriver"))):
        pytest.skip("No Firefox found: install it and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    nowhere = f"127.0.0.1:{free_port()}"  # all but loopback goes to a proxy that is not there
    options.proxy = webdriver.Proxy({"httpProxy": nowhere, "sslProxy": nowhere})
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1280, 800)
        yield browser


def test_a_lesson_runs_steps_and_paints_its_chart(firefox, server):
    url, token, folder = server

    def until(script, *arguments):
        call = f"return ({script})(...arguments)"
        return WebDriverWait(firefox, 120).until(lambda _: firefox.execute_script(call, *arguments))

    (folder / "firefox").mkdir()  # away from the predictions that other tests make
    shutil.copy(folder / "01-kollier-rules.ipynb", folder / "firefox/1.ipynb")
    firefox.get(f"{url}/lab/workspaces/firefox/tree/firefox/1.ipynb?token={token}")
    until(IS_IDLE)
    firefox.execute_script("return jupyterapp.commands.execute('notebook:run-all-cells')")
    in_view = """selector => {
        const found = document.querySelector(selector)
        found?.scrollIntoView({block: "center"})
        return found?.checkVisibility() && found
    }"""
    until(in_view, ".gg-waiting")
    until(BUTTON, ".gg-waiting", "Reveal the answer").click()
    until(in_view, ".gg-AuctionStepper")
    until(in_view, ".gg-AuctionStepper .gg-chart")
    chart = until(in_view, ".gg-AuctionStepper .gg-chart[data-ready]")
    until(in_view, ".gg-AuctionStepper [name=last]").click()
    last_price = f"box => Object.fromEntries(({CHART_DATA})(box)).price.y.at(-1)"
    assert until(f"box => ({last_price})(box) === 6000", chart)
    assert until(f"box => ({PAINTED})(box).dark > 200", chart)
    assert firefox.find_elements("css selector", ".gg-error, .jupyter-widgets-error-widget") == []
