import pytest

from tests.browser.jupyter import Lab, chromium, jupyterlab


@pytest.fixture(scope="package")
def browser():
    with chromium() as found:
        if not found:
            pytest.skip("No Chromium found: install it, or set CHROMIUM to a browser's path")
        yield found


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture
def lab(browser, server):
    """JupyterLab. An error box, a script error or a request to the outside fails the test."""
    lab = Lab(browser, server)
    yield lab
    problems = lab.problems()
    lab.close()
    assert not problems
