"""Each program's export, in its usual layout and in others, with results worked by hand."""

import warnings
from pathlib import Path

import pytest
from scipy import stats

from gems_and_gold.auctions import Auction, BidsWarning, CommonValueAuction, Debrief, read_bids

FILES = Path(__file__).parents[3] / "fixtures" / "bids"


def read(source, **options):
    with warnings.catch_warnings(action="ignore", category=BidsWarning):
        return read_bids(source, **options)


def debrief(source, format="first-price", **options):
    auction = Auction(format, bidders=2, distribution=stats.uniform(0, 100))
    return Debrief(read(source, **options), auction)


def pairs(bids):
    return dict(zip(bids["bidder"], bids["bid"], strict=True))


def warned(result):
    return " ".join(note for note in result.notes if note.kind == "warning")


@pytest.mark.parametrize(
    ("name", "bids", "auctions", "revenue", "warning"),
    [
        ("loss-column.csv", 4, 2, 60, ""),
        ("ztree-session.xls", 8, 4, 46.25, ""),
        ("otree-wide.csv", 8, 4, 46.25, ""),
        ("otree-unplayed.csv", 2, 1, 50, "never played, left out: 2 (rows 6, 7)"),
        ("qualtrics.csv", 2, 1, 50, "preview and practice rows left out: 1 (row 4)"),
        ("id-retyped.csv", 2, 1, 50, "Repeated submissions left out: 1 (row 2)"),
        ("newest-first.csv", 2, 1, 50, "Repeated submissions left out: 1 (row 4)"),
        ("rounds-without-groups.csv", 8, 4, 30, ""),
    ],
)
def test_files_in_real_layouts(name, bids, auctions, revenue, warning):
    result = debrief(FILES / name)
    assert (result.table["value"].count(), len(result.by_auction)) == (bids, auctions)
    assert result.revenue == revenue
    assert warning in warned(result) and bool(warning) == bool(warned(result))


def test_a_student_left_over_does_not_count_as_an_auction_with_no_price():
    result = debrief(FILES / "left-over.csv", "second-price")
    assert (result.revenue, result.equilibrium_revenue, len(result.table)) == (40, 50, 5)
    assert "left over, who are in no auction and so win nothing: 1" in warned(result)


def test_a_common_value_from_otree():
    common = CommonValueAuction("first-price", bidders=3, low=0, high=10, noise=1)
    table = Debrief(read(FILES / "otree-common-value.csv"), common).table
    assert list(table["value"]) == [4.6, 5.8, 5.1] and set(table["worth"]) == {5}
    assert (table["paid"].sum(), table["profit"].sum()) == (5.5, -0.5)


def ztree(*lines):
    return "".join("\t".join(["250312_1415", *line.split()]) + "\t\r\n" for line in lines).encode()


def test_ztree_with_a_trial_period_a_questionnaire_and_columns_that_move():
    bids = read(
        ztree(
            "1 subjects Period Subject Group Age",
            "1 subjects 1 1 1 23",
            "2 globals Period NumPeriods Bid",
            "2 globals 0 1 99",
            "2 subjects Period Subject Group Val MyBid HighestBid",
            "2 subjects 0 1 1 10 99 99",
            "2 subjects Period Subject Group Val MyBid HighestBid",
            "2 subjects 1 1 1 80 50 50",
            "2 subjects 1 2 1 40 25 50",
            "2 contracts Period Bid",
            "2 contracts 1 77",
            "3 subjects Period Subject Group HighestBid MyBid Val",
            "3 subjects 1 1 1 30 20 45",
            "3 subjects 1 2 1 30 30 55",
            "3 subjects 2 1 1 0 0 61",
            "3 subjects 2 2 1 0 0 62",
            "3 session Subject FinalProfit",
            "3 session 1 12",
        )
    )
    assert list(bids["bid"]) == [50, 25, 20, 30] and list(bids["value"]) == [80, 40, 45, 55]
    assert bids["auction"].nunique() == len(set(bids.attrs["rounds"].values())) == 2
    assert "left out: 1 (row 6)" in bids.attrs["warnings"]


def test_ztree_saved_again_with_semicolons():
    text = (FILES / "ztree-session.xls").read_text().replace("\t", ";")
    assert debrief(text).revenue == 46.25


def test_otree_wide_with_several_apps():
    text = (FILES / "otree-wide.csv").read_text().replace("app.", "second_price.")
    head, *rows = text.splitlines()

    def beside(column):
        return "\n".join([f"{head},{column}", *(f"{row},9" for row in rows)])

    assert debrief(beside("survey.1.player.value")).revenue == 46.25
    with pytest.raises(ValueError, match=r"bid='second_price\.player\.bid' or bid='dutch\.player"):
        read(beside("dutch.1.player.bid"))
    assert debrief(beside("dutch.1.player.bid"), bid="second_price.player.bid").revenue == 46.25
    assert list(read(text, bid="second_price.2.player.bid")["bid"]) == [20, 55, 45, 30]


