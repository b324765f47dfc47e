import csv
import io
import warnings
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gems_and_gold.auctions import BidsWarning, read_bids
from gems_and_gold.auctions.bids import sheets

pytestmark = pytest.mark.filterwarnings("error::gems_and_gold.auctions.BidsWarning")

ROWS = [
    ["auction", "bidder", "value", "bid"],
    [1, "Zoë Müller", 1250.5, 1000.25],
    [2, "007", 80, 61],
]
EXPECTED = {
    "auction": [1, 2],
    "bidder": ["Zoë Müller", "007"],
    "bid": [1000.25, 61],
    "value": [1250.5, 80],
}


def as_text(rows=ROWS, sep=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=sep, lineterminator=end).writerows(rows)
    return text.getvalue()


def as_workbook(**pages):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in pages.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(data)
    return data.getvalue()


def as_zip(name, text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return data.getvalue()


def columns(source, **options):
    return read_bids(source, **options).to_dict("list")


def noted(source, **options):
    with pytest.warns(BidsWarning):
        bids = read_bids(source, **options)
    return bids, bids.attrs["notes"].splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(("sep", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("|", "\n")])
def test_separators_encodings_and_line_ends(tmp_path, sep, end, encoding):
    (tmp_path / "bids.txt").write_bytes(as_text(sep=sep, end=end).encode(encoding))
    assert columns(tmp_path / "bids.txt") == EXPECTED


@pytest.mark.parametrize(
    "source",
    [
        as_workbook(Notes=[["Read me first"]], Bids=[["Monday's class"], [], *ROWS]),
        as_zip("Form.csv", as_text()),
        io.StringIO(as_text()),
        memoryview(as_text().encode()),
        "Sealed bids, first price\nYear,2026\n\n" + as_text(end="\n").replace("\n", "\n,,,\n"),
        "sep=;\n" + as_text(sep=";"),
        "Auktion;Bieter;Wert (€);GEBOT\n1;Zoë Müller;1.250,50 €;1.000,25 €\n2;007;80 €;61,00 €\n",
        'Bid , Value , Name , Lot\n "$1,000.25" , 1250.5 , Zoë Müller , 1.0\n61,80,007,2.0',
    ],
    ids=["xlsx", "zip", "open file", "upload", "titles", "sep line", "German", "stray spaces"],
)
def test_the_same_table_as_people_save_it(source):
    assert columns(source) == EXPECTED


def test_an_unusual_encoding_is_guessed_aloud():
    bids, notes = noted("name,bid\nJürgen,5\n".encode("cp850"))
    assert list(bids["bid"]) == [5] and "If names look wrong" in notes[0]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łucja", "cp1250"), ("Weiß", "mac_roman"), ("Zoë", "utf-16-le")]
)
def test_the_encoding_can_be_named(name, encoding):
    assert columns(f"name,bid\n{name},5\n".encode(encoding), encoding=encoding)["bidder"] == [name]


def test_columns_may_be_lined_up_with_spaces():
    assert columns("name  bid\nAda   5\nBen   6\n")["bid"] == [5, 6]


def test_google_forms():
    text = (
        'Timestamp,Email Address,Student ID,What is your value?,"Given your value,\nyour bid?",'
        "How did you choose your bid?\n"
        '2026/03/02 10:01:05,a@example.org,0012,70,"52,5",By feel\n'
        "2026/03/02 10:01:09,b@example.org,0013,40,$30.50,\n"
    )
    expected = {"auction": [1, 1], "bidder": ["0012", "0013"], "bid": [52.5, 30.5]}
    assert columns(text) == expected | {"value": [70, 40]}


@pytest.mark.parametrize(
    ("email", "name", "bidders"),
    [("anonymous", None, ["1", "2"]), ("{}@example.org", "N{}", ["N7", "N8"])],
)
def test_microsoft_forms(email, name, bidders):
    head = ["Id", "Start time", "Completion time", "Email", "Name", "Your bid", "Points - Your bid"]
    rows = [
        [k, "3/2/26", "3/2/26", email.format(k), name and name.format(k), str(k), 0] for k in (7, 8)
    ]
    expected = {"auction": [1, 1], "bidder": bidders, "bid": [7, 8]}
    assert columns(as_workbook(Sheet1=[head, *rows])) == expected


