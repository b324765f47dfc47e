"""Every model that a class can play, and how each differs from a plain `Auction`."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gems_and_gold.common import checks

from . import stored_distributions
from .asymmetric import AsymmetricEquilibrium
from .auction import Auction
from .common_value import CommonValueAuction
from .common_value_bids import COMMON_BIDS
from .first_refusal import FirstRefusalAuction
from .numerics.array_types import Floats
from .numerics.distributions import Values
from .playable import Outcome, PlayableAuction, Rivals, Text
from .procurement import PROCUREMENT_FORMATS, Procurement

Model = Auction | CommonValueAuction | Procurement | FirstRefusalAuction | AsymmetricEquilibrium


class _CommonValue(PlayableAuction):
    kind, label, build, formats = "common", "Common value", CommonValueAuction, (*COMMON_BIDS,)
    private, has_worth = "signal", True

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self._theory = model._theory
        self.reacts = self._theory.reacts

    @cached_property
    def span(self) -> tuple[float, float]:
        return self.model.low - self.model.noise, self.model.high + self.model.noise

    def deal(self, draws: Sequence[float], decimals: int) -> tuple[Floats, float | None]:
        worth = round(self.model.low + draws[0] * (self.model.high - self.model.low), decimals)
        return (worth + self.model.noise * (2 * np.array(draws[1:]) - 1)).round(decimals), worth

    def bids(
        self,
        privates: ArrayLike,
        roles: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        first_exit: float | None = None,
    ) -> Floats:
        own = self._usable(np.asarray(privates, dtype=float))
        if self.reacts and first_exit is not None:
            return np.asarray(self._theory.bids(own, self._theory.revealed(first_exit)))
        if self.reacts and groups is not None:
            group, lowest = np.unique(groups, return_inverse=True)[1], np.full(len(own), np.nan)
            np.fmin.at(lowest, group, own)
            return np.asarray(self._theory.bids(own, lowest[group]))
        return super().bids(own)

    def efficiency(self) -> float:
        return 1.0

    def _usable(self, own: Floats) -> Floats:
        return self._within(own, *self.span)

    def _gains(self, private: float, bids: Floats, role: str | None) -> Any:
        possible = self.span[0] < private < self.span[1] and not self.reacts
        return self.model.expected_gain(private, bids) if possible else np.nan

    def _origin(self, text: Text, role: str | None) -> str:
        return (
            f"The lot is worth the same to all, from {text(self.model.low)} to "
            f"{text(self.model.high)}. Each signal is within {text(self.model.noise)} of that."
        )


class _Procurement(PlayableAuction):
    kind, label, build, formats = "procurement", "Procurement", Procurement, PROCUREMENT_FORMATS
    private, sign = "cost", -1

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.entry = math.inf if model.reserve is None else model.reserve
        # A lone bid is paid the limit, so there must be one. No equilibrium bid is above this.
        top = self._values.high if math.isfinite(self._values.high) else self._values.at_depth(1e-9)
        self.maximum = float(model.bid(top)) if model.reserve is None else model.reserve

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return ("seller",) * int(self.model.bidders)

    @property
    def title(self) -> str:
        return f"{self.format.name.capitalize()} procurement"

    def rule(self, role: str | None = None) -> str:
        return self.format.buying_rule

    def expected_revenue(self) -> float:
        return float(self.model.expected_price())


class _FirstRefusal(PlayableAuction):
    """Played sealed: the auctioneer's bid is the highest price that they would match."""

    kind, label, build = "first-refusal", "First refusal", FirstRefusalAuction
    formats = ("first-price",)
    title = "Auction with a right of first refusal"

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return (*("bidder",) * self.model.bidders, "auctioneer")

    def rule(self, role: str | None = None) -> str:
        if role != "auctioneer":
            return f"{self.format.rule} But the auctioneer may take the lot at that price instead."
        share = f"{100 * self.model.commission:g}%"
        return (
            "You are the auctioneer. Bid the most that you would match. If the best bid is no "
            f"higher, you buy at that bid. If it is higher, you sell and earn {share} of it."
        )

    def rivals(
        self, groups: ArrayLike, bids: Floats, luck: Floats, roles: ArrayLike | None = None
    ) -> Rivals:
        matches_ties = np.where(self._each(roles, len(bids)) == "auctioneer", np.inf, luck)
        return super().rivals(groups, bids, matches_ties, roles)

    def settle(self, bids: Floats, rivals: Rivals) -> Outcome:
        won, paid, _ = super().settle(bids, rivals)
        holds, price = rivals.roles == "auctioneer", np.maximum(rivals.best, 0)
        fee = self.model.commission * price * (holds & ~won)
        return Outcome(won, np.where(holds & won, price, paid), fee)

    def _usable(self, own: Floats) -> Floats:
        return self._within(own, self._values.low, self.model._grid[-1])

    def _bids(self, own: Floats, role: str) -> Floats:
        limits: Floats = own / (1 + self.model.commission)
        return limits if role == "auctioneer" else super()._bids(own, role)

    def _gains(self, private: float, bids: Floats, role: str | None) -> Any:
        if role == "auctioneer":
            return self.model._gain_by_limit(private, bids)
        return super()._gains(private, bids, role)


