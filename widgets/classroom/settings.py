"""Controls that describe an auction."""

from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets
from scipy import stats

from gems_and_gold.auctions import FORMATS, Auction, CommonValueAuction
from gems_and_gold.auctions.bids.settling import Model, check_model
from gems_and_gold.classroom.terms import family_of

from .parts import reveal, sized

_COMMON_FORMATS = ("first-price", "second-price", "dutch")


def usual_auction() -> Auction:
    return Auction("first-price", bidders=4, distribution=stats.uniform(0, 100))


class Settings(ipywidgets.HBox):
    """Its `controls` start at `auction`. What they cannot express is kept as it was given."""

    def __init__(self, auction: Model, label: str = "Format") -> None:
        options = [(name.capitalize(), (name, False)) for name in FORMATS]
        options += [(f"Common value, {name}", (name, True)) for name in _COMMON_FORMATS]
        self._format = ipywidgets.Dropdown(options=options, description=label, **sized(290))
        self._bidders = ipywidgets.IntText(description="Group size", **sized(135))
        self._reserve = ipywidgets.FloatText(description="Reserve", **sized(125))
        self._low = ipywidgets.FloatText(description="Values from", **sized(150))
        self._high = ipywidgets.FloatText(description="to", **sized(95))
        self._noise = ipywidgets.FloatText(description="Noise ±", **sized(125))
        self.controls = (
            *(self._format, self._bidders, self._low, self._high, self._reserve, self._noise),
        )
        super().__init__(self.controls, layout={"flex_flow": "row wrap"})
        self.is_loading = False
        self._private, self._is_common = usual_auction(), False
        self._common = CommonValueAuction("first-price", bidders=4, low=25, high=125, noise=15)
        self.load(auction)
        self._format.observe(self._switch, "value")

    def load(self, auction: Model) -> None:
        self._keep(check_model(auction))
        self._is_common = isinstance(auction, CommonValueAuction)
        with self._loading():
            self._format.value = (auction.format, self._is_common)
            self._bidders.value = auction.bidders
            self._show_values()

    def choose(self, format: str, *, is_common: bool, bidders: int) -> None:
        """Change these, if there is such a format, and keep the values and the reserve."""
        if format not in (_COMMON_FORMATS if is_common else FORMATS):
            return
        if is_common != self._is_common:
            self.load(self._common if is_common else self._private)
        with self._loading():
            self._format.value, self._bidders.value = (format, is_common), bidders

    def auction(self) -> Model:
        """The auction that the controls describe. Raises ValueError if there is no such thing."""
        (name, _), low, high = self._format.value, self._low.value, self._high.value
        bidders = self._bidders.value
        if self._is_common:
            noise = self._noise.value
            return CommonValueAuction(name, bidders=bidders, low=low, high=high, noise=noise)
        distribution = self._private.distribution
        if family_of(distribution) == "uniform" and (low, high) != distribution.support():
            if high <= low:
                raise ValueError(f"Values cannot run from {low:g} to {high:g}: raise the second.")
            distribution = stats.uniform(low, high - low)
        return Auction(
            name,
            bidders=bidders,
            distribution=distribution,
            reserve=self._reserve.value,
            risk_aversion=0 if name == "all-pay" else self._private.risk_aversion,
        )

    def _keep(self, auction: Model) -> None:
        if isinstance(auction, Auction):
            self._private = auction
        else:
            self._common = auction

    def _switch(self, _change: object) -> None:
        if self._is_common != self._format.value[1] and not self.is_loading:
            self._is_common = not self._is_common
            with self._loading():
                self._show_values()

    def _show_values(self) -> None:
        has_range = self._is_common or family_of(self._private.distribution) == "uniform"
        if self._is_common:
            self._low.value, self._high.value = self._common.low, self._common.high
        elif has_range:
            self._low.value, self._high.value = self._private.distribution.support()
        self._reserve.value, self._noise.value = self._private.reserve, self._common.noise
        for control in (self._low, self._high):
            reveal(control, has_range)
        reveal(self._reserve, not self._is_common)
        reveal(self._noise, self._is_common)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        self.is_loading = True
        try:
            yield
        finally:
            self.is_loading = False