def test_otree():
    text = (
        "participant.id_in_session,participant.code,participant.label,player.id_in_group,"
        "player.payoff,player.private_value,player.bid_amount,group.id_in_subsession,"
        "group.highest_bid,subsession.round_number,session.code\n"
        "1,1e5,,1,0,60,45,1,50,1,abc\n2,x9y,,1,0,70,50,2,50,1,abc\n1,1e5,,1,0,20,15,1,15,2,abc\n"
    )
    assert columns(text) == {
        "auction": ["round 1, group 1", "round 1, group 2", "round 2, group 1"],
        "bidder": ["1e5", "x9y", "1e5"],
        "bid": [45, 50, 15],
        "value": [60, 70, 20],
    }


def test_an_advertised_value_is_not_a_private_value_unless_named():
    text = ",auctionid,adv_value,actual_bid\n0,4,100.0,150.0\n1,4,100.0,90.0\n"
    assert columns(text) == {"auction": [4, 4], "bidder": ["1", "2"], "bid": [150, 90]}
    assert columns(text, value="ADV_value", auction=False)["value"] == [100, 100]


@pytest.mark.parametrize("text", ["bid\n12,5\n7\n", "12,5\n7\n", "Bids\n\nGebot\n12,5\n7"])
def test_a_single_column_is_not_split_at_its_decimal_commas(text):
    assert columns(text)["bid"] == [12.5, 7]


@pytest.mark.parametrize("header", ["ID", "Your ID", "Matrikelnummer", "Wie heißt du?", "E-Mail"])
def test_ways_to_ask_who_is_bidding(header):
    assert columns(f"{header},Gebot\n0815,5\n")["bidder"] == ["0815"]


@pytest.mark.parametrize("text", ["Ada\t5\nBen\t6\n", "Ada,5\nBen,6\n"])
def test_cells_without_a_header_are_named_by_position(text):
    with pytest.raises(ValueError, match=r"bid=.*'column 2'"):
        read_bids(text)
    assert columns(text, bid="column 2", bidder="column 1")["bid"] == [5, 6]


def test_names_stay_as_typed():
    names = ["NA", "null", "1e3", "1.50", "TRUE", "=1+1", "'t Hart", "de  la Cruz", "李雷"]
    assert columns(as_text([["name", "bid"], *([name, 1] for name in names)]))["bidder"] == names


@pytest.mark.parametrize("rows", ['"Al\t5\n"Bo" B\t6\nCy\t7\n', 'Al\t"5\nBo\t6\n'])
def test_a_stray_quotation_mark_swallows_no_row(rows):
    with pytest.raises(ValueError, match="Row 3 has a quotation mark"):
        read_bids(f"name\tbid\nDi\t4\n{rows}")


def test_unreadable_bids_are_kept_and_listed_by_spreadsheet_row():
    bids, notes = noted("Title\n\nname,bid\nA,5\nB,lots\n\nC,\nD,-3\nE,12,5\n")
    np.testing.assert_array_equal(bids["bid"], [5, np.nan, np.nan, np.nan, np.nan])
    assert [note.split()[1] for note in notes] == ["5", "7", "8", "9"]
    assert "'lots'" in notes[0]


@pytest.mark.parametrize(("repeats", "kept"), [("last", [6, 7]), ("first", [5, 6])])
def test_repeated_submissions(repeats, kept):
    bids, notes = noted("name,bid\nAda,5\nBen,6\nAda,7\nAda,oops\n", repeats=repeats)
    assert list(bids["bid"]) == kept
    assert any("row 2" in note.lower() and "row 4" in note.lower() for note in notes)
    assert "Ada" not in "".join(notes)


def test_repeats_can_be_kept_and_look_alikes_always_are():
    assert len(noted("name,bid\nAda,5\nAda,7\n", repeats="keep")[0]) == 2
    assert len(noted("name,bid\nAda,5\nADA,7\n")[0]) == 2


def test_units_repeated_headers_and_totals_are_left_out_aloud():
    bids, notes = noted("name,bid\n,EUR\nA,5\nname,bid\nB,6\nTotal,11\n\nMade on Monday\n")
    assert list(bids["bid"]) == [5, 6]
    assert [note.split()[1] for note in notes] == ["2", "4", "6", "8"]


