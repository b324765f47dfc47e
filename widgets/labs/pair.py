"""Two like gems and real hands: sold one after the other, or as packages under VCG."""

from collections import Counter
from collections.abc import Sequence

import ipywidgets

import kolliergame
from gems_and_gold.auctions.packages import sell_packages
from gems_and_gold.auctions.units import sell_units
from gems_and_gold.common import checks
from gems_and_gold.common.colours import BLUE, GREEN, ORANGE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import Drawing, shorten, text
from gems_and_gold.common.words import plural
from gems_and_gold.engine.state import seat_names
from kolliergame.picture import pieces

from ..base.html_table import table
from ..base.markup import Markup
from ..base.plot import THOUSANDS, Plot
from . import amounts
from .lab import Lab, slider

_WIDTH, _ROW = 430, 68


class PairLab(Lab):
    """Bid as `seat` for two cards of a `gem` that are still to come in this Kollier `state`.

    A player's value for one card, or for both, is what that adds to their best necklace. The two
    are sold in turn by second-price auction, and all but your first bid are what the card on
    offer would add. Beside that, they are sold together by VCG.
    """

    def __init__(
        self,
        state: kolliergame.State,
        *,
        seat: int = 0,
        gem: str | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        if not isinstance(state, kolliergame.State):
            raise checks.impossible("state", state, "a Kollier position, such as game.state")
        self._view = view = state.view(None)
        self._names = [shorten(name, 10) for name in seat_names(state.players, names)]
        kinds = [kind for kind in view.deck if view.deck[kind] + view.set_aside[kind] >= 2]
        if not kinds:
            raise ValueError("No gem has two cards still to come. Choose an earlier position.")
        if gem is not None and gem not in kinds:
            raise checks.impossible("gem", gem, f"one with two cards to come ({', '.join(kinds)})")
        seat = checks.whole("seat", seat, least=0, most=state.players - 1)
        super().__init__()
        self._gem = ipywidgets.Dropdown(options=kinds, value=gem or kinds[0], description="Two of")
        seats = [(name, i) for i, name in enumerate(self._names)]
        self._seat = ipywidgets.Dropdown(options=seats, value=seat, description="You are")
        self._bid = slider("Your bid for the first", "bid", 0, 0, 1)
        self._hands = Markup(layout={"flex": "0 1 auto", "align_self": "center"})
        self._profits = plot = Plot(
            x="Your bid for the first gem ($)",
            y="Your profit ($)",
            x_range=(0, 1),
            y_range=(0, 1),
            height=290,
            ticks=THOUSANDS,
        )
        plot.line("in turn", ORANGE, "One at a time")
        plot.line("vcg", GREEN, "Packages, by VCG", "dashed")
        plot.dots("you", BLUE)
        self._lay_out([self._bid, self._gem, self._seat], [self._hands, plot])

    def _worths(self, hand: Counter[str]) -> list[int]:
        """What no card, one card and both cards add to a hand."""
        grown = (hand + Counter({self._gem.value: count}) for count in range(3))
        totals = [kolliergame.best_necklace(gems, rules=self._view.rules).value for gems in grown]
        return [total - totals[0] for total in totals]

    def _in_turn(self, worths: list[list[int]], bid: int) -> tuple[list[int], list[float]]:
        """How many cards each seat wins, and what it pays."""
        bids = [[own[1]] for own in worths]
        bids[self._seat.value] = [bid]
        first = sell_units(bids, units=1)
        adds = [[own[held + 1] - own[held]] for own, held in zip(worths, first.won, strict=True)]
        second = sell_units(adds, units=1)
        won = [a + b for a, b in zip(first.won, second.won, strict=True)]
        return won, [a + b for a, b in zip(first.paid, second.paid, strict=True)]

    def _draw(self) -> None:
        worths, you = [self._worths(Counter(hand)) for hand in self._view.gems], self._seat.value
        steps = amounts.steps(max(1000, *(own[2] for own in worths)))
        with self._bid.hold_trait_notifications():
            self._bid.max, self._bid.step = steps[-1], steps.step
        offers = [{(1,): one, (2,): one, (1, 2): both} for _, one, both in worths]
        vcg = sell_packages(offers)
        sales = {
            "One at a time": self._in_turn(worths, self._bid.value),
            "Packages, by VCG": (list(map(len, vcg.won)), list(vcg.paid)),
        }

        def profit(won: list[int], paid: list[float]) -> float:
            return float(worths[you][won[you]] - paid[you])

        curve = [profit(*self._in_turn(worths, bid)) for bid in steps]
        in_turn, packaged = (profit(*sale) for sale in sales.values())
        self._profits.draw("in turn", steps, curve)
        self._profits.draw("vcg", [0, steps[-1]], packaged)
        self._profits.draw("you", self._bid.value, in_turn)
        self._profits.figure.x_range.end = steps[-1]
        self._profits.fit_y([0, *curve, packaged, 1000])
        self._hands.draw(self._drawing(worths), "Each player's gems and values")

        rows = []
        for name, (won, paid) in sales.items():
            winners = ", ".join(f"{self._names[i]} {count}" for i, count in enumerate(won) if count)
            added = sum(own[count] for own, count in zip(worths, won, strict=True))
            rows.append([name, winners or "nobody", dollars(added), dollars(sum(paid))])
        self._tell(
            f"One at a time, you win {plural(sales['One at a time'][0][you], 'gem')} and "
            f"{'lose' if in_turn < 0 else 'gain'} {dollars(abs(in_turn))}.",
            f"Under VCG you gain {dollars(packaged)}.",
            then=table(["", "Gems won", "Necklaces gain", "Revenue"], rows),
        )

    def _drawing(self, worths: list[list[int]]) -> Drawing:
        parts = []
        for seat, (_, one, both) in enumerate(worths):
            top, held = seat * _ROW, list(Counter(self._view.gems[seat]).elements())
            words = f"{self._names[seat]}: one adds {dollars(one)}, two add {dollars(both)}"
            weight = "bold" if seat == self._seat.value else None
            parts.append(text(2, top + 18, words, 18, font_weight=weight))
            pitch = min(38, (_WIDTH - 40) / max(len(held), 1))
            for i, name in enumerate(held):
                parts.append(pieces.gem(20 + pitch * i, top + 43, name, self._view.rules, 15))
        return Drawing(_WIDTH, _ROW * len(worths), "".join(parts))
