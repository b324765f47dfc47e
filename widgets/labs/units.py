"""One demand curve, three payment rules, and what shading a second bid does under each."""

from collections.abc import Mapping, Sequence

from gems_and_gold.auctions.sale import entries
from gems_and_gold.auctions.units import demand, unit_prices
from gems_and_gold.common import checks
from gems_and_gold.common.colours import BLUE, GREEN, GREY, INK, ORANGE, PURPLE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.words import plural

from ..base.html_table import table
from ..base.plot import THOUSANDS, Plot, plain
from . import amounts
from .lab import Lab, slider

_RULES = {
    "uniform": (ORANGE, "solid"),
    "pay-as-bid": (PURPLE, "dotted"),
    "vickrey": (GREEN, "dashed"),
}


class UnitsLab(Lab):
    """Bid for two of several like units, against rivals who bid their values.

    `values` maps each bidder's name to what a first and a second unit are worth, in whole
    dollars. You are the first bidder. A rival who wants only one unit has one value.
    """

    def __init__(self, values: Mapping[str, Sequence[int]], *, units: int = 2) -> None:
        named = amounts.by_name(values, "{'Ada': [10, 8], 'Ben': [9]}")
        self._names = ["You", *list(named)[1:]]
        self._own, *self._rivals = map(_falling, named.values())
        if len(self._own) != 2:
            raise ValueError("You are the first bidder, so give that bidder two values.")
        everyone = [value for own in (self._own, *self._rivals) for value in own]
        self._steps = steps = amounts.steps(int(max(everyone)))
        super().__init__()
        self._first = slider("First bid", "values", int(self._own[0]), 0, steps[-1], steps.step)
        self._second = slider("Second bid", "values", int(self._own[1]), 0, steps[-1], steps.step)
        self._units = slider("Units", "units", units, 1, len(everyone))

        self._bids = bids = Plot(
            x="Bids, from the highest",
            y="Bid or price ($)",
            x_range=(0.4, len(everyone) + 0.6),
            y_range=(0, steps[-1]),
            height=290,
            ticks=THOUSANDS,
        )
        bids.figure.xaxis.ticker = list(range(1, len(everyone) + 1))
        bids.bars("yours", BLUE, width=0.96, fill_alpha=0.35, line_alpha=0)
        bids.bars("rivals", GREY, width=0.96, fill_alpha=0.25, line_alpha=0)
        bids.line("supply", INK, "Supply")
        look = {"text_align": "center", "text_color": INK, "text_font_size": "15px", "y_offset": -4}
        bids.figure.text(
            "x", "y", text="text", source=bids.source("names", ("x", "y", "text")), **look
        )
        self._profits = Plot(
            x="Your second bid ($)",
            y="Your profit ($)",
            x_range=(0, steps[-1]),
            y_range=(0, 1),
            height=290,
            ticks=THOUSANDS,
        )
        for rule, (colour, dash) in _RULES.items():
            bids.line(f"{rule} prices", colour, dash=dash)
            self._profits.line(rule, colour, rule.capitalize(), dash)
        self._profits.dots("you", BLUE)
        self._lay_out([self._second, self._first, self._units], [bids, self._profits])

    def _prices(self, rule: str, second: float) -> list[list[float]]:
        bids = [[self._first.value, second], *self._rivals]
        return unit_prices(bids, units=self._units.value, rule=rule)

    def _profit(self, prices: list[list[float]]) -> float:
        return sum(self._own[: len(prices[0])]) - sum(prices[0])

    def _draw(self) -> None:
        second, units = self._second.value, self._units.value
        ranked = demand([[self._first.value, second], *self._rivals])
        for name, is_yours in (("yours", True), ("rivals", False)):
            places = [i for i, (_, bidder) in enumerate(ranked) if (bidder == 0) == is_yours]
            self._bids.draw(name, [i + 1 for i in places], [ranked[i][0] for i in places])
        names = [plain(self._names[bidder]) for _, bidder in ranked]
        self._bids.draw("names", range(1, len(ranked) + 1), 0, text=names)
        self._bids.draw("supply", units + 0.5, [0, self._steps[-1]])

        sales, heights = {rule: self._prices(rule, second) for rule in _RULES}, []
        edges = [place + side for place in range(units) for side in (0.5, 1.5)]
        for rule, prices in sales.items():
            unspent = [iter(own) for own in prices]
            by_place = [next(unspent[bidder]) for _, bidder in ranked[:units]]
            self._bids.draw(
                f"{rule} prices", edges, [price for price in by_place for _ in range(2)]
            )
            curve = [self._profit(self._prices(rule, bid)) for bid in self._steps]
            self._profits.draw(rule, self._steps, curve)
            heights += curve
        profits = [self._profit(prices) for prices in sales.values()]
        self._profits.draw("you", second, profits)
        self._profits.fit_y([0, max(heights), *profits])  # deep losses would flatten the rest

        rows = [
            ["Your profit", *(dollars(profit) for profit in profits)],
            ["Revenue", *(dollars(sum(map(sum, prices))) for prices in sales.values())],
        ]
        self._tell(
            f"You win {plural(len(sales['uniform'][0]), 'unit')}.",
            self._who_sets(ranked[units:]),
            then=table(["", *(rule.capitalize() for rule in _RULES)], rows),
        )

    def _who_sets(self, losing: list[tuple[float, int]]) -> str:
        if not losing:
            return "No bid loses, so the uniform price is $0."
        price, bidder = losing[0]
        whose = f"{self._names[bidder]}'s" if bidder else "Your own"
        return f"{whose} bid of {dollars(price)} sets the uniform price."


def _falling(given: object) -> list[float]:
    name, needed = "Each bidder's values", "one or two amounts, the higher first"
    values: list[float] = [amounts.value(entry) for entry in entries(name, given, needed)]
    if len(values) not in (1, 2) or values[0] < values[-1]:
        raise checks.impossible(name, given, needed)
    return values
