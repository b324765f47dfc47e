"""Made-up files that differ in their details, each of which invites a wrong number."""

import io
import math
import warnings
import zipfile

import pytest

from gems_and_gold.auctions import BidsWarning, read_bids


def read(source, **options):
    with warnings.catch_warnings(action="ignore", category=BidsWarning):
        return read_bids(source, **options)


def ztree(**tables):
    lines = (f"260114_0930 1 {name} {row}" for name, rows in tables.items() for row in rows)
    return "\n".join(lines).replace(" ", "\t")


SUBJECTS = ["Period Subject Group Value TimeSubmitBidOK", "1 1 1 80 21", "1 2 1 40 17"]


def test_ztrees_time_on_a_button_is_not_a_bid():
    with pytest.raises(ValueError, match="No column looks like the bids"):
        read(ztree(subjects=SUBJECTS))


@pytest.mark.parametrize("options", [{}, {"bid": "Price"}])
def test_ztrees_contracts_give_each_subjects_last_bid(options):
    contracts = ["Period Buyer Price", "1 2 30", "1 1 61", "1 2 33", "2 2 99"]
    bids = read(ztree(subjects=SUBJECTS, contracts=contracts), **options)
    assert bids[["bidder", "value", "bid"]].to_numpy().tolist() == [["1", 80, 61], ["2", 40, 33]]
    assert "contracts table" in bids.attrs["warnings"]


@pytest.mark.parametrize("header", ["Bid/Value", "Bid (%)", "How confident are you in your bid?"])
def test_a_figure_about_the_bid_is_not_the_bid(header):
    assert list(read(f"Name,{header},Amount\nAda,4,61\n")["bid"]) == [61]


def test_a_doubtful_column_of_bids_is_shown_as_a_guess():
    assert "'bid_xy' was taken" in read("name,bid_xy\nAda,4\n").attrs["warnings"]
    assert not read("name,MyBid\nAda,4\n").attrs["warnings"]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026/01/14 1:05:00 nachm. MEZ", "2026/01/14 11:05:00 vorm. MEZ"),
        ("2026. 1. 14 오후 1:05:00", "2026. 1. 14 오전 11:05:00"),
        ("2026/1/14 下午 1:05:00", "2026/1/14 上午 11:05:00"),
        ("2 mars 2026 09:05", "27 février 2026 13:05"),
    ],
)
def test_the_latest_bid_counts_however_times_are_written(later, earlier):
    bids = read(f"Aikaleima,Student ID,Bid\n{later},s1,65\n{earlier},s1,61\n")
    assert list(bids["bid"]) == [65]


@pytest.mark.parametrize(
    "time", ["2 xyz 2026 09:05", "14/01/2026 13.05.00", "2026/01/14 1:05:00 p. m. GMT-5"]
)
def test_times_that_cannot_be_read_are_not_passed_over_in_silence(time):
    bids = read(f"Name,Terminé le,Bid\nAda,{time},65\nAda,{time},61\n")
    assert "'Terminé le' could not be read" in bids.attrs["warnings"]


def test_a_bidder_is_known_by_an_email_or_by_two_names():
    assert list(read("Courriel,Bid\na@u.fr,1\nb@u.fr,2\na@u.fr,3\n")["bid"]) == [2, 3]
    bids = read("Surname,First name,Bid\nLi,Ann,1\nNg,Ann,2\nLi,Ann,3\n\nThank you\n")
    assert bids[["bidder", "bid"]].to_numpy().tolist() == [["Ann Ng", 2], ["Ann Li", 3]]


def test_a_repeat_under_an_unknown_header_draws_a_warning():
    bids = read("Nom,Bid\nAda,1\nBen,2\nCy,3\nAda,4\n")
    assert len(bids) == 4
    assert "If it is 'Nom', somebody bid twice" in bids.attrs["warnings"]


@pytest.mark.parametrize("text", ["n/a", "-", "2.02601E+11"])
def test_rows_without_a_true_id_do_not_replace_each_other(text):
    bids = read(f"Student ID,Bid\n{text},1\n{text},2\n103,3\n")
    assert list(bids["bidder"]) == ["(row 2)", "(row 3)", "103"]


def test_a_group_may_be_spelt_in_two_ways():
    bids = read("Table,Name,Bid\nRed,Ada,1\nred,Ben,2\n2,Cy,3\n02,Di,4\n")
    assert list(bids["auction"]) == ["Red", "Red", "2", "2"]


def test_statistics_under_the_table_are_not_bidders_but_max_may_be():
    bids = read("Name,Bid\nAda,1\nMax,3\nClass average,2\nStd. dev.,1.4\nMin,1\nMax,3\n")
    assert list(bids["bidder"]) == ["Ada", "Max"]


def test_cents_among_dollars_are_not_dollars():
    assert math.isnan(read("name,bid\nAda,$2\nBen,50¢\n")["bid"][1])
    assert list(read("name,bid\nAda,75¢\nBen,50¢\n")["bid"]) == [75, 50]


def ods_row(*texts, times=1, skip=0):
    cells = f'<table:table-cell table:number-columns-repeated="{skip}"/>' if skip else ""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells += "".join(map(cell.format, texts))
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(**sheets):
    tables = "".join(f'<table:table table:name="{n}">{s}</table:table>' for n, s in sheets.items())
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return data.getvalue()


@pytest.mark.slow
def test_a_stray_cell_far_below_is_left_out_and_empty_cells_cost_nothing():
    rows = (
        ods_row("bid") + ods_row(7, times=2) + ods_row(times=10**6, skip=1) + ods_row("x", skip=2)
    )
    bids = read(ods(Notes=ods_row("Tuesday") + ods_row(times=10**6, skip=16_384), Bids=rows))
    assert list(bids["bid"]) == [7, 7]
    assert "row 1000004" in bids.attrs["warnings"]


@pytest.mark.slow
def test_a_stray_cell_far_to_the_right_is_read_past_or_refused():
    def sheet(rows):
        return ods(Bids=ods_row("bid") + ods_row(7, times=rows) + ods_row("x", skip=16_383))

    assert list(read(sheet(20))["bid"]) == [7] * 20
    with pytest.raises(ValueError, match=r"row 5,002 and column 16,384.*10,000,000 cells"):
        read(sheet(5000))


@pytest.mark.parametrize(("second", "is_doubted"), [(0, True), (20, False)])
def test_a_zero_that_lab_software_may_have_entered_counts_with_a_warning(second, is_doubted):
    header = "participant.code,player.bid,group.id_in_subsession,subsession.round_number"
    bids = read(f"{header}\nab12,40,1,1\ncd34,{second},1,1")
    assert bids["bid"].tolist() == [40, second]
    assert ("Bids of 0 count" in bids.attrs["warnings"]) is is_doubted
