"""Every model that a class can play, debriefed from a file and worked by hand."""

import json
from pathlib import Path

import pytest
from scipy import stats

from gems_and_gold import auctions
from gems_and_gold.auctions import Auction, Debrief, SeriesDebrief, read_bids
from gems_and_gold.auctions.playable_models import play_of

VALUES = stats.uniform(0, 100)
HEADER = "round,group,format,bidder,kind,value,worth,bid,won,paid,profit"


def column(debrief, name):
    return pytest.approx(list(debrief.table[name]), abs=0.02)


@pytest.mark.parametrize(
    ("format", "paid", "theory"),
    # Pay-as-bid: v(3 - 2v) / (6 - 3v) is 0.3273 at 0.9 and 0.2571 at 0.6.
    [("second-price", [25, 0, 25], 60), ("first-price", [50, 0, 40], 32.727 + 25.714)],
)
def test_two_units(format, paid, theory):
    bids = read_bids("value,bid\n90,50\n60,25\n30,40\n")
    debrief = Debrief(bids, Auction(format, bidders=3, units=2, distribution=VALUES))
    assert column(debrief, "paid") == paid
    assert debrief.equilibrium_revenue == pytest.approx(theory, abs=0.01)
    assert (debrief.efficiency, debrief.predicted_revenue) == pytest.approx((0, 50))
    assert list(debrief.replay(1, bids=[39, 41])["profit"]) == [0, 20 - (format == "first-price")]
    assert Debrief(bids.assign(bid=[50, 45, 40]), debrief.auction).efficiency == 1


def test_procurement():
    bids = read_bids("lot,seller,cost,bid\n1,A,20,30\n1,B,60,85\n2,A,40,75\n2,B,50,70\n")
    debrief = Debrief(bids, auctions.Procurement("first-price", bidders=2, distribution=VALUES))
    assert column(debrief, "equilibrium") == [60, 80, 70, 75]  # halfway from the cost to 100
    assert column(debrief, "profit") == [10, 0, 0, 20]
    assert (debrief.revenue, debrief.equilibrium_revenue) == pytest.approx((50, 65))
    assert (debrief.efficiency, debrief.notes) == (0.5, [])
    assert list(debrief.overbids.index) == [0, 3]
    assert debrief.overbids["cost"][0] == pytest.approx(30)
    assert list(debrief.replay(0, bids=[84, 86])["profit"]) == [64, 0]


def test_a_falling_clock_in_procurement_hides_how_low_the_winner_would_go():
    bids = read_bids("cost,bid\n20,59\n60,60\n")
    debrief = Debrief(bids, auctions.Procurement("english", bidders=2, distribution=VALUES))
    assert (debrief.revenue, list(debrief.table["observed"])) == (60, [False, True])
    assert list(debrief.replay(1, bids=[30, 10])["profit"]) == [0, 20 - 60]


def test_later_drop_outs_are_judged_by_the_first():
    """The first leaves at 54, not at the signal of 50. The rest take 54 for the lowest signal."""
    bids = read_bids("signal,worth,bid\n50,60,54\n60,60,59\n70,60,60\n")
    english = auctions.CommonValueAuction("english", bidders=3, low=25, high=125, noise=12)
    debrief = Debrief(bids, english)
    assert column(debrief, "equilibrium") == [50, 57, 62]
    assert (debrief.revenue, debrief.equilibrium_revenue) == pytest.approx((59, 55))
    assert column(debrief, "profit") == [0, 0, 1]


def test_first_refusal():
    bids = read_bids(
        "lot,role,value,bid\n1,Bidder,80,40\n1,Auctioneer,66,60\n2,Bidder,90,50\n2,Auctioneer,22,20\n"
    )
    model = auctions.FirstRefusalAuction(bidders=1, commission=0.1, distribution=VALUES)
    debrief = Debrief(bids, model)
    # A lone outsider wins with a chance in proportion to the bid, and so bids half the value.
    assert column(debrief, "equilibrium") == [40, 66 / 1.1, 45, 22 / 1.1]
    assert column(debrief, "profit") == [0, 26, 40, 5]
    assert (debrief.revenue, debrief.efficiency, debrief.notes) == (45, 0.5, [])
    with pytest.raises(ValueError, match="'role' column"):
        Debrief(bids.drop(columns="role"), model)


def test_unlike_bidders_are_dealt_into_unlike_pairs_and_fitted_apart():
    rows = [f"A,{v},{v / 2}" for v in (0.2, 0.6, 1)] + [f"B,{v},{v / 4}" for v in (0.4, 1, 2)]
    model = auctions.asymmetric_first_price([stats.uniform(0, 1), stats.uniform(0, 2)])
    debrief = Debrief(read_bids("\n".join(["role,value,bid", *rows])), model)
    assert set(debrief.table.groupby("auction")["role"].sum()) == {"AB"}
    assert list(debrief.table["equilibrium"][[2, 5]]) == pytest.approx([2 / 3, 2 / 3], abs=1e-4)
    assert (debrief.fit.slope, debrief.fit_for("B").slope) == pytest.approx((0.5, 0.25))


@pytest.mark.parametrize("winner", [0, 1])
def test_the_rooms_winner_of_a_tie_stays_the_winner(winner):
    rows = [
        f"1,1,first-price,{name},student,50,,30,{k == winner},{30 * (k == winner)},0"
        for k, name in enumerate(["Ada", "Ben"])
    ]
    bids = read_bids("\n".join([HEADER, *rows]))
    for seed in range(4):
        debrief = Debrief(bids, Auction("first-price", bidders=2, distribution=VALUES), seed=seed)
        assert debrief.table["won"][winner] and debrief.notes == []


def test_an_away_phones_drop_out_sets_the_price_but_is_not_a_students_bid():
    english = Auction("english", bidders=3, distribution=VALUES)
    terms = json.dumps(play_of(english).describe()).replace('"', '""')
    seats = ["Ada,student,80,,61,True,60,20,False", "Ben,student,55,,60,False,0,0,True"]
    seats += ["Cy,student,30,,20,False,0,0,False"]
    rows = [f'1,1,english,{seat},"{terms}"' for seat in seats]
    debrief = Debrief(read_bids("\n".join([f"{HEADER},automatic,terms", *rows])), english)
    assert (debrief.revenue, list(debrief.table["observed"])) == (60, [False, False, True])
    assert debrief.overbids.empty and "absent student" in debrief.notes[0]


def test_an_old_export_under_the_wrong_reserve_is_pointed_out():
    rows = [
        "1,1,second-price,Ada,student,80,,80,True,50,30",
        "1,1,second-price,B,student,9,,,False,0,0",
    ]
    bids = read_bids("\n".join([HEADER, *rows]))
    wrong, right = (
        Debrief(bids, Auction("second-price", bidders=2, distribution=VALUES, reserve=reserve))
        for reserve in (0, 50)
    )
    assert "another price" in wrong.notes[0] and (right.revenue, right.notes) == (50, [])


def test_a_version_1_export_is_a_series_with_its_terms_assumed_aloud():
    series = SeriesDebrief(read_bids(Path(__file__).parents[3] / "fixtures/classroom-v1.csv"))
    assert series.formats["revenue"].to_dict() == {"First-price": 30, "Common value, dutch": 138}
    assert "does not record" in series.notes[0]
