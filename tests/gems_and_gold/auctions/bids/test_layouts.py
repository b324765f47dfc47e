"""Sheets as lecturers and researchers lay them out. Each holds two auctions, or else one."""

import warnings

import pytest

from gems_and_gold.auctions import BidsWarning, read_bids

TWO_AUCTIONS = [[10, 20], [30, 50]]


def auctions_in(sheet, **options):
    """Each auction's bids. A slash stands for the end of a line."""
    with warnings.catch_warnings(action="ignore", category=BidsWarning):
        bids = read_bids(sheet.replace("/", "\n"), **options)
    return sorted(sorted(rows.dropna()) for _, rows in bids.groupby("auction")["bid"])


@pytest.mark.parametrize("sep", [";", "\t"])
@pytest.mark.parametrize(
    "title",
    ["Auktion, Woche 3", "Sealed bids, week 1", "Lab 2, group B/Monday, 3 March, 2026/"],
)
def test_commas_in_a_title_do_not_decide_the_separator(title, sep):
    sheet = f"{title}/Name;Gebot/Roe, Ada;12,5/Doe, Ben;30,5".replace(";", sep)
    assert auctions_in(sheet) == [[12.5, 30.5]]


@pytest.mark.parametrize(
    "sheet",
    [
        "Lot,Name,Bid/1,Ada,10/,Ben,20/2,Cy,30/,Di,50",
        "Name,Lot,Bid/Ada,1,10/Ben,1,20/Average,1,15/Cy,2,30/Di,2,50/Average,2,40",
        "Lot,Bid no,Bidder,Amount/1,1,a,10/1,2,b,20/2,3,c,30/2,4,d,50",
        "Group,Name,Gender,Bid/1,Ada,f,10/1,Ben,m,20/2,Cy,f,30/2,Di,f,50",
    ],
    ids=["merged cells", "subtotals", "numbered bids", "a fact about the bidders"],
)
def test_two_auctions_are_read_without_a_question(sheet):
    assert auctions_in(sheet) == TWO_AUCTIONS


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        ("Painting,Name,Bid/Monet,Ada,10/,Ben,20/Degas,Cy,30/,Di,50", "Painting"),
        ("Round 1/Name,Bid/Ada,10/Ben,20//Round 2/Name,Bid/Ada,30/Ben,50", "Heading"),
        ("Monday/Name,Bid/Ada,10/Ben,20//Friday/Name,Bid/Cy,30/Di,50", "Heading"),
        ("Name,Bid/Lot 1,/Ada,10/Ben,20/Lot 2,/Cy,30/Di,50", "Heading"),
        ("Name,Bid/First price,/Ada,10/Ben,20/Second price,/Ada,30/Ben,50", "Heading"),
        ("Section,Group,Name,Bid/A,1,Ada,10/B,1,Cy,30/A,1,Ben,20/B,1,Di,50", ["Group", "Section"]),
        (
            "Date,Group,Subject,Bid/3 May,1,1,10/3 May,1,2,20/9 May,1,3,30/9 May,1,4,50",
            ["Group", "Date"],
        ),
        ("mkt,t,i,v,b/1,1,1,20,10/1,1,2,40,20/2,1,3,60,30/2,1,4,80,50", "mkt"),
        (
            "Timestamp,Which item are you bidding on?,Bid/a,Mug,10/b,Pen,30/c,Mug,20/d,Pen,50",
            "Which item are you bidding on?",
        ),
    ],
)
def test_two_auctions_are_read_by_the_first_choice_offered(sheet, answer):
    with pytest.raises(ValueError) as stop:
        auctions_in(sheet)
    assert f"Choose with auction={answer!r}" in str(stop.value)
    assert auctions_in(sheet, auction=answer) == TWO_AUCTIONS


@pytest.mark.parametrize("names", ["ABCDE", "ABCDA"])
def test_auctions_of_unequal_size_may_be_interleaved(names):
    rows = (f"{name},{code},10" for name, code in zip(names, "12112", strict=True))
    with pytest.raises(ValueError, match="Choose with auction='Cond'"):
        auctions_in("/".join(["Name,Cond,Bid", *rows]))


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Bid/Ada,10/Ben,20/Cy,30//Average,20/Highest,30",
        "Name,Bid/Ada,10/Ben,20/Cy,30//Winner: Cy,30",
        "Name,Bid/Ada,10//Ben,20//Max,30",
        "Name,Bid/Group 1,10/Group 2,/Group 3,20/Group 4,30",
        "Lot,Name,Bid/1,Ada,10/,Ben,20/,Cy,30",
        "Timestamp,Hall of residence,Bid/a,North,10/b,South,20/c,North,30/d,South,",
    ],
)
def test_one_auction_is_read_without_a_question(sheet):
    assert auctions_in(sheet) == [[10, 20, 30]]


def test_bids_beside_a_price_may_only_count_them():
    with pytest.raises(ValueError, match="bid='Bids' or bid='Price'"):
        auctions_in("Listing,Bids,Price/A,3,10/B,7,20/C,12,30")
