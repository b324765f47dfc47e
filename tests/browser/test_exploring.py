"""House rules, a position and a real board's draws, typed and clicked in real JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

import goldgame
from tests.browser.test_tables import button, press
from tests.playing import awaiting_the_count

SLOW_LINK = """delay => {
    const send = window.fastSend ??= WebSocket.prototype.send
    WebSocket.prototype.send = !delay ? send : function (data) {
        setTimeout(() => send.call(this, data), delay)
    }
}"""


def test_rules_a_position_and_real_draws_need_no_code(lab, tmp_path):
    folder = f"import os; os.chdir({str(tmp_path)!r})"  # away from other tests' recent games
    awaiting_the_count().save(tmp_path / "ended.json")
    lab.open_code(f"{folder}\nfrom widgets import GoldTable\ntable = GoldTable()\ntable")
    table = lab.panel("GoldTable")
    finding = table.locator(".gg-finding")

    def field(name):
        return table.get_by_label(name, exact=True)

    def fits():
        box = table.bounding_box()
        return box["height"] <= 600 and box["x"] + box["width"] <= 1280

    press(table, "House rules")
    field("row 0, column 3").fill("9")
    field("row 0, column 3").press("Tab")
    expect(finding).to_have_text("These are house rules for grid.")
    expect(field("row 0, column 4")).to_be_focused()
    assert fits()
    field("row 0, column 4").fill("11")  # and straight to the link
    with lab.page.expect_download() as download:
        table.get_by_role("link", name="Download").click()
    assert goldgame.Rules.from_toml(Path(download.value.path())).grid[0][3:5] == (9, 11)
    press(table, "Use for new games")
    expect(button(table, "Start beside a real board")).to_be_visible()

    press(table, "Edit position")
    field("red in bag").fill("40")
    field("red in bag").press("Enter")
    expect(finding).to_contain_text("40 in bag")
    expect(field("red in bag")).to_have_value("40")
    assert fits()
    field("red in bag").fill("")
    field("red in purchase_table").fill("4")
    field("Who plays").select_option("beside")
    expect(finding).to_contain_text("This position adds up")
    press(table, "Cash and round")
    field("cash of seat 0").fill("50")  # and straight to the button, with no Enter
    press(table, "Play from here")

    moves = table.locator(".gg-moves")
    press(table, button(moves, "Buy red for $9"))  # which fills the purchase table
    expect(moves).to_contain_text("5 cases still to draw")
    cases = ["red", "red", "blue", "green", "red"]
    lab.page.evaluate(SLOW_LINK, 1000)
    for colour in cases:  # each is clicked before the table has shown the one before
        button(moves, colour).click()
        lab.page.wait_for_timeout(300)
    expect(moves).to_contain_text("Ben")
    lab.page.evaluate(SLOW_LINK, 0)
    assert lab.python("print(table.game.state.cash, *table.game.moves[-5:], sep=', ')") == (
        ", ".join(["(41, 0, 0)", *(f"draw {colour}" for colour in cases)])
    )
    assert fits()

    press(table, "Step through")
    expect(lab.panel("AdjustmentStepper")).to_contain_text("Adjustment 1")
    assert fits()

    press(table, "Save and load")
    field("File name").fill("ended")
    press(table, "Load")
    press(table, "Leave it and load")
    field("red of seat 0").fill("10")
    field("green of seat 1").fill("9")
    press(table, "Make the final count")
    expect(table.get_by_role("alert")).to_have_text("Ben holds 10 shares, not 9.")
    field("green of seat 1").fill("10")
    table.evaluate("table => { table.lastClick = null }")
    button(table, "Make the final count").hover()
    lab.page.mouse.down()  # a slow click, during which the message goes
    expect(table.get_by_role("alert")).to_have_count(0)
    lab.page.mouse.up()
    expect(table.locator(".gg-standings")).to_be_visible()
    assert fits()
