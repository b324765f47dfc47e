import re

from playwright.sync_api import expect


def slide(panel, key):
    panel.locator(".noUi-handle").first.press(key)


def test_anatomy_of_a_bubble(lab):
    lab.open("13-anatomy-of-a-bubble")
    bubble = lab.panel("BubbleLab")
    assert len(lab.chart_data(bubble)["all"]["xs"]) == 300
    slide(bubble, "ArrowRight")
    expect(bubble).to_contain_text("Game 1 first crashed")
    bubble.get_by_label("Line up at").select_option("the first crash")
    lab.until(lambda: lab.chart_data(bubble)["crashes"]["x"][0] == 0)
    assert lab.chart_data(bubble, 1)["crash odds"]["x"][0] == 0
    assert len(lab.chart_data(lab.panel("WinRateChart"))["rates 0"]["rate"]) == 4


def test_write_your_own_bot(lab):
    lab.open("15-write-your-own-bot")
    chart = lab.panel("WinRateChart")
    expect(chart).to_contain_text("of 160 games")
    slide(chart, "Home")
    expect(chart).to_contain_text("of 4 games")
    lab.until(lambda: lab.chart_data(chart)["rates 0"]["high"] == [100] * 4)
    chart.get_by_label("By").select_option("seat")
    lab.until(lambda: [x[0] for x in lab.chart_data(chart)["rates 0"]["x"]] == list("0123"))
    expect(lab.panel("AuctionStepper")).to_contain_text("eager")


def test_is_the_game_fair(lab):
    lab.open("16-is-the-game-fair")
    fairness = lab.panel("FairnessLab")
    fairness.get_by_role("button", name="Play 200 more").click()
    expect(fairness).to_contain_text("of 300 games")
    fairness.get_by_label("Rules").select_option("No commission")
    lab.until(lambda: len(lab.chart_data(fairness)["rates 1"]["rate"]) == 6)
    fairness.get_by_role("button", name="Stop").click()
    expect(fairness.get_by_role("button", name="Play 200 more")).to_be_visible()
    fairness.get_by_label("Players").select_option("3")
    lab.until(lambda: len(lab.chart_data(fairness)["rates 0"]["rate"]) == 3)


def test_a_cells_bot_shows_progress_stops_at_an_interrupt_and_may_not_hold_a_widget(lab):
    lab.open_code(
        "import ipywidgets, kolliergame\n"
        "from gems_and_gold import tournament\n"
        "def mine(view, rng): return rng.choice(view.legal_moves())\n"
        "bots = dict.fromkeys('abc', mine)"
    )
    lab.page.evaluate(
        """code => {
            jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code)
            jupyterapp.commands.execute("notebook:run-cell")
        }""",
        "try: tournament(kolliergame, bots, games=999_999, workers=2)\n"
        "except KeyboardInterrupt: print('Stop' + 'ped')",
    )
    output = lab.page.locator(".jp-OutputArea").first
    expect(output).to_contain_text(re.compile(r"[1-9]\d*/999999"))
    lab.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("Stopped")
    refusal = lab.python(
        "slider = ipywidgets.IntSlider()\n"
        "bots['b'] = lambda view, rng: view.legal_moves()[slider.value]\n"
        "try: tournament(kolliergame, bots, workers=2)\n"
        "except ValueError as error: print(error)"
    )
    assert "The bot 'b' cannot be sent to another process" in refusal
