import io
import re
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from scipy import stats

from gems_and_gold import auctions, classroom
from gems_and_gold.auctions import FORMATS, Auction, CommonValueAuction, deal_values
from gems_and_gold.auctions.playable_models import play_of
from gems_and_gold.classroom.live import LiveRoom
from tests.widgets.on_screen import (
    actions,
    all_text,
    charts,
    choose,
    click,
    control,
    drawn,
    html,
    move,
    notices,
    on_show,
    part,
    press,
    text,
    upload,
)
from widgets.base.markup import Markup
from widgets.classroom import ClassBids
from widgets.classroom.parts import figure

CELLS = "lot\tname\tvalue\tbid\n1\t<b>Ada\t80\t70\n1\tBen\t40\t20\n2\tCy\t60\t30\n2\tDi\t50\t45\n"
AUCTION = Auction("first-price", bidders=2, distribution=stats.uniform(0, 100))
PAGES = ["Bids", "Revenue", "Overbids", "Replay"]
FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def panel():
    panel = ClassBids(auction=AUCTION)
    yield panel
    panel.close()


def sent_to_the_page(widget):
    return str(widget.get_state()) + "".join(map(sent_to_the_page, getattr(widget, "children", ())))


def equilibrium(panel):
    return drawn(panel, "equilibrium")["y"][-1]


def paste(panel, cells):
    move(panel, "or paste cells here", cells)


def pages(panel):
    """The debrief's pages that can be turned to."""
    return [page for page in PAGES if page in actions(panel)]


def first_rows(panel):
    """The table that shows the start of the file, as HTML, or ""."""
    return "".join(re.findall("<table.*</table>", html(panel)))


@pytest.mark.slow
def test_pasting_debriefs_and_each_assumption_moves_the_theory(panel):
    paste(panel, CELLS)
    assert (panel.debrief.revenue, equilibrium(panel)) == pytest.approx((57.5, 50))
    move(panel, "Group size", 4)
    assert equilibrium(panel) == pytest.approx(75)
    move(panel, "Risk aversion", 0.5)
    assert equilibrium(panel) == pytest.approx(100 * 3 / 3.5)
    choose(panel, "Format", "Second-price")
    assert (panel.debrief.revenue, equilibrium(panel)) == pytest.approx((25, 100))


@pytest.mark.slow
def test_no_name_reaches_the_page_until_names_are_turned_on(panel):
    paste(panel, CELLS + "1\t<b>Ada\t80\t71\n")
    for page in PAGES:
        click(panel, page)
        assert "Ada" not in sent_to_the_page(panel)
    click(panel, "Overbids")
    move(panel, "Show names", True)
    assert "&lt;b&gt;Ada" in html(panel)
    move(panel, "Show names", False)
    assert "Ada" not in sent_to_the_page(panel)


@pytest.mark.slow
def test_a_replay_from_the_list_of_overbids(panel):
    paste(panel, CELLS)
    click(panel, "Overbids")
    click(panel, "3")
    move(panel, "Try a bid", 31)
    assert "$19.00" in text(panel)  # Di, with a value of 50, beats Cy's 30


@pytest.mark.slow
def test_columns_and_the_decimal_mark_can_be_picked(panel):
    paste(panel, "who;how much\nAda;1.200\nBen;900\n")
    assert panel.debrief is None and "No column looks like" in notices(panel)
    press(panel, "Confirm")
    assert "two ways" in notices(panel)
    move(panel, "Decimal", ",")
    assert panel.debrief.revenue == 1200
    assert control(panel, "Bidder").label == "(found: none)"
    choose(panel, "Value", "(deal it from a seed)")
    assert "dealt by student id" in notices(panel)
    move(panel, "Bidder", "who")
    assert panel.debrief is None and "Seed of the deal" in notices(panel)
    move(panel, "Seed of the deal", "7")
    assert list(panel.debrief.table["value"]) == list(deal_values(["Ada", "Ben"], seed=7))


@pytest.mark.slow
def test_an_impossible_setting_is_explained_and_can_be_undone(panel):
    paste(panel, CELLS)
    move(panel, "to", -5)
    assert panel.debrief is None and "cannot run from 0 to -5" in notices(panel)
    move(panel, "to", 100)
    assert panel.debrief.revenue == 57.5


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        {"bid": [5]},
        {"bid": [0, 0, 0], "value": [0, 0, 0]},
        {"bid": [None, None], "value": [10, None]},
        {"bid": [1e9, 3, 4, 5], "value": [5, 6, 7, 900]},
    ],
)
def test_every_page_copes_with_odd_tables(table):
    panel = ClassBids(pd.DataFrame(table))
    if "Bids" not in actions(panel):
        click(panel, "trust")
    assert pages(panel) == (PAGES if "value" in table else ["Bids"])
    for page in pages(panel):
        click(panel, page)
        assert "nan" not in all_text(panel)
    panel.close()


