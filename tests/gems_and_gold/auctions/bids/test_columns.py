"""A column is taken only if its header and its cells fit."""

import io
import warnings
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy import stats

from gems_and_gold.auctions import Auction, BidsWarning, Debrief, deal_values, read_bids

FILES = Path(__file__).parents[3] / "fixtures" / "bids"
AUCTION = Auction("first-price", bidders=2, distribution=stats.uniform(0, 100))


def read(source, **options):
    with warnings.catch_warnings(action="ignore", category=BidsWarning):
        return read_bids(source, **options)


def table(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


@pytest.mark.parametrize(
    "header",
    [
        *("predict.player.bid", "NashBid", "eq_bid", "optimal bid", "Bid (predicted)", "RNNE bid"),
        *("player.highest_bid", "others_bid", "Min bid", "previous_bid", "Höchstgebot"),
        "What do you think the average bid will be?",
    ],
)
def test_somebody_elses_bid_is_not_the_bid(header):
    with pytest.raises(ValueError, match="No column looks like the bids"):
        read(f"name,{header}\nAda,5\n")
    assert list(read(f"name,{header},My offer\nAda,5,6\n")["bid"]) == [6]


@pytest.mark.parametrize(
    "header",
    ["Your highest bid", "The best of the others wins if you do not. What is your bid?", "max_bid"],
)
def test_a_question_may_mention_other_bids(header):
    assert list(read(f"name,{header}\nAda,5\n")["bid"]) == [5]


@pytest.mark.parametrize(
    ("amounts", "doubt"),
    [
        ([50, 50, 35, 35], "like a price"),
        ([40, 20, 30, 10], "prediction"),
        ([1, 0, 1, 0], "yes or no"),
    ],
)
def test_the_data_can_speak_against_a_column(amounts, doubt):
    columns = [1, 1, 2, 2], [80, 40, 60, 20], amounts
    with pytest.raises(ValueError, match=doubt):
        read(table("group,value,model_bid", *columns))
    assert list(read(table("group,value,model_bid", *columns), bid="model_bid")["bid"]) == amounts


def test_a_file_with_only_a_prediction_stops():
    with pytest.raises(ValueError, match="bid="):
        read(FILES / "predicted-bid.csv")


@pytest.mark.parametrize(
    "header", ["subj,grp,val,bid", "SubjectID,GroupID,ResaleValue,Bid", "sid,market,v,b"]
)
def test_short_forms(header):
    bids = read(table(header, [7, 8, 9, 6], [1, 1, 2, 2], [80, 40, 60, 20], [50, 25, 35, 10]))
    assert bids.loc[2].to_dict() == {"auction": 2, "bidder": "9", "bid": 35, "value": 60}


def test_beside_a_signal_the_shared_value_is_the_worth_and_the_worth_can_be_named():
    columns = [1, 1, 2, 2], [50, 50, 70, 70], [45, 55, 72, 66], [40, 50, 60, 61]
    assert list(read(table("lot,value,signal,bid", *columns))["worth"]) == columns[1]
    assert list(read(table("lot,coins,signal,bid", *columns), worth="coins")["worth"]) == columns[1]
    assert "worth" not in read(table("lot,worth,signal,bid", *columns), worth=False)


def test_an_auction_column_gives_groups_of_a_plausible_size():
    numbered = read(table("item,bid", range(6), range(6)))
    assert set(numbered["auction"]) == {1} and "'item'" in numbered.attrs["warnings"]
    tutorials = Debrief(read(table("group,bid", ["Mon", "Tue"] * 20, range(40))), AUCTION)
    assert len(tutorials.by_auction) == 20 and "about 20 bidders" in tutorials.notes[0]


def test_many_repeats_stop_with_the_column_that_explains_them():
    source = FILES / "unknown-auction-column.csv"
    with pytest.raises(ValueError, match=r"4 of the 6 rows.*auction='pid'"):
        read(source, bidder="bidder")
    assert Debrief(read(source, bidder="bidder", auction="pid"), AUCTION).revenue == 35
    assert len(read(source, auction=False)) == 2
    with pytest.raises(ValueError, match=r"auction=\['round', 'day'\]"):
        read(table("round,day,name,bid", [1] * 4, "xxyy", "ABAB", range(4)))
    with pytest.raises(ValueError, match="add a column"):
        read(table("name,bid", "ABCD" * 2, range(8)))
    assert list(read(table("name,attempt,bid", "ABCD" * 2, "22221111", range(8)))["bid"]) == [
        0,
        1,
        2,
        3,
    ]


@pytest.mark.parametrize(
    "header", ["ID", "SID", "NetID", "Matr.-Nr.", "Candidate number", "Kürzel"]
)
@pytest.mark.parametrize("name", ["Name", "Student", "What is your name?"])
def test_an_id_beats_a_name_however_it_is_headed(name, header):
    bids = read(table(f"{name},{header},Bid", ["Ann", "Bo"], ["s001", "s002"], [30, 50]))
    assert list(bids["bidder"]) == ["s001", "s002"]


def test_a_count_of_the_rows_is_no_id():
    assert list(read(table("ID,Name,Bid", [1, 2, 3], "ABA", [5, 6, 7]))["bid"]) == [6, 7]


@pytest.mark.parametrize("retyped", ["0042", "42.0", "4 2", "٤٢", "４２"])
def test_ids_that_are_dealt_one_value_are_one_bidder(retyped):
    assert deal_values([retyped], seed=1) == deal_values(["42"], seed=1)
    assert list(read(table("Student ID,Bid", [42, retyped], [5, 6]))["bid"]) == [6]


def test_a_row_with_no_id_is_dealt_no_value():
    values = deal_values(read("Student ID,Bid\ns1,5\n,6\n")["bidder"], seed=1)
    assert values[0] == deal_values(["s1"], seed=1)[0] and np.isnan(values[1])
    with pytest.warns(BidsWarning, match="no column of ids"):
        assert np.isnan(deal_values(read("Bid\n5\n6\n")["bidder"], seed=1)).all()


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026/03/02 1:01:05 PM GMT+1", "2026/03/02 11:01:05 AM GMT+1"),
        ("2026/03/02 1:01:05 PM EST", "2026/03/02 11:01:05 AM EST"),
        ("01/02/2026 00:10", "31/01/2026 23:50"),
        ("01/03/2026 00:10", "28/02/2026 23:50"),
        ("02/03/2026 00:10", "01/03/2026 23:50"),
        ("2/1/2026 0:10:00", "1/31/2026 23:50:00"),
        ("01.02.2026 00:10", "31.01.2026 23:50"),
        ("2026-01-05T10:30:00Z", "2026-01-05T11:00:00+01:00"),
        ("46027.5", "46027.25"),
        ("10:09", "9:58"),
    ],
)
def test_last_means_latest(later, earlier):
    for order in (1, -1):
        text = table("Submitted,Name,Bid", [later, earlier][::order], "AA", [50, 500][::order])
        assert list(read(text)["bid"]) == [50]
        assert list(read(text, repeats="first")["bid"]) == [500]


