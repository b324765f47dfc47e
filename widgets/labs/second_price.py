"""Your bid decides whether you win, not what you pay."""

import numpy as np

from gems_and_gold.auctions import Auction, checks

from ..base.colours import BLUE, GREEN, GREY, INK, ORANGE
from ..base.markup import button
from ..base.svg import tag
from .lab import AMOUNTS, TOP, VALUES, Lab, generator, hall_figure, money, slider, timer


class SecondPriceLab(Lab):
    """Drag your sealed bid against the same rivals, then replay it as an English auction."""

    def __init__(self, *, value: int = 70, rivals: int = 3, seed: int | None = 0) -> None:
        super().__init__()
        self._value = slider("Your value", "value", value, 0, TOP)
        self._bid = slider("Your bid", "bid", self._value.value // 2, 0, TOP)
        rivals = checks.whole("rivals", rivals, least=1, most=6)
        self._auction = Auction("second-price", bidders=rivals + 1, distribution=VALUES)
        self._names = ["You", *"ABCDEF"[:rivals]]
        self._rng = generator(seed)
        self._clock: float | None = None  # the rising price, during a replay
        self._deal()
        self._actions = self._buttons(self._act)

        bids = hall_figure(x="Bidder", y="Bid ($)", x_range=self._names, y_range=(0, TOP + 2))
        self._bars(bids, "winner", BLUE, "Still in")
        self._bars(bids, "losers", GREY, "Out", fill_alpha=0.35)
        bids.hspan(
            "y", source=self._source("price"), color=ORANGE, line_width=4, legend_label="Price"
        )
        profit = hall_figure(
            x="Your bid ($)", y="Your profit ($)", x_range=(0, TOP), y_range=(0, 1)
        )
        self._line(profit, "profit", BLUE, "These rivals")
        self._line(profit, "average", GREEN, "Average", "dashed")
        self._line(profit, "value", INK, "Value", "dotted")
        self._dots(profit, "you", ORANGE)
        self._profit = profit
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
        value, bid, best = self._value.value, self._bid.value, float(self._rivals.max())
        bids, names = np.append(bid, self._rivals), np.array(self._names)
        price = float(np.sort(bids)[-2])
        if self._clock is not None and self._clock >= price:
            self._clock = None
        shown = price if self._clock is None else self._clock
        still_in = bids > shown if self._clock is None else bids >= shown
        heights = bids if self._clock is None else np.minimum(bids, shown)
        self._plot("winner", names[still_in], heights[still_in])
        self._plot("losers", names[~still_in], heights[~still_in])
        self._plot("price", 0, shown)
        self._plot("profit", [0, best, best, TOP], [0, 0, value - best, value - best])
        self._plot("average", AMOUNTS, average := self._auction.expected_gain(value, AMOUNTS))
        low, high = min(value - best, average.min(), 0) - 3, max(value - best, average.max()) + 3
        self._profit.y_range.update(start=low, end=high)
        self._plot("value", value, [low, high])
        self._plot("you", bid, (value - best) * (bid > best))

        self._actions.html = tag(
            "div",
            button("Replay as English", "replay", kind="primary"),
            button("New rivals", "deal"),
            "" if self._clock is None else timer(f"rise {self._clock}", 100),
            class_="gg-row",
        )
        if self._clock is None:
            self._report(value, bid, best)
        else:
            self._tell(
                f"The price rises: {money(shown, 0)}.", f"Still in: {', '.join(names[still_in])}."
            )

    def _report(self, value: int, bid: int, best: float) -> None:
        if bid > best:
            outcome = "profit" if value > best else "loss"
            self._tell(
                f"You win and pay {money(best)}: a {outcome} of {money(abs(value - best))}.",
                f"Any bid above {money(best)} pays the same.",
            )
        elif value > best:
            self._tell("You lose.", f"Bidding your value would have earned {money(value - best)}.")
        else:
            self._tell("You lose, and rightly.", f"Winning would have lost {money(best - value)}.")
