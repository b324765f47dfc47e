"""Where a file could be read in two ways, reading asks, and the first choice it offers is right."""

import warnings
from pathlib import Path

import pytest
from scipy import stats

from gems_and_gold.auctions import Auction, BidsWarning, Debrief, SeriesDebrief, read_bids

FILES = Path(__file__).parents[3] / "fixtures" / "bids"


def read(source, **options):
    with warnings.catch_warnings(action="ignore", category=BidsWarning):
        return read_bids(source, **options)


def model(format="first-price", bidders=2):
    return Auction(format, bidders=bidders, distribution=stats.uniform(0, 100))


def question(source, **options):
    with pytest.raises(ValueError) as stop:
        read(source, **options)
    return str(stop.value)


def table(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def warned(debrief):
    return " ".join(note for note in debrief.notes if note.kind == "warning")


@pytest.mark.parametrize(
    ("name", "option", "answer", "bids", "auctions", "revenue"),
    [
        ("rd-statistic.csv", "auction", "Tender", 8, 4, 50),
        ("unknown-auction-no-bidder.csv", "auction", "Stall", 8, 4, 55),
        ("id-is-the-listing.csv", "auction", "id", 6, 3, 50),
        ("contract-not-offered.csv", "auction", "contract", 6, 3, 60),
        ("unknown-auction-column.csv", "auction", "pid", 6, 3, 35),
        ("bidders-side-by-side.csv", "bid", ["bid1", "bid2"], 8, 4, 55),
    ],
)
def test_the_first_choice_offered_is_right(name, option, answer, bids, auctions, revenue):
    asked = question(FILES / name)
    assert f"Choose with {option}={answer!r}" in asked and "auction=False" not in asked
    debrief = Debrief(read(FILES / name, **{option: answer}), model())
    assert (len(debrief.table), len(debrief.by_auction)) == (bids, auctions)
    assert debrief.revenue == revenue


def test_two_bid_columns_are_a_question():
    source = FILES / "first-and-second-price.csv"
    assert "bid='First price bid' or bid='Second price bid'." in question(source)
    assert Debrief(read(source, bid="Second price bid"), model("second-price")).revenue == 41


@pytest.mark.parametrize(
    "headers",
    ["Bid,Revised bid", "Bid vs people,Bid vs computer", "bid_fp,bid_sp", "First bid,Second bid"],
)
def test_so_they_are_under_other_headers_even_if_one_follows_the_theory(headers):
    values = [80, 60, 40, 20]
    asked = question(table(f"Name,Value,{headers}", "ABCD", values, [40, 30, 20, 10], values))
    assert all(f"bid={header!r}" in asked for header in headers.split(","))


def test_a_bid_in_a_second_stage_is_a_bid():
    debrief = Debrief(read(FILES / "second-stage-bid.csv"), model())
    assert (len(debrief.table), debrief.revenue) == (2, 60)


def test_stacked_sessions_need_a_column_and_are_not_halved():
    asked = question(FILES / "stacked-sessions.csv")
    assert "add a column such as 'session'" in asked and "Choose with" not in asked
    lines = (FILES / "stacked-sessions.csv").read_text().splitlines()
    debrief = Debrief(read(table(f"session,{lines[0]}", "11112222", lines[1:])), model())
    assert (len(debrief.by_auction), debrief.revenue) == (4, 50)
    assert len(read(FILES / "stacked-sessions.csv", repeats="last")) == 4


def test_a_clearing_price_is_no_bid():
    source = FILES / "price-is-no-bid.csv"
    assert "Choose with bid='choice'" in question(source)
    assert "auction=['round', 'treatment']" in question(source, bid="choice")
    assert (
        Debrief(read(source, bid="choice", auction=["round", "treatment"]), model()).revenue == 50
    )


def test_formats_are_judged_apart():
    source = FILES / "formats-pooled.csv"
    assert "auction='Format'." in question(source)
    formats = ("first-price", "second-price")
    bids = read(source, auction="Format")
    series = SeriesDebrief(bids, {format: model(format) for format in formats})
    assert [series.debriefs[format].fit.slope for format in formats] == pytest.approx([0.5, 1])
    assert "not made under first-price rules: 4" in warned(Debrief(bids, model()))
    kept = read(source, keep="Format")
    assert Debrief(kept[kept["Format"] == formats[1]], model()).fit.slope == pytest.approx(1)
    assert "'Format' are pooled" in read(source, auction=False).attrs["warnings"]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Condition", "ababbb"),
        ("Which version did you get?", "121122"),
        ("Spiel", ["FPA", "SPA", "SPA", "FPA", "SPA", "SPA"]),
        ("Type", ["first", "second", "second", "first", "second", "second"]),
        ("Auction", ["Dutch", "English", "English", "Dutch", "English", "English"]),
        ("Team", "xyzzyx"),
        ("Which room are you in?", "112233"),
    ],
)
def test_a_form_asks_about_a_treatment_or_a_seating(header, cells):
    ids = [f"s{k}" for k in range(6)]
    text = table(
        f"Timestamp,Student ID,{header},Bid", ["2026-03-02 10:00"] * 6, ids, cells, range(6)
    )
    assert f"auction={header!r}" in question(text)


