"""Two histograms grow to the same mean, until the bidders are risk averse."""

import ipywidgets
import numpy as np

from gems_and_gold.auctions import Auction
from gems_and_gold.common import checks
from gems_and_gold.common.colours import BLUE, ORANGE
from gems_and_gold.common.money import dollars

from ..base.html_table import table
from ..base.markup import button
from ..base.plot import Plot
from .lab import TOP, VALUES, Lab, generator, slider, timer

_SIZES = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
_FORMATS = {"first-price": (BLUE, "solid", " "), "second-price": (ORANGE, "dashed", "/")}
_BINS = 50


class RevenueLab(Lab):
    """Sell many lots by first-price and by second-price auction, to the same bidders."""

    def __init__(
        self, *, bidders: int = 5, risk_aversion: float = 0.0, seed: int | None = 0
    ) -> None:
        super().__init__()
        self._bidders = slider("Bidders", "bidders", bidders, 2, 12)
        self._risk = ipywidgets.FloatSlider(
            checks.number("risk_aversion", risk_aversion, least=0, most=0.9),
            min=0,
            max=0.9,
            step=0.1,
            description="Risk aversion",
            readout_format=".1f",
        )
        sizes = [(f"{size:,}", size) for size in _SIZES]
        self._size = ipywidgets.SelectionSlider(options=sizes, value=50, description="Auctions")
        self._seed = int(generator(seed).integers(2**31))
        self._growing = False
        self._actions = self._buttons(self._act)

        self._plot = plot = Plot(
            x="Price ($)",
            y="Share of auctions (%)",
            width=880,
            height=320,
            x_range=(0, TOP),
            y_range=(0, 1),
        )
        for name, (colour, dash, hatch) in _FORMATS.items():
            look = {"fill_alpha": 0.4, "hatch_pattern": hatch, "width": TOP / _BINS}
            plot.bars(name, colour, name.capitalize(), **look)
            plot.line(f"{name} mean", colour, f"{name.capitalize()} average", dash)
        self._lay_out([self._size, self._bidders, self._risk, self._actions], [plot])

    def _act(self, action: str) -> None:
        if action == "grow":
            self._seed += 1
            self._growing, self._size.index = True, 0
        elif action == "pause":
            self._growing = False
        elif self._growing and action == f"next {self._size.index}":
            self._size.index += 1

    def _draw(self) -> None:
        rows, theory, tallest = [], [], 0.0
        for name in _FORMATS:
            auction = Auction(
                name,
                bidders=self._bidders.value,
                distribution=VALUES,
                risk_aversion=self._risk.value,
            )
            run = auction.simulate(
                self._size.value, seed=self._seed, bins=_BINS, span=(0, TOP), workers=1
            )
            shares = 100 * run.counts / run.auctions
            self._plot.draw(name, np.convolve(run.edges, [0.5, 0.5], "valid"), shares)
            self._plot.draw(f"{name} mean", run.revenue, [0, 110])
            tallest = max(tallest, shares.max())
            theory.append(auction.expected_revenue())
            average = f"{dollars(run.revenue, 2)} ± {run.revenue_se:.2f}"
            rows.append(
                [name.capitalize(), average, dollars(theory[-1], 2), dollars(run.revenue_sd, 2)]
            )
        self._plot.figure.y_range.end = 1.08 * tallest

        self._growing &= self._size.value < _SIZES[-1]
        self._actions.html = (
            button("Pause", "pause", kind="primary") + timer(f"next {self._size.index}", 550)
            if self._growing
            else button("Grow", "grow", kind="primary")
        )
        lead = theory[0] - theory[1]
        self._tell(
            f"In theory, first-price earns {dollars(lead, 2)} more."
            if lead > 0.005
            else "In theory, both earn the same.",
            then=table(["", "Average ± standard error", "Theory", "Standard deviation"], rows),
        )
