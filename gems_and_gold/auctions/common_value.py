"""One value that nobody knows, and the winner's curse (Wilson; Kagel and Levin's design)."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.integrate import solve_ivp

from . import best_response, checks, simulation
from .checks import Floats
from .quadrature import area, integrate
from .simulation import Outcomes, Simulation

_FORMATS = ("first-price", "dutch", "second-price")


@dataclass(frozen=True)
class CommonValueAuction:
    """The lot is worth the same to everyone: an unknown amount, uniform from `low` to `high`.

    Each bidder sees a private signal, uniform within `noise` of that amount. `format` is
    "first-price", "dutch" or "second-price". Bidders are risk neutral, and there is no reserve.
    """

    format: str
    _: KW_ONLY
    bidders: int
    low: float
    high: float
    noise: float

    def __post_init__(self) -> None:
        checks.settle(
            self,
            format=checks.one_of("With a common value, format", self.format, _FORMATS),
            bidders=checks.whole("bidders", self.bidders, least=2, most=checks.MOST_BIDDERS),
            low=checks.number("low", self.low, least=0),
            high=checks.number("high", self.high),
            noise=checks.number("noise", self.noise),
        )
        if self.high <= self.low:
            raise ValueError(f"high must be above low, but they are {self.high} and {self.low}.")
        if not 1e-9 * self.high <= self.noise <= 1e4 * (self.high - self.low):
            raise ValueError(
                f"noise must be above 0, and neither lost beside high nor over 10,000 times "
                f"high - low. It is {self.noise}."
            )

    def bid(self, signals: ArrayLike) -> Any:
        """The equilibrium bid at each signal (Milgrom and Weber's symmetric equilibrium)."""
        seen = self._possible(checks.numbers("signals", signals))
        return checks.like_input(self._bids(seen.ravel()).reshape(seen.shape))

    def value_if_highest(self, signals: ArrayLike) -> Any:
        """What the lot is worth on average, to a bidder who learns that their signal is highest."""
        seen = self._possible(checks.numbers("signals", signals))
        return checks.like_input(self._value_given(seen, self.bidders - 1))

    def naive_loss(self) -> float:
        """The winner's average loss when everyone bids their signal. Below 0 it is a profit."""
        rank = 2 if self.format == "second-price" else 1
        return self.noise * (self.bidders + 1 - 2 * rank) / (self.bidders + 1)

    def expected_revenue(self) -> float:
        """The average price in equilibrium."""
        return (self.low + self.high) / 2 - self.bidder_surplus()

    def bidder_surplus(self) -> float:
        """The winner's average profit in equilibrium."""
        n = self.bidders

        def shading(signals: Floats) -> Floats:
            """Signal minus bid, times the density of the signal that sets the price."""
            most, least = self._shares_below(signals)
            density = most**n - least**n
            if self.format == "second-price":
                density = n * (most ** (n - 1) - least ** (n - 1)) - (n - 1) * density
            bids = self._bids(signals.ravel()).reshape(signals.shape)
            return (signals - bids) * density / (self.high - self.low)

        return area(shading, self._knots, beside=self.noise) - self.naive_loss()

    def expected_gain(self, signal: float, bids: ArrayLike) -> Any:
        """The expected profit of each bid at this signal, against equilibrium rivals."""
        seen = float(self._possible(np.array(checks.number("signal", signal))))
        offers = checks.numbers("bids", bids)
        flat, n = offers.ravel(), self.bidders
        beaten = best_response.matching_rival(self._bids, self._knots, flat)
        least, most = max(self.low, seen - self.noise), min(self.high, seen + self.noise)

        def profit(place: Floats, which: Any) -> Floats:
            """At one true value, the chance of winning times the profit."""
            worth = least + (most - least) * place
            top = np.clip(beaten[which], worth - self.noise, worth + self.noise)
            chance = ((top - worth + self.noise).clip(0) / (2 * self.noise)) ** (n - 1)
            if self.format != "second-price":
                return np.asarray(chance * (worth - flat[which]))
            return np.asarray(chance * (worth - self._mean_rival_bid(worth - self.noise, top)))

        ends = np.zeros(len(flat)), np.ones(len(flat))
        gains = integrate(profit, *ends, beside=self.noise + 1e-4 * self.high)
        return checks.like_input(gains.reshape(offers.shape))

    def draw(self, auctions: int, *, seed: int | None = 0) -> tuple[Floats, Floats]:
        """The true values of some lots, and their signals with one row for each lot."""
        auctions = checks.whole("auctions", auctions, least=1, most=1e8 // self.bidders)
        rng = np.random.default_rng(None if seed is None else checks.whole("seed", seed, least=0))
        worth = rng.uniform(self.low, self.high, auctions)
        errors = rng.uniform(-self.noise, self.noise, (auctions, self.bidders))
        return worth, worth[:, None] + errors

    def simulate(
        self,
        auctions: int,
        *,
        naive: bool = False,
        seed: int | None = 0,
        bins: int = 50,
        span: tuple[float, float] | None = None,
        workers: int | None = None,
    ) -> Simulation:
        """Play `auctions` auctions in equilibrium or, if `naive`, with signals as bids."""
        if not isinstance(naive, bool | np.bool_):
            raise ValueError(f"naive must be True or False, not {naive!r}.")

        def play(rng: np.random.Generator, count: int) -> Outcomes:
            worth = rng.uniform(self.low, self.high, count)
            place = rng.random(count) ** (1 / self.bidders)  # the highest of n uniform draws
            if self.format == "second-price":
                place *= rng.random(count) ** (1 / (self.bidders - 1))
            signals = worth + self.noise * (2 * place - 1)
            price = signals if naive else self._bids(signals)
            return Outcomes(price, worth - price, np.ones(count, dtype=bool))

        return simulation.simulate(play, auctions, seed=seed, bins=bins, span=span, workers=workers)

    def _possible(self, signals: Floats) -> Floats:
        least, most = self.low - self.noise, self.high + self.noise
        if (wrong := (signals < least) | (signals > most)).any():
            raise ValueError(
                f"A signal of {signals[wrong][0]:g} is impossible: signals run from {least:g} "
                f"to {most:g}."
            )
        return signals

    @cached_property
    def _knots(self) -> Floats:
        steps = self.noise * np.array([-1, 0, 1, 3, 9, 27, 81])
        knots = np.concatenate([self.low + steps, self.high + steps])
        return np.unique(knots[knots <= self.high + self.noise])

    def _shares_below(self, signals: Floats) -> tuple[Floats, Floats]:
        """A rival's chance of a lower signal, at the lowest and highest value still possible."""
        reach = signals + self.noise
        most, least = (reach - self.low) / (2 * self.noise), (reach - self.high) / (2 * self.noise)
        return most.clip(0, 1), least.clip(0, 1)

    def _mean_share(self, signals: Floats, lower: int) -> Floats:
        """The average of that chance, once `lower` rivals are known to have lower signals."""
        most, least = self._shares_below(signals)
        with np.errstate(divide="ignore", invalid="ignore"):
            log_ratio = np.log(least / most)
            ends = np.expm1((lower + 2) * log_ratio) / np.expm1((lower + 1) * log_ratio)
        return np.where(least < most, most * ends * (lower + 1) / (lower + 2), most)

    def _value_given(self, signals: Floats, lower: int) -> Floats:
        return signals + self.noise * (1 - 2 * self._mean_share(signals, lower))

    def _bids(self, signals: Floats) -> Floats:
        n, noise = self.bidders, self.noise
        if self.format == "second-price":
            return self._value_given(signals, n - 2)  # the value if tied with the best rival
        bids = self._bids_below_top(signals)
        if (near_top := signals > self.high - noise).any():
            places = (signals[near_top] - self.high) / noise
            bids[near_top] = self.high + noise * self._bids_near_top(places)[0]
        return bids

    def _bids_below_top(self, signals: Floats) -> Floats:
        """Kagel and Levin's closed forms, for signals that do not hint at the upper limit."""
        n, noise = self.bidders, self.noise
        past = signals - (self.low + noise)
        fading = 2 * noise / (n + 1) * np.exp(-n * past.clip(0) / (2 * noise))
        return np.where(past < 0, self.low + (past + 2 * noise) / (n + 1), signals - noise + fading)

    @cached_property
    def _bids_near_top(self) -> Callable[[Floats], Floats]:
        """Solve the first-order condition, in units of noise measured from `high`."""

        def slope(place: float, bid: Floats) -> Floats:
            share = self._mean_share(np.array(self.high + self.noise * place), self.bidders - 2)
            value_if_tied = place + 1 - 2 * share
            return (value_if_tied - bid) * (self.bidders - 1) / (2 * share)

        start = (self._bids_below_top(np.array([self.high - self.noise])) - self.high) / self.noise
        solved = solve_ivp(
            slope, (-1, 1), start, "LSODA", dense_output=True, rtol=1e-10, atol=1e-12
        )
        if not solved.success or solved.sol is None:
            raise ValueError(f"The bids of {self} did not converge: {solved.message}")
        return solved.sol

    def _mean_rival_bid(self, lows: Floats, tops: Floats) -> Floats:
        """The best rival's average bid, when all rival signals are uniform from low to top."""
        start, width, rivals = lows.ravel(), (tops - lows).ravel(), self.bidders - 1

        def weighted(place: Floats, which: Any) -> Floats:
            bids = self._bids(start[which] + width[which] * place)
            return bids * rivals * place ** (rivals - 1)

        ends = np.zeros(len(start)), np.ones(len(start))
        return integrate(weighted, *ends, beside=self.noise).reshape(lows.shape)
