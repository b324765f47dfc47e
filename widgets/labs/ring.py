"""A ring needs a bid that is cheap, and safe from its own members. One format has such a bid."""

from collections.abc import Mapping

from gems_and_gold.auctions.sale import Sale
from gems_and_gold.auctions.units import sell_units
from gems_and_gold.common.colours import BLUE, INK, ORANGE
from gems_and_gold.common.money import dollars

from ..base.html_table import table
from ..base.plot import THOUSANDS, Plot, plain
from . import amounts
from .lab import Lab, slider

# With one unit for sale, these rules are the two sealed auctions.
_FORMATS = {
    "First-price": ("pay-as-bid", BLUE, "solid"),
    "Second-price": ("uniform", ORANGE, "dashed"),
}


class RingLab(Lab):
    """All the bidders form a ring, and only the one with the highest value is to bid.

    `values` maps each member's name to their value, in whole dollars. The lab shows what the
    ring's bid earns if the rest stay out, and what the runner-up earns by outbidding it instead.
    The ring's bidder wins a tie.
    """

    def __init__(self, values: Mapping[str, int], *, reserve: int = 0) -> None:
        named = amounts.by_name(values, "{'Ada': 8, 'Ben': 12}")
        worths = {name: amounts.value(given) for name, given in named.items()}
        self._agent, self._cheat = sorted(worths, key=worths.__getitem__, reverse=True)[:2]
        self._best, self._next = worths[self._agent], worths[self._cheat]
        self._steps = steps = amounts.steps(self._best)
        super().__init__()
        self._reserve = slider("Reserve", "reserve", reserve, 0, steps[-1], steps.step)
        self._bid = slider(f"{self._agent}'s bid", "reserve", reserve, 0, steps[-1], steps.step)
        self._plots = {}
        for who, name, title in (
            ("agent", self._agent, "if the ring holds"),
            ("cheat", self._cheat, "from cheating"),
        ):
            self._plots[who] = plot = Plot(
                title=plain(f"{name}'s profit {title}"),
                x=plain(f"{self._agent}'s bid ($)"),
                y="Profit ($)",
                height=300,
                x_range=(0, steps[-1]),
                y_range=(0, 1),
                ticks=THOUSANDS,
            )
            for label, (_, colour, dash) in _FORMATS.items():
                plot.line(f"{who} {label}", colour, label, dash)
            plot.dots(who, INK)
        self._lay_out([self._bid, self._reserve], list(self._plots.values()))

    def _sell(self, rule: str, *bids: int) -> Sale[int]:
        return sell_units([[bid] for bid in bids], units=1, rule=rule, reserve=self._reserve.value)

    def _profits(self, rule: str, bid: int) -> dict[str, float]:
        """The agent's when the ring holds, and the most that the runner-up gains by breaking it."""
        loyal = self._sell(rule, bid)
        broken = self._sell(rule, bid, max(bid + 1, self._reserve.value))
        return {
            "agent": self._best * loyal.won[0] - loyal.paid[0],
            "cheat": max(self._next - broken.paid[1], 0),
        }

    def _draw(self) -> None:
        bid, reserve = self._bid.value, self._reserve.value
        now = {label: self._profits(rule, bid) for label, (rule, *_) in _FORMATS.items()}
        bids = sorted({*self._steps, reserve, max(reserve - 1, 0)})
        heights = []
        for label, (rule, *_) in _FORMATS.items():
            curve = [self._profits(rule, other) for other in bids]
            for who in self._plots:
                self._plots[who].draw(f"{who} {label}", bids, [point[who] for point in curve])
            heights += [point["agent"] for point in curve]
        for who, plot in self._plots.items():
            plot.draw(who, bid, [profits[who] for profits in now.values()])
            plot.fit_y([0, *heights, self._best])

        rival = sell_units([[self._best], [self._next]], units=1, reserve=reserve)
        honest = self._best * sum(rival.won) - rival.revenue
        rows = [[label, *(dollars(p) for p in profits.values())] for label, profits in now.items()]
        is_safe = not any(profits["cheat"] for profits in now.values())
        self._tell(
            f"{self._cheat} {'cannot gain' if is_safe else 'gains'} by cheating.",
            f"With no ring, {self._agent} would gain {dollars(honest)}.",
            then=table(["", f"{self._agent}, if it holds", f"{self._cheat}, by cheating"], rows),
        )
