import gc
import weakref

import pytest

import goldgame
import kolliergame
import widgets
from tests.widgets.on_screen import on_page, part, text
from widgets.labs import SecondPriceLab


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: widgets.GoldTable(goldgame.new_game(seed=1)),
        lambda: widgets.KollierTable(),
        lambda: widgets.KollierCharts(kolliergame.new_game(seed=1)),
        lambda: widgets.AuctionStepper(),
        lambda: widgets.NecklaceBuilder(),
        lambda: SecondPriceLab(),
    ],
)
def test_a_closed_panel_is_freed(make):
    panel = make()
    panel.close()
    alive = weakref.ref(panel)
    del panel
    gc.collect()
    assert alive() is None


def test_only_panels_on_a_page_and_the_newest_are_redrawn_and_the_rest_catch_up():
    game = kolliergame.new_game(seed=1)
    shown, cleared, unseen, newest = (widgets.KollierTable(game) for _ in range(4))
    on_page(shown), on_page(cleared), on_page(cleared, -1)
    game.play("open 3000")

    def up_to_date():
        return [
            "a reserve of $3,000" in text(part(t, "log")) for t in (shown, cleared, unseen, newest)
        ]

    assert up_to_date() == [True, False, False, True]
    on_page(cleared), unseen._repr_mimebundle_()
    assert all(up_to_date())


@pytest.mark.slow
def test_a_chart_that_fell_behind_hands_over_a_current_figure():
    game = goldgame.new_game(seed=1)
    older, _ = widgets.PriceChart(game), widgets.PriceChart(game)
    game.play("pass")
    assert older.figure.select_one({"name": "prices"}).data["turn"] == [0, 1]
