"""Whole games by clicking, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Screen

NAME = "<img src=x onerror=alert(1)> $$x$$"
MOVES = "[data-click^='play ']:not([data-input])"


def start(lab, notebook, kind):
    lab.open(notebook)
    table = lab.panel(kind)
    table.get_by_label("Name 1").fill(NAME)
    table.get_by_label("Seed").fill("1")
    table.get_by_role("button", name="Start a new game").click()
    expect(table.locator(".gg-prompt")).to_contain_text(NAME)
    return table


def choose(lab, table, button):
    """Click a move, and wait until the table has moved on."""
    before = table.locator(".gg-log").inner_html()
    button.click()
    lab.until(lambda: table.locator(".gg-log").inner_html() != before)


@pytest.mark.parametrize(
    ("notebook", "kind", "charts", "source", "column"),
    [
        ("02-play-kollier", "KollierTable", "KollierCharts", "seat 1", "necklace"),
        ("12-play-black-friday", "GoldTable", "GoldCharts", "prices", "silver"),
    ],
)
def test_a_whole_game_against_bots(lab, notebook, kind, charts, source, column):
    table = start(lab, notebook, kind)
    table.get_by_label("Pace").select_option(label="fast")
    over, moves = table.locator(".gg-prompt", has_text=" win"), table.locator(MOVES)
    for click in range(1000):
        expect(over.or_(moves.first)).to_be_visible()
        if over.count():
            break
        choose(lab, table, moves.nth(click * 7 % moves.count()))
    assert lab.python("print(table.game.state.is_over)") == "True"
    assert table.locator("img").count() == 0

    final = 100 if column == "silver" else int(lab.python("print(table.game.state.scores()[1])"))
    panel = lab.panel(charts)
    lab.until(lambda: lab.chart_data(panel)[source][column][-1] == final)


def test_undo_hint_download_and_upload(lab, tmp_path):
    table = start(lab, "02-play-kollier", "KollierTable")
    table.get_by_label("Pace").select_option(label="paused")
    table.get_by_role("button", name="Hint").click()
    expect(table).to_contain_text("Estimated win rates")
    table.get_by_label("What to open").select_option("open 9000")
    table.get_by_role("button", name="open", exact=True).click()
    expect(table.locator(".gg-log")).to_contain_text("a reserve of $9,000")

    table.get_by_role("button", name="Save and load").click()
    with lab.page.expect_download() as download:
        table.get_by_text("Download", exact=True).click()
    download.value.save_as(tmp_path / "mine.json")
    table.get_by_role("button", name="Undo").click()
    expect(table.locator(".gg-log")).not_to_contain_text("a reserve of")

    (tmp_path / "huge.json").write_bytes(b" " * 30_000_000)
    table.locator("input[type=file]").set_input_files(tmp_path / "huge.json")
    expect(table.get_by_role("alert")).to_contain_text("too large")
    table.locator("input[type=file]").set_input_files(tmp_path / "mine.json")
    expect(table.get_by_role("alert")).to_contain_text("Loaded")
    table.get_by_role("button", name="Back to this game").click()
    expect(table.locator(".gg-log")).to_contain_text("a reserve of $9,000")


def test_the_price_chart_is_live_across_a_reload_and_tells_details_on_hover(lab):
    lab.open_code(
        "import goldgame, widgets\ngame = goldgame.new_game(seed=1)\nwidgets.GoldTable(game)",
        "chart = widgets.PriceChart(game)\nchart",
    )
    for turn in (1, 2):
        table = lab.panel("GoldTable")
        expect(table.locator(".gg-shares")).to_have_count(0)
        table.get_by_role("button", name="shares, to sell").click()
        expect(table.locator(".gg-shares")).to_have_count(1)
        choose(lab, table, table.get_by_role("button", name="pass", exact=True))
        choose(lab, table, table.locator(MOVES).first)
        lab.reload()
        chart = lab.panel("PriceChart")
        assert lab.chart_data(chart)["prices"]["turn"] == list(range(turn + 1))

    box = chart.locator(".gg-chart").bounding_box()
    for x in range(150, 400, 10):
        lab.page.mouse.move(box["x"] + x, box["y"] + box["height"] / 2)
    expect(lab.page.get_by_text("black in bag")).to_be_visible()


def test_a_double_click_does_not_land_on_the_move_that_replaces_its_button(lab):
    lab.open_code(
        "import kolliergame, widgets\ngame = kolliergame.new_game(seed=1)",
        "widgets.KollierTable(game)",
    )
    table = lab.panel("KollierTable")
    table.get_by_role("button", name="open $1,000").click()
    bid = table.get_by_role("button", name="bid $2,000")
    bid.dispatch_event("click", {"detail": 2})
    table.get_by_role("button", name="pass").click()
    expect(table.locator(".gg-log")).to_contain_text("Ben passes")


def test_a_saved_chart_opens_offline_with_names_as_text(lab, browser):
    names = ["</script><b>A", "$$x$$", "\\(y\\)"]
    code = (
        f"game = kolliergame.new_game({names!r})\nwidgets.KollierCharts(game).cash.save('c.html')"
    )
    lab.open_code("import kolliergame, widgets", code)
    screen = Screen(browser)
    screen.page.goto((lab.folder / "c.html").as_uri())
    expect(screen.page.locator("canvas").first).to_be_visible()
    expect(screen.page.get_by_text("$$x$$")).to_be_visible()
    assert (screen.outside, screen.errors, screen.page.locator("b").count()) == ([], [], 0)
    screen.context.close()