@pytest.mark.slow
def test_a_rooms_export_sets_each_rounds_own_format(tmp_path):
    played = [Auction(name, bidders=3, distribution=AUCTION.distribution) for name in FORMATS]
    played += [CommonValueAuction("dutch", bidders=4, low=25, high=125, noise=15)]
    with LiveRoom(seed=2, simulated=11) as room:
        for auction in played:
            room.open_round(auction)
            room.close_round()
        room.export(tmp_path / "bids.csv")
        panel = ClassBids(tmp_path / "bids.csv")
        for number in range(1, len(played) + 1):
            move(panel, "Rounds compared", f"Round {number}")
            for page in PAGES:
                click(panel, page)
            assert panel.debrief.equilibrium_revenue == room.debrief(number).equilibrium_revenue
    panel.close()


@pytest.mark.slow
def test_a_message_names_the_picker_and_the_picker_settles_it(panel):
    paste(panel, "round,day,name,bid\n1,x,A,5\n1,x,B,6\n1,y,A,7\n1,y,B,8\n")
    assert "Confirm 'round + day' under Auction" in notices(panel)
    assert "auction=" not in notices(panel) and "<td>7</td>" in first_rows(panel)
    assert panel.debrief is None and control(panel, "Bid").label == "(found: bid)"
    press(panel, "Confirm")
    assert panel.debrief.revenue == 7 and not first_rows(panel)
    assert "Read 4 bids in 2 auctions. Bid: 'bid'." in text(panel)


@pytest.mark.slow
def test_a_double_click_answers_only_one_question(panel):
    paste(panel, (FIXTURES / "bids" / "price-is-no-bid.csv").read_text())
    (question,) = (it for it in on_show(panel, Markup) if "confirm" in actions(it))
    first = question.stamp
    question.click("confirm", first)
    question.click("confirm", first)
    assert panel.debrief is None and "Confirm 'round + treatment'" in notices(panel)
    press(panel, "Confirm")
    assert panel.debrief.revenue == 50


@pytest.mark.slow
def test_dropping_half_of_the_rows_is_not_one_click(panel):
    paste(panel, (FIXTURES / "bids" / "stacked-sessions.csv").read_text())
    assert "add a column" in notices(panel) and "confirm" not in actions(panel)


@pytest.mark.slow
@pytest.mark.parametrize(
    "header", ["Bid Ada Quill,Bid Ben Rook", "Quill,Rook", "quill_bid,rook_bid"]
)
def test_headers_that_are_names_stay_off_the_page(panel, header):
    text = (FIXTURES / "bids" / "names-as-headers.csv").read_text()
    paste(panel, text.replace("Bid Ada Quill,Bid Ben Rook", header))
    assert "quill" not in sent_to_the_page(panel).lower()
    move(panel, "Names in these rows", True)
    assert "quill" in first_rows(panel).lower()
    press(panel, "Confirm")
    assert panel.debrief.revenue == 40
    assert "quill" not in sent_to_the_page(panel).lower()


@pytest.mark.slow
def test_the_first_rows_show_no_name_or_id(panel):
    paste(panel, "Student ID,Nom,Stall,Bid\n71,Ada,x,5\n72,Ben,x,6\n73,Cy,y,7\n74,Di,y,8\n")
    assert "Confirm 'Stall'" in notices(panel) and "<td>5</td>" in first_rows(panel)
    assert "Ada" not in sent_to_the_page(panel) and "71" not in first_rows(panel)


@pytest.mark.slow
def test_formats_are_judged_apart_after_one_click(panel):
    paste(panel, (FIXTURES / "bids" / "formats-pooled.csv").read_text())
    press(panel, "Confirm")
    for label, slope, top in [("First-price", 0.5, 50), ("Second-price", 1, 100)]:
        move(panel, "Rounds compared", label)
        assert (panel.debrief.fit.slope, equilibrium(panel)) == pytest.approx((slope, top))
    move(panel, "Rounds compared", "Rounds compared")
    assert list(panel.series.formats.index) == ["First-price", "Second-price"]
    assert "Read 8 bids" in text(panel)


@pytest.mark.slow
def test_the_encoding_and_the_separator_are_picked(panel):
    upload(panel, "class.csv", "name, first;bid\nŁu, A;5\nBo, B;6\n".encode("utf-16-le"))
    assert "under Encoding" in notices(panel)
    choose(panel, "Encoding", "UTF-16")
    assert "under Separator" in notices(panel)
    choose(panel, "Separator", "semicolon")
    assert panel.debrief.revenue == 6


@pytest.mark.slow
def test_a_warning_is_on_every_page_and_quotes_no_name(panel):
    paste(panel, CELLS + "2\tEd\t10\tAda Lovelace\n")
    for page in PAGES:
        click(panel, page)
        assert "cannot be read: 1 (row 6)" in notices(panel)
        assert "Lovelace" not in sent_to_the_page(panel)
    paste(panel, "bid\n3000000\n5000000\n")
    assert "cannot fit" in notices(panel)


