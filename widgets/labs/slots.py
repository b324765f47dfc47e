"""Two advertising slots: a lie can pay under the generalised second price, but never under VCG."""

from gems_and_gold.auctions.sale import Sale
from gems_and_gold.auctions.slots import sell_slots
from gems_and_gold.common.colours import BLUE, GREEN, INK, ORANGE
from gems_and_gold.common.money import dollars

from ..base.html_table import table
from ..base.markup import Markup
from ..base.plot import THOUSANDS, Plot
from .lab import Lab, slider

_TOP_CLICKS = 200
_MOST = 12
_RIVALS = {"Ben": 6.5, "Cy": 2.5}  # in half dollars, and you bid in whole ones, so nobody ties
_RULES = {"gsp": (ORANGE, "solid"), "vcg": (GREEN, "dashed")}
_PLACES = {0: "the top slot", 1: "the second slot", None: "no slot"}


class SlotsLab(Lab):
    """Bid for a click that is worth `value` to you, against bids of $6.50 and $2.50.

    The top slot brings 200 clicks, and the second brings `clicks`.
    """

    def __init__(self, *, value: int = 10, clicks: int = 150) -> None:
        super().__init__()
        self._value = slider("Your value", "value", value, 0, _MOST)
        self._bid = slider("Your bid", "value", value, 0, _MOST)
        self._clicks = slider("Second slot's clicks", "clicks", clicks, 0, _TOP_CLICKS, 10)
        self._page = Markup(layout={"flex": "0 1 auto", "align_self": "center"})
        self._profits = plot = Plot(
            x="Your bid for a click ($)",
            y="Your profit ($)",
            height=330,
            x_range=(0, _MOST),
            y_range=(0, 1),
            ticks=THOUSANDS,
        )
        for rule, (colour, dash) in _RULES.items():
            plot.line(rule, colour, rule.upper(), dash)
        plot.line("value", INK, "Your value", "dotted")
        plot.dots("you", BLUE)
        self._lay_out([self._bid, self._value, self._clicks], [self._page, plot])

    def _sell(self, rule: str, bid: float) -> Sale[int | None]:
        clicks = [_TOP_CLICKS, self._clicks.value]
        return sell_slots([bid, *_RIVALS.values()], clicks=clicks, rule=rule)

    def _clicks_in(self, slot: int | None) -> int:
        return 0 if slot is None else int((_TOP_CLICKS, self._clicks.value)[slot])

    def _profit(self, rule: str, bid: float) -> float:
        sale = self._sell(rule, bid)
        return float(self._value.value * self._clicks_in(sale.won[0]) - sale.paid[0])

    def _draw(self) -> None:
        bid, value = self._bid.value, self._value.value
        corners = sorted(
            [0, _MOST, *(b + side for b in _RIVALS.values() for side in (-1e-6, 1e-6))]
        )
        heights, reports = [], []
        for rule in _RULES:
            curve = [self._profit(rule, corner) for corner in corners]
            self._profits.draw(rule, corners, curve)
            heights += curve
            profit = self._profit(rule, bid)
            lead = profit - self._profit(rule, value)
            versus = f"{dollars(abs(lead))} {'more' if lead > 0 else 'less'} than"
            reports.append(
                f"{rule.upper()} leaves you {dollars(profit)}, "
                f"{versus if lead else 'the same as'} an honest bid."
            )
        self._profits.draw("value", value, self._profits.fit_y([0, *heights]))
        self._profits.draw("you", bid, [self._profit(rule, bid) for rule in _RULES])

        gsp, vcg = (self._sell(rule, bid) for rule in _RULES)
        bids = {"You": bid} | _RIVALS
        rows = [
            [name, dollars(bids[name], 2), self._clicks_in(slot), dollars(charge), dollars(harm)]
            for name, slot, charge, harm in zip(bids, gsp.won, gsp.paid, vcg.paid, strict=True)
        ]
        rows.sort(key=lambda row: -bids[str(row[0])])
        self._page.html = table(["", "Bid", "Clicks", "GSP bill", "VCG bill"], rows)
        self._tell(f"You get {_PLACES[gsp.won[0]]}.", " ".join(reports))
