"""The more the price follows the lot's true worth, the less the winner keeps."""

import numpy as np

from gems_and_gold.auctions import CommonValueAuction
from gems_and_gold.common.colours import BLUE, GREEN, INK, ORANGE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import listed

from ..base.plot import Plot
from .lab import Lab, slider

_SIGNAL = 500
_LOW, _HIGH = 0, 1000  # so far off that the ends of the range bend no bid
_MOST_NOISE = 20
_FORMATS = {
    "first-price": (BLUE, "solid"),
    "second-price": (ORANGE, "dashed"),
    "english": (GREEN, "dotdash"),
}
_SPOKEN = ("first-price", "second-price", "English")


class LinkageLab(Lab):
    """A common-value auction in three formats, seen by a winner whose signal is $500."""

    def __init__(self, *, bidders: int = 4, noise: int = 12) -> None:
        super().__init__()
        self._bidders = slider("Bidders", "bidders", bidders, 2, 12)
        self._noise = slider("Noise", "noise", noise, 2, _MOST_NOISE)
        self._prices = Plot(
            x="What the lot is really worth ($)",
            y="Average price ($)",
            width=500,
            x_range=(0, 1),
            y_range=(0, 1),
        )
        self._profits = Plot(
            x="Format",
            y="Winner's average profit ($)",
            width=380,
            x_range=[name.capitalize() for name in _FORMATS],
            y_range=(0, 1),
        )
        for name, (colour, dash) in _FORMATS.items():
            self._prices.line(name, colour, name.capitalize(), dash)
            self._profits.bars(f"{name} profit", colour)
        self._prices.line("average", INK, dash="dotted")
        self._lay_out([self._bidders, self._noise], [self._prices, self._profits])

    def _draw(self) -> None:
        n, noise = self._bidders.value, self._noise.value
        first, second, english = (
            CommonValueAuction(name, bidders=n, low=_LOW, high=_HIGH, noise=noise)
            for name in _FORMATS
        )
        average = first.value_if_highest(_SIGNAL)
        worths = np.array([_SIGNAL - noise, average, _SIGNAL + noise])
        # The losers' signals are even from worth - noise up to the winner's, so on average they
        # cut that span into n like parts. Bids are linear, so an average signal makes the
        # average bid.
        part = (_SIGNAL - (worths - noise)) / n
        runner_up, lowest = _SIGNAL - part, _SIGNAL - part * (n - 1)
        prices = [
            first.bid(np.full(3, _SIGNAL)),
            second.bid(runner_up),
            english.bid(runner_up, lowest_signal=lowest),
        ]
        profits = [float(average - line[1]) for line in prices]
        for name, line, profit in zip(_FORMATS, prices, profits, strict=True):
            self._prices.draw(name, worths, line)
            self._profits.draw(f"{name} profit", name.capitalize(), profit)
        low, high = _SIGNAL - 1.2 * noise, _SIGNAL + 0.2 * noise
        self._prices.draw("average", average, [low, high])
        self._prices.figure.x_range.update(start=_SIGNAL - noise, end=_SIGNAL + noise)
        self._prices.figure.y_range.update(start=low, end=high)
        self._profits.figure.y_range.end = 1.05 * max(profits)

        kept = (f"{dollars(p, 2)} in {name}" for name, p in zip(_SPOKEN, profits, strict=True))
        cents = (f"{100 * abs(line[2] - line[0]) / (2 * noise):.0f}" for line in prices)
        self._tell(
            f"You keep {listed(kept)}.",
            f"Each extra dollar of true worth adds {listed(cents)} cents to the price.",
        )