@pytest.mark.slow
def test_a_new_file_starts_from_fresh_settings(panel):
    paste(panel, CELLS)
    move(panel, "Group size", 3)
    move(panel, "Show names", True)
    press(panel, "Columns and notes")
    choose(panel, "Repeats", "keep all")
    choose(panel, "Value", "(there is none)")
    paste(panel, CELLS + "2\tDi\t50\t20\n")
    assert (panel.debrief.auction.bidders, control(panel, "Show names").value) == (2, False)
    assert list(panel.debrief.table["value"]) == [80, 40, 60, 50]


@pytest.mark.slow
def test_the_worth_and_the_sheet_are_picked():
    book = openpyxl.Workbook()
    for name in ("Monday", "Friday"):
        page = book.create_sheet(name)
        for row in (["coins", "signal", "bid"], [50, 55, 52], [50, 45, 40]):
            page.append(row)
    book.save(data := io.BytesIO())
    common = CommonValueAuction("first-price", bidders=2, low=25, high=125, noise=15)
    panel = ClassBids(data.getvalue(), common)
    assert "Confirm 'Monday' under Sheet" in notices(panel)
    move(panel, "Sheet", "Friday")
    assert "under Worth" in notices(panel)
    move(panel, "Worth", "coins")
    assert list(panel.debrief.table["profit"]) == [-2, 0]
    panel.close()


@pytest.mark.slow
def test_an_old_export_is_laid_over_a_series(panel):
    rounds = [f"{k // 4 + 1},{k // 2},s{k % 4},{20 + 10 * k},{20 + 7 * k}" for k in range(8)]
    paste(panel, "\n".join(["round,group,name,value,bid", *rounds]))
    move(panel, "Rounds compared", "Rounds compared")
    assert panel.debrief is None and list(panel.series.rounds["revenue"]) == [34, 62]
    series = part(panel, "SeriesPages")
    upload(series, "last year.csv", (FIXTURES / "classroom-v1.csv").read_bytes())
    assert drawn(panel, "earlier")["y"] == [30] and "assumed" in notices(panel)
    click(panel, "Learning")
    assert drawn(panel, "earlier")["y"][0] == pytest.approx((30 - 1.455 + 20 - 17.02) / 2)
    upload(series, "notes.txt", b"Dear class,\nhello\n")
    assert "No column looks like" in notices(panel) and series.earlier is not None
    press(panel, "Take the earlier class off")
    assert "Earlier" not in notices(panel)


@pytest.mark.slow
def test_an_export_gives_the_rooms_own_results_for_every_model(tmp_path):
    values = stats.uniform(50, 150)
    played = [
        Auction("second-price", bidders=3, distribution=values, reserve=140),
        Auction("english", bidders=4, units=2, distribution=values),
        auctions.Procurement("dutch", bidders=3, distribution=values),
        CommonValueAuction("english", bidders=3, low=200, high=400, noise=40),
        auctions.FirstRefusalAuction(bidders=2, commission=0.1, distribution=values),
        auctions.asymmetric_first_price([stats.uniform(0, 50), stats.uniform(0, 100)]),
    ]
    with LiveRoom(seed=3, simulated=11) as room:
        for activity in [classroom.Poll("Ready?", choices=["Yes", "No"]), *played]:
            room.open_round(activity)
            room.close_round()
        room.export(tmp_path / "bids.csv")
        results = room.results()
    panel = ClassBids(tmp_path / "bids.csv")
    for number in range(2, len(played) + 2):
        move(panel, "Rounds compared", f"Round {number}")
        announced, debrief = results[results["round"] == number], panel.debrief
        assert play_of(debrief.auction).describe() == play_of(played[number - 2]).describe()
        for name in ("won", "paid", "profit"):
            assert list(debrief.table[name]) == pytest.approx(list(announced[name]), abs=0.01)
        click(panel, "Bids")
        diagonal = charts(panel)[0].legend.items[0].label
        assert diagonal.value == f"Bid = {play_of(debrief.auction).private}"
        assert [note for note in debrief.notes if note.kind == "warning"] == []
        for page in PAGES:
            click(panel, page)
            assert "nan" not in all_text(panel)
    move(panel, "Rounds compared", "Rounds compared")
    revenues = results[results["round"] > 1].groupby(["round", "group"])["paid"].sum()
    assert list(panel.series.rounds["revenue"]) == pytest.approx(
        list(revenues.groupby("round").mean())
    )
    assert 'class="gg-label">Simulated<' in html(panel)
    panel.close()
    panel = ClassBids(results)
    assert len(control(panel, "Rounds compared").options) == len(played) + 1
    panel.close()


def test_a_loss_is_kept_on_one_line():
    shown = figure("Profit", "−$5.00 ± $2.00")
    assert '<span class="gg-whole">−$5.00</span> ± $2.00' in shown