class _Unlike(PlayableAuction):
    kind, label, build = "unlike", "Two unlike bidders", AsymmetricEquilibrium
    formats, roles = ("first-price",), ("A", "B")
    title = "First-price auction between unlike bidders"

    @cached_property
    def span(self) -> tuple[float, float]:
        lows, highs = zip(*(values.usual_span for values in self._pair), strict=True)
        return min(lows), max(highs)

    def deal(self, draws: Sequence[float], decimals: int) -> tuple[Floats, float | None]:
        own = [self._pair[i].at_depth(-np.log(draws[i + 1])) for i in (0, 1)]
        return np.round(own, decimals), None

    def describe(self) -> dict[str, Any]:
        described = [stored_distributions.describe(values.distribution) for values in self._pair]
        return {"kind": self.kind, "distributions": described}

    @property
    def _pair(self) -> Sequence[Values]:
        return list(self.model._pair)

    def _bids(self, own: Floats, role: str) -> Floats:
        return np.asarray(self.model.bid(self.roles.index(role), own))

    def _gains(self, private: float, bids: Floats, role: str | None) -> Any:
        return self.model.expected_gain(self.roles.index(self._each(role, 1)[0]), private, bids)

    def _origin(self, text: Text, role: str | None) -> str:
        a, b = (" to ".join(map(text, values.usual_span)) for values in self._pair)
        you = f"You are {role}. " if role else ""
        return f"{you}A's values run from about {a}, and B's from about {b}."


KINDS = {
    play.kind: play
    for play in (PlayableAuction, _CommonValue, _Procurement, _FirstRefusal, _Unlike)
}


def play_of(model: object) -> PlayableAuction:
    """How a class plays this model."""
    for play in KINDS.values():
        if play.build in type(model).__mro__:
            return play(model)
    raise ValueError(
        "auction must be an Auction or a CommonValueAuction, or another model that a class can "
        f'play, such as Auction("first-price", bidders=4), not {model!r}.'
    )


def model_from(described: Mapping[str, Any]) -> Model:
    """The model that `describe` described. A room file of version 1 names no kind."""
    terms = dict(described)
    kind = terms.pop("kind", "common" if "noise" in terms else "private")
    if "distribution" in terms:
        terms["distribution"] = stored_distributions.rebuild(terms["distribution"])
    if "distributions" in terms:
        terms["distributions"] = list(map(stored_distributions.rebuild, terms["distributions"]))
    model: Model = KINDS[checks.one_of("The kind of auction", kind, list(KINDS))].build(**terms)
    return model
