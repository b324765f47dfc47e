import pytest
from playwright.sync_api import expect


def slide(panel, key, index=0):
    panel.locator(".noUi-handle").nth(index).press(key)


@pytest.mark.lesson(13)
def test_anatomy_of_a_bubble(lab):
    bubble = lab.panel("BubbleLab")
    assert len(lab.chart_data(bubble)["all"]["xs"]) == 50
    slide(bubble, "ArrowRight")
    expect(bubble).to_contain_text("Game 1 first crashed")
    bubble.get_by_label("Line up at").select_option("the first crash")
    lab.until(lambda: lab.chart_data(bubble)["crashes"]["x"][0] == 0)
    assert lab.chart_data(bubble, 1)["crash odds"]["x"][0] == 0

    control = lab.panel("ControlChart")
    control.get_by_label("Measure").select_option("Highest average price")
    expect(control).to_contain_text("Never trade: higher")

    lab.python("whole = tournament\ntournament = lambda *args, games: whole(*args, games=8)")
    lab.page.get_by_role("button", name="Hold the nerve contest").click()
    assert len(lab.chart_data(lab.panel("WinRateChart"))["rates 0"]["y"]) == 4


@pytest.mark.lesson(18)
def test_what_a_share_is_worth(lab):
    market = lab.panel("SoloMarket")
    market.get_by_label("Buy up to").fill("1")
    market.get_by_label("at no more than").fill("5000")
    market.get_by_role("button", name="Send").click()
    expect(market).to_contain_text("you can spend $1,000")
    market.get_by_label("at no more than").fill("1,000")
    market.get_by_label("at no more than").press("Enter")
    expect(market).to_contain_text("You bought 1")
    lab.until(lambda: lab.chart_data(market)["price"]["x"] == [1])
    expect(market.get_by_label("Buy up to")).to_have_value("")
    skip = market.get_by_role("button", name="Sit this period out")
    skip.click()
    expect(market).to_contain_text("Period 3 of")
    skip.dispatch_event("click", {"detail": 2})  # the rest of a double click, after the redraw
    market.get_by_label("Forecast").fill("soon")
    market.get_by_label("Forecast").press("Enter")
    expect(market).to_contain_text("Type your forecast as a number")
    expect(market).to_contain_text("Period 3 of")

    value = lab.panel("ValueLab")
    slide(value, "End")
    expect(value).to_contain_text("In period 15 a share is worth $24.00")

    lab.page.get_by_role("button", name="Rehearse with").click()
    room = lab.panel("ClassRoom")
    room.get_by_role("button", name="Open round 1").click()
    room.get_by_role("button", name="Next period").click()
    expect(room).to_contain_text("2 of 15")

    worth = lab.panel("WorthChart")
    worth.get_by_role("button", name="Simulate 50 more").click()
    expect(worth).not_to_contain_text("at least 10 futures")
    worth.get_by_role("button", name="Stop").click()
    expect(worth.get_by_role("button", name="Simulate 50 more")).to_be_visible()


@pytest.mark.lesson(19)
def test_the_premium_goes_with_short_selling(lab):
    panel = lab.panel("DisagreementLab")
    slide(panel, "End", 3)
    lab.until(lambda: max(lab.chart_data(panel, 1)["boom"]["y"]) == 0)


@pytest.mark.lesson(20)
def test_everyone_copies_an_early_exit(lab):
    panel = lab.panel("ExitRaceLab")
    slide(panel, "Home")
    expect(panel).to_contain_text("Waiting 0 months")
    panel.get_by_role("button", name="Everyone copies you").click()
    expect(panel).to_contain_text("The crash comes in month 10,")
