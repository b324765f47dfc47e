"""The terms of a round: its auction, as stored, and the amounts that follow from it."""

import dataclasses
import json
import math
from typing import Any

import numpy as np
from scipy import stats

from gems_and_gold.auctions.auction import Auction
from gems_and_gold.auctions.bids.dealing import draw
from gems_and_gold.auctions.bids.settling import Model, minimum_bid, value_range
from gems_and_gold.auctions.checks import Floats
from gems_and_gold.auctions.common_value import CommonValueAuction
from gems_and_gold.auctions.values import Values
from gems_and_gold.classroom import limits

CLOCKS = ("english", "dutch")


class Terms:
    def __init__(self, auction: Model) -> None:
        self.auction = auction
        self.format = auction.format
        self.is_clock = auction.format in CLOCKS
        self.is_common = isinstance(auction, CommonValueAuction)
        self.low, self.high = value_range(auction)
        self.decimals = max(2, 2 - math.floor(math.log10(self.high - self.low)))
        self.minimum = minimum_bid(auction)
        self.maximum = self.rounded(limits.HIGHEST_BID * max(self.high, self.minimum))
        # The least that can be typed, which is above the minimum if that has more decimals.
        self.least = math.ceil(round(self.minimum * 10**self.decimals, 6)) / 10**self.decimals
        self.least = max(self.least, self.minimum)
        self.prices = self._clock_prices() if self.is_clock else []
        self._values = Values(auction.distribution) if isinstance(auction, Auction) else None

    def rounded(self, amount: float) -> float:
        return round(float(amount), self.decimals) + 0.0

    def text(self, amount: float) -> str:
        digits = f"{abs(amount):,.{self.decimals}f}".removesuffix("." + "0" * self.decimals)
        return f"−${digits}" if self.rounded(amount) < 0 else f"${digits}"

    def deal(self, seed: int, number: int, group: int) -> tuple[Floats, float | None]:
        """A group's values; or its signals, and what the lot is really worth."""
        places = range(self.auction.bidders + 1)
        first, *rest = (draw(seed, "value", number, group, place) for place in places)
        if isinstance(self.auction, CommonValueAuction):
            worth = self.rounded(self.auction.low + first * (self.auction.high - self.auction.low))
            signals = worth + self.auction.noise * (2 * np.array(rest) - 1)
            return signals.round(self.decimals), worth
        assert self._values is not None
        return self._values.at_depth(-np.log(rest)).round(self.decimals), None

    def _clock_prices(self) -> list[float]:
        """About a hundred round prices, in the order that the clock shows them."""
        room = (self.high - self.low) / 5  # to drop out too early, or stay in too long
        top = self.high + room if self.format == "english" else self.high
        bottom = max(self.low - room, 0)
        rough = max(top - bottom, room) / 125
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
        steps = range(math.floor(bottom / step), math.ceil(round(top / step, 6)) + 1)
        prices = {max(self.rounded(step * k), self.least) for k in steps} or {self.least}
        return sorted(prices, reverse=self.format == "dutch")


def to_json(auction: Model) -> str:
    fields = {f.name: getattr(auction, f.name) for f in dataclasses.fields(auction) if f.init}
    if isinstance(auction, Auction):
        fields["distribution"] = _describe(auction.distribution)
    return json.dumps(fields, default=float)


def from_json(text: str) -> Model:
    fields = json.loads(text)
    if "noise" in fields:
        return CommonValueAuction(**fields)
    return Auction(**fields | {"distribution": _rebuild(fields["distribution"])})


def family_of(distribution: Any) -> str:
    """A distribution's name in ``scipy.stats``, or "" if it has none."""
    name = distribution.dist.name if hasattr(distribution, "dist") else ""
    return name if name and type(getattr(stats, name, None)) is type(distribution.dist) else ""


def _describe(distribution: Any) -> dict[str, Any]:
    """A named SciPy distribution by its parameters, and any other by 201 of its quantiles."""
    if name := family_of(distribution):
        return {"family": name, "args": distribution.args, "kwds": distribution.kwds}
    levels = np.linspace(0, 1, 201).clip(1e-6, 1 - 1e-6)
    return {"quantiles": Values(distribution).at_depth(-np.log(levels)).tolist()}


def _rebuild(stored: dict[str, Any]) -> Any:
    if "quantiles" in stored:
        edges = np.array(stored["quantiles"])
        return stats.rv_histogram((np.ones(len(edges) - 1), edges), density=False)
    family = getattr(stats, stored["family"], None)
    if not isinstance(family, stats.rv_continuous):
        raise ValueError(f"The room's file names {stored['family']!r}, which is no distribution.")
    return family(*stored["args"], **stored["kwds"])
