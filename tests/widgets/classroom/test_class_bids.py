import pandas as pd
import pytest
from scipy import stats

from gems_and_gold.auctions import FORMATS, Auction, CommonValueAuction, deal_values
from gems_and_gold.classroom.live import LiveRoom
from widgets.classroom import ClassBids

CELLS = "lot\tname\tvalue\tbid\n1\t<b>Ada\t80\t70\n1\tBen\t40\t20\n2\tCy\t60\t30\n2\tDi\t50\t45\n"
AUCTION = Auction("first-price", bidders=2, distribution=stats.uniform(0, 100))
PAGES = ["Bids", "Revenue", "Overbids", "Replay"]


@pytest.fixture
def panel():
    panel = ClassBids(auction=AUCTION)
    yield panel
    panel.close()


def sent_to_the_page(widget):
    return str(widget.get_state()) + "".join(map(sent_to_the_page, getattr(widget, "children", ())))


def equilibrium(panel):
    return panel._pages._scatter.figure.select_one({"name": "equilibrium"}).data["y"][-1]


def test_pasting_debriefs_and_each_assumption_moves_the_theory(panel):
    panel._paste.value = CELLS
    assert (panel.debrief.revenue, equilibrium(panel)) == pytest.approx((57.5, 50))
    panel._settings._bidders.value = 4
    assert equilibrium(panel) == pytest.approx(75)
    panel._pages._risk.value = 0.5
    assert equilibrium(panel) == pytest.approx(100 * 3 / 3.5)
    panel._settings._format.label = "Second-price"
    assert (panel.debrief.revenue, equilibrium(panel)) == pytest.approx((25, 100))


def test_no_name_reaches_the_page_until_names_are_turned_on(panel):
    panel._paste.value = CELLS + "1\t<b>Ada\t80\t71\n"
    for page in PAGES:
        panel._pages._tabs.click(page)
        assert "Ada" not in sent_to_the_page(panel)
    panel._pages._tabs.click("Overbids")
    panel._pages._names.value = True
    assert "&lt;b&gt;Ada" in panel._pages._ranking.html
    panel._pages._names.value = False
    assert "Ada" not in sent_to_the_page(panel)


def test_a_replay_from_the_list_of_overbids(panel):
    panel._paste.value = CELLS
    panel._pages._ranking.click("3")
    panel._pages._try.value = 31
    assert "$19.00" in panel._pages._side.html  # Di, with a value of 50, beats Cy's 30


def test_columns_and_the_decimal_mark_can_be_picked(panel):
    panel._paste.value = "who;how much\nAda;1.200\nBen;900\n"
    assert panel.debrief is None and "No column looks like" in panel._banner.html
    panel._columns["bid"].value = "how much"
    assert "two ways" in panel._banner.html
    panel._decimal.value = ","
    assert panel.debrief.revenue == 1200
    assert panel._columns["bidder"].label == "(found: none)"
    panel._columns["value"].label = "(deal it from a seed)"
    assert "dealt by student id" in panel._banner.html
    panel._columns["bidder"].value = "who"
    panel._deal.value = 7
    assert list(panel.debrief.table["value"]) == list(deal_values(["Ada", "Ben"], seed=7))


def test_an_impossible_setting_is_explained_and_can_be_undone(panel):
    panel._paste.value = CELLS
    panel._settings._high.value = -5
    assert panel.debrief is None and "cannot run from 0 to -5" in panel._banner.html
    panel._settings._high.value = 100
    assert panel.debrief.revenue == 57.5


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
    for page in PAGES:
        panel._pages._tabs.click(page)
        assert "nan" not in panel._pages._side.html
    panel.close()


def test_a_rooms_export_sets_each_rounds_own_format(tmp_path):
    played = [Auction(name, bidders=3, distribution=AUCTION.distribution) for name in FORMATS]
    played += [CommonValueAuction("dutch", bidders=4, low=25, high=125, noise=15)]
    with LiveRoom(seed=2) as room:
        room.add_simulated(11)
        for auction in played:
            room.open_round(auction)
            room.close_round()
        room.export(tmp_path / "bids.csv")
        panel = ClassBids(tmp_path / "bids.csv")
        for number in range(1, len(played) + 1):
            panel._round.value = f"Round {number}"
            for page in PAGES:
                panel._pages._tabs.click(page)
            assert panel.debrief.equilibrium_revenue == room.debrief(number).equilibrium_revenue
    panel.close()
