"""The amounts that follow from an auction: what can be bid, and the prices on its clock."""

import math
from functools import cached_property

from gems_and_gold.auctions.playable import PlayableAuction
from gems_and_gold.classroom import limits
from gems_and_gold.common.money import dollars


class AuctionTerms:
    """`span` is where values lie. It is stored, as a reopened room may know them only roughly."""

    def __init__(self, play: PlayableAuction, span: tuple[float, float]) -> None:
        self.play = play
        self.low, self.high = span
        self.decimals = max(2, 2 - math.floor(math.log10(self.high - self.low)))
        # What can be typed, which is inside the auction's own limits if they have more decimals.
        scale = 10**self.decimals
        self.least = max(math.ceil(round(play.minimum * scale, 6)) / scale, play.minimum)
        most = min(self.rounded(limits.HIGHEST_BID * max(self.high, play.minimum)), play.maximum)
        self.most = min(math.floor(round(most * scale, 6)) / scale, most)
        self.prices = self._clock_prices() if play.format.is_clock else []

    @cached_property
    def rules(self) -> dict[str, str]:
        """What each role's phone says about the auction."""
        play, text = self.play, self.text
        ends = []
        if self.least > 0:
            ends.append(f"The lowest bid allowed is {text(self.least)}.")
        if math.isfinite(play.maximum):
            ends.append(f"The highest bid allowed is {text(self.most)}.")
        return {r: " ".join([play.rule(r), play.setting(text, r), *ends]) for r in set(play.roles)}

    def rounded(self, amount: float) -> float:
        return round(float(amount), self.decimals) + 0.0

    def playable(self, bid: float) -> float | None:
        """The nearest bid that could be typed. NaN stays out."""
        return (
            None if math.isnan(bid) else min(max(self.rounded(bid), self.least), self.play.maximum)
        )

    def text(self, amount: float) -> str:
        return dollars(amount, self.decimals).removesuffix("." + "0" * self.decimals)

    def exceeds(self, price: float, limit: float) -> bool:
        """Whether the price is worse for a bidder than the limit: higher, or for a seller lower."""
        return self.play.sign * price > self.play.sign * limit

    def _clock_prices(self) -> list[float]:
        """About a hundred round prices, in the order that the clock shows them."""
        room = (self.high - self.low) / 5  # to drop out too early, or stay in too long
        has_room_above = self.play.format.drops_out or self.play.sign < 0
        top = self.high + room if has_room_above else self.high
        bottom = max(self.low - room, 0)
        rough = max(top - bottom, room) / 125
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
        steps = range(math.floor(bottom / step), math.ceil(round(top / step, 6)) + 1)
        prices = {min(max(self.rounded(step * k), self.least), self.most) for k in steps}
        return sorted(prices or {self.least}, reverse=not self.play.rising)
