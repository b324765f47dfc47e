"""Your bid decides whether you win, not what you pay."""

import numpy as np

from gems_and_gold.auctions import Auction
from gems_and_gold.auctions.playable_models import play_of
from gems_and_gold.common import checks
from gems_and_gold.common.colours import BLUE, GREEN, GREY, INK, ORANGE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import tag

from ..base.markup import button
from ..base.plot import Plot
from .lab import AMOUNTS, TOP, VALUES, Lab, generator, slider, timer


class SecondPriceLab(Lab):
    """Drag your sealed bid against the same rivals, then replay it as an English auction."""

    def __init__(self, *, value: int = 70, rivals: int = 3, seed: int | None = 0) -> None:
        super().__init__()
        self._value = slider("Your value", "value", value, 0, TOP)
        self._bid = slider("Your bid", "bid", self._value.value // 2, 0, TOP)
        rivals = checks.whole("rivals", rivals, least=1, most=6)
        self._play = play_of(Auction("second-price", bidders=rivals + 1, distribution=VALUES))
        self._names = ["You", *"ABCDEF"[:rivals]]
        self._rng = generator(seed)
        self._clock: float | None = None  # the rising price, during a replay
        self._deal()
        self._actions = self._buttons(self._act)

        self._bids = bids = Plot(x="Bidder", y="Bid ($)", x_range=self._names, y_range=(0, TOP + 2))
        bids.bars("winner", BLUE, "Still in")
        bids.bars("losers", GREY, "Out", fill_alpha=0.35)
        bids.figure.hspan(
            "y", source=bids.source("price"), color=ORANGE, line_width=4, legend_label="Price"
        )
        self._profit = profit = Plot(
            x="Your bid ($)", y="Your profit ($)", x_range=(0, TOP), y_range=(0, 1)
        )
        profit.line("profit", BLUE, "These rivals")
        profit.line("average", GREEN, "Average", "dashed")
        profit.line("value", INK, "Value", "dotted")
        profit.dots("you", ORANGE)
        self._lay_out([self._bid, self._value, self._actions], [bids, profit])

    def _deal(self) -> None:
        # Rivals bid in half dollars and you in whole ones, so nobody ties.
        self._rivals = self._rng.choice(TOP, len(self._names) - 1, replace=False) + 0.5

    def _act(self, action: str) -> None:
        if action == "deal":
            self._deal()
            self._clock = None
        elif action == "replay":
            self._clock = 0
        elif self._clock is not None and action == f"rise {self._clock}":
            self._clock += 2

    def _draw(self) -> None:
        value, bid, play = self._value.value, self._bid.value, self._play
        bids, names = np.append(bid, self._rivals), np.array(self._names)
        rivals = play.rivals(np.zeros(len(bids)), bids, luck=np.zeros(len(bids)))
        outcome, yours = play.settle(bids, rivals), rivals.of(0)
        best, price = float(yours.best), float(outcome.paid.sum())
        tried = np.array([0, best, np.nextafter(best, TOP), TOP, bid])
        *profits, profit = play.profit(play.settle(tried, yours), value)
        if self._clock is not None and self._clock >= price:
            self._clock = None
        shown = price if self._clock is None else self._clock
        still_in = outcome.won if self._clock is None else bids >= shown
        heights = bids if self._clock is None else np.minimum(bids, shown)
        self._bids.draw("winner", names[still_in], heights[still_in])
        self._bids.draw("losers", names[~still_in], heights[~still_in])
        self._bids.draw("price", 0, shown)
        self._profit.draw("profit", [0, best, best, TOP], profits)
        self._profit.draw("average", AMOUNTS, average := play.expected_gain(value, AMOUNTS))
        low, high = min(*profits, *average) - 3, max(*profits, *average) + 3
        self._profit.figure.y_range.update(start=low, end=high)
        self._profit.draw("value", value, [low, high])
        self._profit.draw("you", bid, profit)

        self._actions.html = tag(
            "div",
            button("Replay as English", "replay", kind="primary"),
            button("New rivals", "deal"),
            "" if self._clock is None else timer(f"rise {self._clock}", 100),
            class_="gg-row",
        )
        if self._clock is None:
            self._report(bool(outcome.won[0]), best, profits[-1])
        else:
            self._tell(
                f"The price rises: {dollars(shown)}.", f"Still in: {', '.join(names[still_in])}."
            )

    def _report(self, won: bool, price: float, profit: float) -> None:
        """`price` and `profit` are those of a winning bid, whether or not you made one."""
        if won:
            outcome = "profit" if profit > 0 else "loss"
            self._tell(
                f"You win and pay {dollars(price, 2)}: a {outcome} of {dollars(abs(profit), 2)}.",
                f"Any bid above {dollars(price, 2)} pays the same.",
            )
        elif profit > 0:
            self._tell("You lose.", f"Bidding your value would have earned {dollars(profit, 2)}.")
        else:
            self._tell("You lose, and rightly.", f"Winning would have lost {dollars(-profit, 2)}.")