@pytest.mark.slow
def test_times_that_cannot_be_read_are_pointed_out():
    bids = read(table("Submitted,Name,Bid", ["soon", "late"], "AA", [5, 6]))
    assert list(bids["bid"]) == [6] and "file's order" in bids.attrs["warnings"]


@pytest.mark.parametrize("amount", ["١٢٫٥", "۱۲.۵", "१२.५", "１２．５", "๑๒,๕"])
def test_digits_of_any_script(amount):
    assert list(read(f"name;bid\nA;{amount}\n")["bid"]) == [12.5]


@pytest.mark.parametrize("name", ["workbook.xls", "workbook.ods"])
def test_other_workbooks(name):
    bids = read((FILES / name).read_bytes())
    assert bids.values.tolist() == [[1, "Zoë Müller", 1000.25, 1250.5], [2, "007", 61, 80]]


@pytest.mark.parametrize("stray", ["A1048576", "B1048576", "XFD3", None])
def test_far_cells_cost_nothing_and_rows_keep_their_numbers(stray):
    book = openpyxl.Workbook()
    page = book.active
    page["B3"], page["C3"], page["B4"], page["C4"] = "bid", "name", 5, "Ada"
    page["B7"], page["C7"], page["XFD4"].number_format = "lots", "Ben", "0.00"
    if stray:
        page[stray] = 9
    book.save(data := io.BytesIO())
    assert b'r="XFD4"' in zipfile.ZipFile(data).read("xl/worksheets/sheet1.xml")
    bids = read(data.getvalue())
    assert list(bids["bidder"]) == ["Ada", "Ben"] and "Row 7 has the bid" in bids.attrs["notes"]


@pytest.mark.slow
def test_a_message_is_short_however_wide_the_file():
    text = ",".join(f"question number {k} " * 9 for k in range(2000)) + "\n" + "1," * 1999 + "1\n"
    with pytest.raises(ValueError, match="1,988 more") as refusal:
        read(text)
    assert len(str(refusal.value)) < 1600


@pytest.mark.parametrize(
    ("columns", "warning"),
    [
        (("bid", [3e6, 5e6, 4e6]), "median bid is 4,000,000"),
        (("bid", [0.3, 0.5, 0.4, 0.1]), "cannot fit"),
        (("value,bid", range(1, 11), range(10)), "not spread as the theory's"),
        (("cost,bid", [20, 40], [50, 60]), "procurement"),
    ],
)
def test_a_theory_that_cannot_fit_is_a_warning(columns, warning):
    notes = Debrief(read(table(*columns)), AUCTION).notes
    assert [note.kind for note in notes if warning in note] == ["warning"]
