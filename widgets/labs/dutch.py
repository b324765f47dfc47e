"""Stop a falling clock, beside the curve that says when you should."""

import math

import numpy as np

from gems_and_gold.auctions import Auction
from gems_and_gold.common.colours import BLUE, GREEN, GREY, ORANGE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import Drawing, centred, tag

from ..base.markup import Markup, button
from ..base.plot import Plot
from .lab import AMOUNTS, TOP, VALUES, Lab, generator, slider, timer

_DROP, _TICK = 2, 220  # dollars, and milliseconds
_CENT = 0.01
_SIZE, _RADIUS = 320, 125


class DutchLab(Lab):
    """Play Dutch auctions against rivals who follow the equilibrium."""

    def __init__(self, *, value: int = 80, bidders: int = 2, seed: int | None = 0) -> None:
        super().__init__()
        self._value = slider("Your value", "value", value, 1, TOP)
        self._bidders = slider("Bidders", "bidders", bidders, 2, 10)
        self._rng = generator(seed)
        self._actions = self._buttons(self._act)
        self._dial = Markup(layout={"flex": "0 0 auto"})
        self._plot = plot = Plot(
            x="Price at which you stop the clock ($)",
            y="Expected profit ($)",
            width=540,
            x_range=(0, TOP),
            y_range=(0, 1),
        )
        plot.line("curve", BLUE, "Expected profit")
        plot.line("clock", ORANGE, "Clock", "dashed")
        plot.dots("best", GREEN, "Best stop", "diamond")
        plot.dots("here", ORANGE)
        self._reset()
        for control in (self._value, self._bidders):
            self._watch(control, self._reset)
        self._lay_out([self._value, self._bidders, self._actions], [self._dial, plot])

    def _reset(self) -> None:
        """New settings make a new game."""
        value = self._value.value
        self._auction = Auction("dutch", bidders=self._bidders.value, distribution=VALUES)
        self._best = self._auction.bid(value)
        *self._gains, self._peak = self._auction.expected_gain(value, [*AMOUNTS, self._best])
        self._plot.draw("curve", AMOUNTS, self._gains)
        self._height = max(self._peak, _CENT)
        self._plot.figure.y_range.update(start=-0.4 * self._height, end=1.15 * self._height)
        self._running, self._price, self._rival = False, float(TOP), 0.0
        self._profits: list[float] = []
        self._outcome = "Start the clock, and stop it to buy."
        self._actions.stamp += 1

    def _act(self, action: str) -> None:
        verb, _, shown = action.partition(" ")
        if verb == "start":
            values = VALUES.rvs(self._bidders.value - 1, random_state=self._rng)
            self._running, self._price, self._rival = True, TOP, self._auction.bid(values.max())
            self._actions.stamp += 1
        elif (
            self._running and verb == "stop"
        ):  # at the price that was on show, however slow the line
            profit = self._value.value - int(shown)
            outcome = f"a {'loss' if profit < 0 else 'profit'} of {dollars(abs(profit))}"
            rival = f"A rival was waiting for {dollars(self._rival, 2)}."
            self._finish(
                int(shown), profit, f"You buy at {dollars(int(shown))}: {outcome}. {rival}"
            )
        elif self._running and int(shown) == self._price:
            self._price -= _DROP
            if self._price <= self._rival:
                self._finish(
                    self._rival, 0, f"Too late: a rival buys at {dollars(self._rival, 2)}."
                )

    def _finish(self, price: float, profit: float, outcome: str) -> None:
        self._running, self._price, self._outcome = False, price, outcome
        self._profits.append(profit)
        self._actions.stamp += 1

    def _draw(self) -> None:
        price, played = self._price, len(self._profits)
        self._plot.draw("clock", price, [-self._height, 2 * self._height])
        self._plot.draw("here", price, np.interp(price, AMOUNTS, self._gains))
        self._plot.draw("best", self._best, self._peak)
        self._dial.draw(_dial(price, self._value.value), f"The clock shows {dollars(price)}")
        if self._running:
            stop = button("Stop: buy now", f"stop {price:.0f}", kind="primary")
            self._actions.html = stop + timer(f"tick {price:.0f}", _TICK)
            self._tell(
                "The price is falling.", "Wait, and pay less; but a rival may stop it first."
            )
            return
        self._actions.html = button("Start the clock", "start", kind="primary")
        peak = dollars(self._peak, 2) if self._peak >= _CENT else "less than a cent"
        record = (
            f"Round {played}. You average {dollars(sum(self._profits) / played, 2)}. Stopping at "
            f"{dollars(self._best, 2)} averages {peak}."
            if played
            else f"Each rival's value is anywhere from $0 to {dollars(TOP)}."
        )
        self._tell(self._outcome, record)


def _dial(price: float, value: int) -> Drawing:
    """A ring that empties as the price falls, with a notch at your value."""
    middle, around = _SIZE / 2, 2 * math.pi * _RADIUS
    ring = {"cx": middle, "cy": middle, "r": _RADIUS, "fill": "none", "stroke_width": 26}
    left = f"{around * price / TOP:.0f} {around:.0f}"
    notch = f"M{middle} {middle - _RADIUS - 24}v46"
    turned = f"rotate({360 * value / TOP:g} {middle} {middle})"
    parts = [
        tag("circle", stroke=GREY, opacity=0.25, **ring),
        tag(
            "circle",
            stroke=ORANGE,
            stroke_dasharray=left,
            **ring,
            transform=f"rotate(-90 {middle} {middle})",
        ),
        tag("path", d=notch, stroke="currentColor", stroke_width=5, transform=turned),
        centred(middle, middle - 12, dollars(price), 72, font_weight="bold"),
        centred(middle, middle + 46, f"Your value: {dollars(value)}", 19),
    ]
    return Drawing(_SIZE, _SIZE, "".join(parts))