def test_otree_with_nothing_but_a_demo_is_read_aloud():
    bids = read("participant.code,player.bid,session.is_demo\na,5,1\nb,6,1\n")
    assert len(bids) == 2 and "demo" in bids.attrs["warnings"]


QUALTRICS = (
    "StartDate,Status,Finished,RecordedDate,ResponseId,sid,Q7\n"
    "Startdatum,Antworttyp,Beendet,Aufzeichnungsdatum,Antwort-ID,Wer sind Sie?,Ihr Gebot\n"
    "2026-01-05 10:00,0,1,2026-01-05 10:09,R_1,s1,50\n"
    "2026-01-05 10:01,0,1,2026-01-05 10:02,R_2,s1,500\n"
    "2026-01-05 10:01,2,1,2026-01-05 10:02,R_3,s9,99\n"
    "2026-01-05 10:01,0,0,2026-01-05 10:02,R_4,s3,\n"
    "2026-01-05 10:01,0,0,2026-01-05 10:02,R_5,s2,25\n"
)


@pytest.mark.parametrize("options", [{}, {"bid": "Q7"}, {"bid": "ihr gebot"}])
def test_qualtrics_in_german_with_numbers_for_text_and_two_header_rows(options):
    assert pairs(read(QUALTRICS, **options)) == {"s1": 50, "s2": 25}


def test_canvas():
    bids = read(
        "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,"
        "881: <p>What is your value?</p>,0.0,882: Your bid?,1.0,n correct,n incorrect,score\n"
        "Ann Lee,11,s1,Econ,5,,2026-01-05 10:09:00 UTC,2,80,0.0,50,1.0,1,0,1.0\n"
        "Ann Lee,11,s1,Econ,5,,2026-01-05 10:01:00 UTC,1,80,0.0,500,1.0,1,0,1.0\n"
        "Ann Lee,12,s2,Econ,5,,2026-01-05 10:02:00 UTC,1,40,0.0,25,1.0,1,0,1.0\n"
        "Test Student,13,,Econ,5,,2026-01-04 10:02:00 UTC,1,1,0.0,99,1.0,1,0,1.0\n"
    )
    assert pairs(bids) == {"s1": 50, "s2": 25} and list(bids["value"]) == [80, 40]


def test_moodle():
    asked = "Enter your value.,{},How much do you bid?,{}"
    bids = read(
        "Surname,First name,ID number,Email address,State,Started on,Completed,Grade/2.00,"
        "Question 1,Response 1,Question 2,Response 2\n"
        f"Lee,Ann,s1,a@example.org,Finished,-,5 January 2026  1:09 PM,2,{asked.format(80, 50)}\n"
        f"Lee,Ann,s1,a@example.org,Finished,-,5 January 2026  9:01 AM,2,{asked.format(80, 500)}\n"
        f"Roy,Bo,s2,b@example.org,Finished,-,5 January 2026  9:02 AM,2,{asked.format(40, 25)}\n"
        f"Kim,Cy,s3,c@example.org,In progress,-,-,-,{asked.format(9, '-')}\n"
        "Overall average,,,,,,,2,,,,\n"
    )
    assert pairs(bids) == {"s1": 50, "s2": 25} and list(bids["value"]) == [80, 40]


def test_moodle_in_german_without_its_questions():
    bids = read(
        "Nachname;Vorname;Status;Begonnen am;Beendet;Antwort 1\n"
        "Lee;Ann;Beendet;-;1. März 2026 10:09;50,5\nLee;Ann;Beendet;-;28. Februar 2026 11:00;9\n"
        "Lee;Bo;Beendet;-;1. März 2026 10:09;25\n"
    )
    assert pairs(bids) == {"Ann Lee": 50.5, "Bo Lee": 25}


@pytest.mark.parametrize(
    "text",
    [
        "Horodateur,Name,Bid\n05/01/2026 10:09:00,A,50\n05/01/2026 10:01:00,A,500\n",
        "Id,Heure de début,Heure de fin,Name,Bid\n"
        "1,1/5/26 10:00:00,1/5/26 10:09:00,A,50\n2,1/5/26 10:01:00,1/5/26 10:02:00,A,500\n",
    ],
    ids=["Google", "Microsoft"],
)
def test_forms_are_known_in_any_language(text):
    assert pairs(read(text)) == {"A": 50}


def test_a_file_of_nothing_but_previews_says_so():
    with pytest.raises(ValueError, match=r"no bids.*preview"):
        read("\n".join((FILES / "qualtrics.csv").read_text().splitlines()[:4]))


@pytest.mark.parametrize(
    ("name", "change", "revenue"),
    [
        ("qualtrics.csv", lambda text: "Monday's class\n\n" + text, 50),
        ("otree-wide.csv", lambda text: text.replace(".", "_"), 46.25),
        ("otree-wide.csv", str.upper, 46.25),
        ("otree-unplayed.csv", lambda text: text.replace(".", "_"), 50),
        ("loss-column.csv", lambda text: text.replace("1,1,1,80", "１,1.0,1,80"), 60),
    ],
)
def test_an_export_that_has_been_through_other_hands(name, change, revenue):
    assert debrief(change((FILES / name).read_text())).revenue == revenue
