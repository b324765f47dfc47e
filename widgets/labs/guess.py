"""Kollier's first lot: every player's guess is right on average, and the highest is not."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

import ipywidgets
import numpy as np

import kolliergame
from gems_and_gold.auctions.numerics.array_types import Floats
from gems_and_gold.common.colours import INK, ORANGE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import Drawing, text
from gems_and_gold.engine.game import NAMES
from kolliergame.necklace import necklace_value
from kolliergame.picture import pieces
from kolliergame.rules import BILL

from ..base.markup import Markup, button
from ..base.plot import THOUSANDS, Plot
from .lab import Lab, generator, slider

Cards = tuple[str, ...]
_LOTS = [("sapphire",), ("emerald",), ("garnet", "garnet"), ("jade", "opal")]
_RULES = kolliergame.Rules()
_WIDTH, _ROW = 450, 42


class GuessLab(Lab):
    """Guess what the first lot of a game of Kollier will add to a necklace.

    All hands are empty, so the answer is the same for all: the average, over every deal of a few
    more cards from the deck. Each of the `players` imagines only some deals, and averages those.
    """

    def __init__(self, *, players: int = 4, seed: int | None = 0) -> None:
        super().__init__()
        lots = [(" and ".join(lot), lot) for lot in _LOTS]
        self._lot = ipywidgets.Dropdown(options=lots, description="Lot")
        self._players = slider("Players", "players", players, 3, len(NAMES))
        self._cards = slider("Cards to win", "cards", 4, 2, 5)
        self._deals = slider("Deals imagined", "deals", 1, 1, 20)
        self._rng = generator(seed)
        self._shuffle()
        again = self._buttons(lambda _action: self._shuffle())
        again.html = button("Guess again", "guess", kind="primary")
        self._table = Markup(layout={"flex": "0 1 auto", "align_self": "center"})
        self._plot = plot = Plot(
            x="Players who guess",
            y="Added to a necklace ($)",
            x_range=(0.8, 6.2),
            y_range=(0, 1),
            height=290,
            ticks=THOUSANDS,
        )
        plot.figure.xaxis.ticker.desired_num_ticks = len(NAMES)
        plot.line("highest", ORANGE, "Highest guess")
        plot.line("truth", INK, "True average", "dashed")
        plot.dots("here", ORANGE)
        controls = [self._players, self._cards, self._deals, self._lot, again]
        self._lay_out(controls, [self._table, plot])

    def _shuffle(self) -> None:
        self._seed = int(self._rng.integers(2**31))

    def _draw(self) -> None:
        players, imagined = self._players.value, self._deals.value
        deals, chances, gains = _every_deal(self._lot.value, self._cards.value)
        highest = _highest_guesses(chances, gains, imagined)
        truth = float(chances @ gains)
        self._plot.draw("highest", np.arange(1, len(NAMES) + 1), highest)
        self._plot.draw("truth", [0, len(NAMES) + 1], truth)
        self._plot.draw("here", players, highest[players - 1])
        self._plot.figure.y_range.end = 1.1 * highest[-1]

        picks = generator(self._seed).choice(len(deals), (players, imagined), p=chances)
        firsts, guesses = [deals[own[0]] for own in picks], gains[picks].mean(axis=1)
        self._table.draw(self._drawing(firsts, guesses), "What each player imagines and guesses")
        self._tell(
            f"The lot adds {dollars(truth)} on average, and so says the average guess.",
            f"The highest of {players} guesses averages {dollars(highest[players - 1])}.",
        )

    def _drawing(self, firsts: list[Cards], guesses: Floats) -> Drawing:
        def row(line: int, name: str, cards: Cards, words: str, *, bold: bool = False) -> str:
            y, weight = (line + 0.5) * _ROW, "bold" if bold else None
            gems = (pieces.gem(92 + 36 * i, y, gem, _RULES, 15) for i, gem in enumerate(cards))
            ends = (text(x, y + 6, s, 18, font_weight=weight) for x, s in ((2, name), (266, words)))
            return "".join([*gems, *ends])

        more = self._deals.value - 1
        rows = [row(0, "The lot", self._lot.value, "will add, they guess:")]
        for seat, (cards, guess) in enumerate(zip(firsts, guesses, strict=True)):
            words = dollars(guess) + (f" ({more + 1} deals)" if more else "")
            rows.append(row(seat + 1, NAMES[seat], cards, words, bold=guess == guesses.max()))
        return Drawing(_WIDTH, _ROW * len(rows), "".join(rows))


@cache
def _every_deal(lot: Cards, cards: int) -> tuple[list[Cards], Floats, Floats]:
    """Each set of cards that the deck could give, its chance, and what the lot would add to it."""
    deck = +Counter(kolliergame.set_up(lot=lot).view(None).deck)

    def value(hand: Cards) -> int:
        return necklace_value(tuple(map(hand.count, _RULES.gem_names)), _RULES)

    ways = {
        deal: prod(comb(deck[gem], deal.count(gem)) for gem in set(deal))
        for deal in combinations_with_replacement(deck, cards)
    }
    deals = [deal for deal in ways if ways[deal]]
    chances = np.array([ways[deal] for deal in deals]) / comb(deck.total(), cards)
    return deals, chances, np.array([value(deal + lot) - value(deal) for deal in deals], float)


def _highest_guesses(chances: Floats, gains: Floats, imagined: int) -> Floats:
    """The exact mean of the highest guess, among one player, two, and so on."""
    one = np.bincount((gains // BILL).astype(int), weights=chances)
    total = np.ones(1)
    for _ in range(imagined):
        total = np.convolve(total, one)
    at_most = np.cumsum(total)
    exceeds = [(1 - at_most**players).sum() for players in range(1, len(NAMES) + 1)]
    return np.asarray(np.array(exceeds) * BILL / imagined)