def test_an_ambiguous_amount_is_settled_by_its_column_a_currency_or_the_option():
    text = "name;bid\nA;1.200\nB;950\n"
    with pytest.raises(ValueError, match=r"Row 2 has '1\.200'.*decimal="):
        read_bids(text)
    assert columns(text, decimal=",")["bid"][0] == 1200
    assert columns(text, decimal=".")["bid"][0] == 1.2
    assert columns(text + "C;7,5")["bid"][0] == 1200
    assert columns(text.replace("1.200", "1.200 €"))["bid"][0] == 1200


def test_on_a_form_one_student_does_not_settle_the_notation_of_another():
    with pytest.raises(ValueError, match="decimal="):
        read_bids("Timestamp;Your bid\nx;1,200\ny;7,5\n")


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("", {}, "empty"),
        ("name,bid\n", {}, "only a header"),
        ("who,how much\nA,5\n", {}, "bid=.*'how much'"),
        ("Bid 1,Bid 2\n4,5\n", {}, "bid='Bid 1' or bid='Bid 2'"),
        ("name,bid\nA,5\n", {"value": "worth"}, "no column 'worth' for value="),
        ("name,bid\nA,five\n", {}, "Nothing in the column 'bid'"),
        (as_workbook(Monday=ROWS, Friday=ROWS), {}, "sheet='Monday'"),
        (as_workbook(Monday=ROWS), {"sheet": "Friday"}, "no sheet 'Friday'"),
        (as_workbook(Monday=ROWS)[:900], {}, "damaged"),
        (as_zip("content.xml", "<x/>"), {}, r"\.xlsx or \.csv"),
        (b"\xd0\xcf\x11\xe0 old", {}, r"old \.xls"),
        (b"%PDF-1.7\n", {}, "not a table"),
        ("bid\n5\n".encode("utf-16-le"), {}, "encoding="),
        ("Name, first;Bid\nLee, Ann;12\nRoy, Bo;7\n", {}, "sep=',' or sep=';'"),
        (b"bid\n5\n", {"encoding": "klingon"}, "unknown"),
        (b"bid\n5\n", {"decimal": ";"}, "decimal must be"),
        (b"bid\n5\n", {"sep": ";;"}, "one character"),
        (5, {}, "not int"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(source, options, message):
    with pytest.raises(ValueError, match=message):
        read_bids(source, **options)


def test_a_sheet_can_be_chosen():
    assert columns(as_workbook(Monday=[["bid"], [1]], Friday=ROWS), sheet="friday") == EXPECTED


@pytest.mark.slow
def test_a_large_file_is_read_whole():
    bids = read_bids("auction,bid\n" + "".join(f"{k // 4},{k}\n" for k in range(120_000)))
    assert bids["bid"].sum() == 120_000 * 119_999 / 2


def test_files_past_the_limits_are_refused(tmp_path, monkeypatch):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(ValueError, match="50,000,000 bytes"):
        read_bids(tmp_path / "huge.csv")
    with pytest.raises(ValueError, match="1,000,000 rows"):
        read_bids("bid\n" + "1\n" * 1_000_001)
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "bid", 9
    book.save(far := io.BytesIO())
    with pytest.raises(ValueError, match=r"row 1,048,576 and column 16,384.*10,000,000 cells"):
        read_bids(far.getvalue())
    monkeypatch.setattr(sheets, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ValueError, match="when unpacked"):
        read_bids(as_workbook(Bids=ROWS))


PIECES = ["bid", "name", "lot", "value", "1", "2.5", "1,234", "Total", *',;\t\n\n\r" é$-']


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["utf-8", "mac_roman"]))
def test_any_jumble_gives_bids_or_a_reason(pieces, encoding):
    try:
        with warnings.catch_warnings(action="ignore", category=BidsWarning):
            bids = read_bids(("name,bid\n" * (len(pieces) % 2) + "".join(pieces)).encode(encoding))
    except ValueError as error:
        assert any(hint in str(error) for hint in ("=", "no bids", "Nothing in", "quotation")), (
            error
        )
    else:
        assert (bids["bid"] >= 0).any() and not (bids["bid"] < 0).any()