@pytest.mark.parametrize("start", ["Timestamp,Student ID", "Timestamp,Colour", "Seen,Name", "a,b"])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Year of study", "112233"),
        ("Gender", "ffmmfm"),
        ("Major", ["English", "English", "English", "Dutch", "Dutch", "Dutch"]),
        ("Any comments?", ["", "fun", "", "fun", "", ""]),
        ("Have you used eBay?", ["Often", "Often", "Often", "Never", "Never", "Never"]),
        ("Which format do you prefer?", ["Dutch", "English"] * 3),
        ("Attended", ["yes", "yes", "yes", "no", "no", "no"]),
        ("Won", "100100"),
        ("Other information", ["", "hi", "", "", "none", ""]),
        ("How many times have you bid online?", "025025"),
        ("Bid shading", "432432"),
    ],
)
def test_an_ordinary_question_is_not_asked_about(start, header, cells):
    times = [f"2026-03-02 10:0{k // 3}" for k in range(6)]
    bids = read(table(f"{start},{header},Bid", times, "ABCDEF", cells, range(6)))
    assert list(bids["bid"]) == list(range(6)) and not bids.attrs["warnings"]
    assert repr(header) in bids.attrs["read"].partition("Unused")[2]


def test_a_year_in_which_the_same_bidders_meet_again_is_asked_about():
    assert "auction='year'" in question(table("year,bidder,bid", "112233", "ABABAB", range(6)))


def test_a_fact_about_the_bidders_does_not_split_a_named_lot():
    bids = read(table("Lot,Online,Bid", "11112222", "00110011", range(8)))
    assert list(bids["auction"]) == [1, 1, 1, 1, 2, 2, 2, 2]


def test_two_columns_may_be_needed_together():
    text = table("Day,Stall,Bid", "MMMMTTTT", "aabbaabb", range(8))
    assert "Choose with auction=['Day', 'Stall']" in question(text)


def test_a_price_and_its_winner_give_the_winners_bid():
    source, dutch = FILES / "dutch-price-and-winner.csv", model("dutch")
    debrief = Debrief(read(source, bid="group.final_price"), dutch)
    assert (debrief.efficiency, debrief.revenue) == (1, 45)
    unknown = source.read_text().replace("is_winner", "flag")
    assert "every auction is a tie" in warned(
        Debrief(read(unknown, bid="group.final_price"), dutch)
    )


def test_bidders_side_by_side_have_their_own_values_and_each_row_is_an_auction():
    bids = read(FILES / "bidders-side-by-side.csv", bid=["bid1", "bid2"])
    assert list(bids["value"]) == [30, 70, 65, 15, 45, 90, 25, 55]
    text = "Round,A,B,C,vA,vB,vC\n1,5,6,,9,8,\n1,1,2,3,4,5,6\nTotal,6,8,3,,,\n"
    bids = read(text, bid=["A", "B", "C"], value=["vA", "vB", "vC"])
    assert bids.to_dict("list") == {
        "auction": [2, 2, 3, 3, 3],
        "bidder": list("ABABC"),
        "bid": [5, 6, 1, 2, 3],
        "value": [9, 8, 4, 5, 6],
    }
    assert "one for each column" in question(text, bid=["A", "B", "C"], value=["vA", "vB"])


def test_one_question_in_two_branches():
    source = FILES / "two-branches.csv"
    assert "bid=['What is your bid?', 'What is your bid? (column 8)']." in question(source)
    bids = read(source, bid=["Q2", "Q3"])
    assert bids[["bidder", "bid"]].to_numpy().tolist() == [["s1", 10], ["s2", 60], ["s3", 30]]
    assert Debrief(bids, model(bidders=3)).revenue == 60


def test_a_second_header_row_is_no_student():
    assert list(read(FILES / "second-header-row.csv")["bidder"]) == ["s4", "s3", "s2", "s1"]


def test_three_decimals_among_other_decimals_are_decimals_unless_out_of_scale():
    assert list(read(FILES / "three-decimals.csv")["bid"]) == [32.5, 48.325, 10.25]
    assert "decimal=" in question("Timestamp,Bid\nx,950.50\ny,1100.25\nz,1.200\n")


def test_kept_columns_follow_their_rows():
    text = "Name,Age,Seat,kind,Bid\nAda,20,01,x,5\nBen,,02,y,6\nAda,21,03,z,7\n"
    bids = read(text, keep=["age", "Seat", "kind"]).fillna(0)
    assert bids.iloc[:, 3:].to_dict("list") == {
        "Age": [0, 21],
        "Seat": ["02", "03"],
        "kind (kept)": ["y", "z"],
    }


def test_a_debrief_says_what_was_read():
    debrief = Debrief(read(FILES / "rd-statistic.csv", auction="Tender"), model())
    line = "Read 8 bids in 4 auctions. Bid: 'Bid'. Auction: 'Tender'. Unused: 'RD'."
    assert debrief.read == line and line in repr(debrief)
    series = SeriesDebrief(read(FILES / "rounds-without-groups.csv"), model())
    assert series.read.startswith("Read 8 bids in 4 auctions. Bid: 'Your bid'.")
