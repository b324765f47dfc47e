"""Long names and large hands fit on the boards, as a browser lays them out."""

import pytest

import goldgame
import kolliergame
from gems_and_gold.common.svg import inline
from goldgame.picture import board as gold_picture
from kolliergame.picture import board as kollier_picture

NAMES = [
    "Maximiliane von Hohenzollern-Sigmaringen",
    "W" * 40,
    "王小明" * 10,
    "Oluwaseun Adebayo-Williams",
    "BARTHOLOMEW FEATHERSTONEHAUGH",
    "Anastasia Александровна Щербакова",
]
PAIRS = ["quartz", "jade", "garnet", "opal", "amethyst", "emerald"] * 2
HANDS = {
    "1 left over": [*PAIRS, "sapphire", "quartz"],
    "3 left over": ["quartz"] * 4 + ["jade"] * 6 + ["garnet", "opal", "amethyst", "emerald"],
    "5 left over": ["opal"] * 5 + ["amethyst"] * 4 + ["emerald"] * 2 + ["quartz", "jade", "garnet"],
}
# For each player, what sticks out of their card, and each gem whose middle another one covers.
MISFITS = """names => names.map((name, seat) => {
    const title = [...document.querySelectorAll("title")].find(it => it.textContent === name)
    const group = title.closest("g:has(> rect)")
    const card = group.querySelector("rect").getBoundingClientRect()
    const gems = [...document.querySelectorAll(`[data-place="${seat}"]`)]
    const isOut = it => {
        const {left, right, top, bottom} = it.getBoundingClientRect()
        return left < card.left || right > card.right || top < card.top || bottom > card.bottom
    }
    const isCovered = gem => {
        const {x, y} = new DOMPoint(0, 0).matrixTransform(gem.getScreenCTM())
        const onTop = document.elementFromPoint(x, y).closest("[data-piece]")
        return onTop?.dataset.piece !== gem.dataset.piece
    }
    const words = [...group.querySelectorAll("text")].filter(it => it.textContent)
    const misfits = [...words.filter(isOut), ...gems.filter(it => isOut(it) || isCovered(it))]
    return misfits.map(it => it.textContent)
})"""


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(viewport={"width": 800, "height": 1400})
    yield page
    page.close()


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("hand", HANDS)
def test_long_names_and_14_gems_stay_on_a_kollier_card(page, hand, narrow):
    for players in kolliergame.rules.PLAYERS:
        gems = [HANDS[hand]] + [[]] * (players - 1)
        view = kolliergame.set_up(players, round=8, gems=gems, lot=["sapphire"]).view(None)
        page.set_content(inline(kollier_picture.board(view, NAMES[:players], narrow=narrow), ""))
        assert page.locator("[data-place='0']").count() == 14
        assert page.evaluate(MISFITS, NAMES[:players]) == [[]] * players


@pytest.mark.parametrize("narrow", [False, True])
def test_long_names_stay_on_a_black_friday_card(page, narrow):
    for players in goldgame.rules.PLAYERS:
        view = goldgame.set_up(players, cash=[1234] * players).view(0)
        page.set_content(inline(gold_picture.board(view, NAMES[:players], narrow=narrow), ""))
        assert page.evaluate(MISFITS, NAMES[:players]) == [[]] * players
