"""The lecturer in JupyterLab, and students on phone-sized pages. All of it is on loopback."""

import pytest
from playwright.sync_api import expect

ROOM = """
from scipy import stats
from gems_and_gold.auctions import Auction
from widgets import ClassRoom
auction = Auction("second-price", bidders=3, distribution=stats.uniform(0, 100))
room = ClassRoom(auction, path={path!r}, seed=1, clock_seconds=30)
room
"""


@pytest.fixture
def phones(browser):
    """`phones(url, name)` joins on a phone of its own. A script error fails the test."""
    contexts, errors = [], []

    def join(url, name, code=None):
        size = {"width": 360, "height": 640}
        contexts.append(browser.new_context(viewport=size, is_mobile=True, has_touch=True))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or errors.append(sent.url))
        page.goto(url)
        if code:
            page.get_by_label("Room code").fill(code)
        page.get_by_label("Your name").fill(name)
        tap(page, "Join")
        return page

    yield join
    for context in contexts:
        context.close()
    assert not errors


def tap(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def bid(page, amount):
    page.get_by_label("Your bid").fill(amount)
    tap(page, "Bid")


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def open_room(lab, tmp_path):
    lab.open_code(ROOM.format(path=str(tmp_path / "room.sqlite")))
    return lab.panel("ClassRoom"), lab.python("print(room.url)")


def test_a_sealed_round_with_a_reload_a_latecomer_and_a_killed_kernel(lab, phones, tmp_path):
    desk, url = open_room(lab, tmp_path)
    address, code = url.split("#")
    ada, ben = phones(url, "<i>Ada</i>"), phones(address, "Ben", code="AAAAA")
    sees(ben, "not the room code")
    ben.get_by_label("Room code").fill(code.lower())
    tap(ben, "Join")
    sees(ada, "<i>Ada</i>")
    sees(ben, "You are in")

    desk.get_by_role("button", name="Open round 1").dblclick()
    bid(ada, "lots")
    sees(ada, "as a number")
    bid(ada, "99,5")
    sees(ada, "Bid saved: $99.50")
    ada.reload()
    sees(ada, "Bid saved: $99.50")
    cy = phones(url, "Cy")
    bid(cy, "41")
    sees(desk, "2 of 3")
    assert cy.evaluate("document.documentElement.scrollWidth") <= 360

    lab.restart_and_run_all()
    desk = lab.panel("ClassRoom")
    sees(desk, "2 of 3")
    lab.until(lambda: lab.python("print(room._room.status().here)") == "3")
    bid(ben, "7")
    sees(ben, "Bid saved: $7")
    tap(desk, "Close round")
    sees(ada, "You won")
    sees(ben, "The lot sold for $41")
    lab.until(lambda: lab.chart_data(lab.panel("ClassRoom"))["equilibrium"]["y"][-1] == 100)
    drawn = lab.chart_data(desk)
    assert sorted(drawn["bids"]["y"] + drawn["over"]["y"] + drawn["off"]["y"]) == [7, 41, 99.5]

    tap(desk, "Overbids")
    sees(desk, "$99.50")
    assert "Ada" not in desk.inner_html()
    desk.get_by_label("Show names").check()
    expect(desk.locator(".gg-ranking")).to_contain_text("<i>Ada</i>")
    assert desk.bounding_box()["height"] <= 520


def test_both_clocks(lab, phones, tmp_path):
    desk, url = open_room(lab, tmp_path)
    ada, ben, no_show = (phones(url, name) for name in ("Ada", "Ben", "Cy"))
    sees(no_show, "You are in")

    desk.get_by_label("Next").select_option("English")
    tap(desk, "Open round 1")
    tap(ada, "I'm in")
    tap(ben, "I'm in")
    sees(desk, "2 of 3")
    tap(desk, "Start clock")
    expect(ada.locator("#price")).not_to_have_text("$0")
    tap(ada, "Drop out")
    sees(ben, "You won")
    price = lab.python("print(int(room.results(1).set_index('bidder').bid['Ada']))")
    sees(no_show, f"You made no bid. The lot sold for ${price}.")
    sees(desk, "Bids seen")

    desk.get_by_label("Next").select_option("Common value, dutch")
    tap(desk, "Open round 2")
    sees(ada, "Your signal")
    expect(ada.get_by_role("button", name="Buy now")).to_be_disabled()
    tap(desk, "Start clock")
    tap(ada, "Buy now")
    sees(ada, "You won")
    sees(ben, "It was really worth")


def test_a_file_is_uploaded_or_pasted_and_an_assumption_changed(lab, tmp_path):
    lab.open("09-class-bids")
    panel = lab.panel("ClassBids")
    (tmp_path / "class.csv").write_text("Wer;Wert;Summe\nJörg;80;70,5\nBen;40;20\n", "cp1252")
    (tmp_path / "huge.csv").write_bytes(b"1\n" * 8_000_000)
    panel.get_by_label("Upload").set_input_files(tmp_path / "huge.csv")
    sees(panel, "too large to upload")
    with lab.page.expect_file_chooser() as chooser:
        panel.get_by_label("Upload").click()
    chooser.value.set_files(tmp_path / "class.csv")
    sees(panel, "No column looks like the bids")
    panel.get_by_label("Bid", exact=True).select_option("Summe")
    tap(panel, "Back to the debrief")
    lab.until(lambda: lab.chart_data(panel)["over"]["y"] == [70.5])

    panel.get_by_placeholder("paste cells").fill("value\tbid\n10\t3\n20\t4\n")
    lab.until(lambda: lab.chart_data(panel)["bids"]["y"] == [3, 4])
    panel.get_by_label("Format").select_option("Second-price")
    lab.until(lambda: lab.chart_data(panel)["equilibrium"]["y"][-1] == 100)
    tap(panel, "Revenue")
    assert lab.chart_data(panel, 2)["revenue"]["y"][:2] == [3, 10]
    tap(panel, "Replay")
    assert max(lab.chart_data(panel, 3)["replay"]["profit"]) == 20 - 3

    panel.get_by_placeholder("paste cells").fill("bid\n5\n6\n")
    assert sum(lab.chart_data(panel, 1)["histogram"]["top"]) == 2
