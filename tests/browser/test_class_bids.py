"""Lesson 9 in JupyterLab, with a lecturer's own files."""

import pytest
from playwright.sync_api import expect
from scipy import stats

from gems_and_gold.auctions import Auction
from gems_and_gold.classroom.live import LiveRoom


def tap(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def sees(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def export(path, seed):
    """Two rounds of a simulated class. Returns what each earned."""
    with LiveRoom(seed=seed, simulated=12) as room:
        for format in ("first-price", "second-price"):
            room.open_round(
                Auction(format, bidders=3, distribution=stats.uniform(0, 80), reserve=30)
            )
            room.close_round()
        room.export(path)
        return list(room.results().groupby("round")["paid"].sum() / 4)


@pytest.mark.lesson(9)
def test_a_file_is_uploaded_or_pasted_and_an_assumption_changed(lab, tmp_path):
    panel = lab.panel("ClassBids")
    (tmp_path / "class.csv").write_text("Wer;Wert;Summe\nJörg;80;70,5\nBen;40;20\n", "cp1252")
    (tmp_path / "huge.csv").write_bytes(b"1\n" * 8_000_000)
    panel.get_by_label("Upload").set_input_files(tmp_path / "huge.csv")
    sees(panel, "too large to upload")
    with lab.page.expect_file_chooser() as chooser:
        panel.get_by_label("Upload").click()
    chooser.value.set_files(tmp_path / "class.csv")
    sees(panel, "No column looks like the bids. Confirm 'Summe' under Bid")
    tap(panel, "Confirm")
    sees(panel, "Read 2 bids in 1 auction. Bid: 'Summe'. Value: 'Wert'. Unused: 'Wer'.")
    lab.until(lambda: lab.chart_data(panel)["over"]["y"] == [70.5])

    panel.get_by_placeholder("paste cells").fill("value\tbid\n10\t3\n20\t4\n")
    lab.until(lambda: lab.chart_data(panel)["bids"]["y"] == [3, 4])
    panel.get_by_label("Format").select_option("Second-price")
    lab.until(lambda: lab.chart_data(panel)["equilibrium"]["y"][-1] == 100)
    tap(panel, "Revenue")
    assert lab.chart_data(panel, 2)["revenue"]["y"][:2] == [3, 10]
    tap(panel, "Replay")
    assert max(lab.chart_data(panel, 3)["this round"]["y"]) == 20 - 3

    panel.get_by_placeholder("paste cells").fill("bid\n5\n6\n")
    assert sum(lab.chart_data(panel, 1)["histogram"]["y"]) == 2

    now, then = export(tmp_path / "now.csv", 1), export(tmp_path / "then.csv", 2)
    panel.get_by_label("Upload").set_input_files(tmp_path / "now.csv")
    panel.locator("select", has_text="Rounds compared").select_option("Rounds compared")
    sees(panel, "First-price minus second-price")
    panel.get_by_label("Lay an earlier class over it").set_input_files(tmp_path / "then.csv")
    lab.until(lambda: lab.chart_data(panel, 4)["earlier"]["y"] == pytest.approx(then))
    assert lab.chart_data(panel, 4)["class"]["y"] == pytest.approx(now)
