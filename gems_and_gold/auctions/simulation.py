"""Run any number of auctions in a fixed amount of memory.

Auctions are played in blocks, and only each block's sums are kept. Block k always gets the k-th
seed spawned from the user's, and sums are added in order, so threads cannot change the result.
"""

import math
import os
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gems_and_gold.common import checks

from .numerics.array_types import Floats

_BLOCK = 65_536
_QUEUED = 64


class Outcomes(NamedTuple):
    """What happened in each auction of a block."""

    revenue: Floats
    surplus: Floats
    efficient: NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True, eq=False)
class Simulation:
    """Averages over many auctions, each with its standard error (`_se`).

    `revenue_sd` is the spread from one auction to the next. `bidder_surplus_se` is infinite if
    values have no finite variance. `efficiency` is the share of auctions whose lots all ended with
    whoever valued them most.

    `counts` and `edges` are a histogram of revenue, as from `numpy.histogram`, except that a
    revenue beyond the edges is counted in the nearest bin.
    """

    auctions: int
    revenue: float
    revenue_se: float
    revenue_sd: float
    bidder_surplus: float
    bidder_surplus_se: float
    efficiency: float
    efficiency_se: float
    counts: NDArray[np.int64] = field(repr=False)
    edges: Floats = field(repr=False)


class Simulated(ABC):
    """A model that can play a block of auctions, and so any number of them."""

    def simulate(
        self,
        auctions: int,
        *,
        seed: int | None = 0,
        bins: int = 50,
        span: tuple[float, float] | None = None,
        workers: int | None = None,
    ) -> Simulation:
        """Play `auctions` auctions in equilibrium.

        One `seed` draws the same values in every format, and None is fresh each time. The
        histogram has `bins` bins across `span`, a pair (low, high) that is otherwise chosen to fit.
        `workers` threads, by default one a core up to 8, share the work. They change no result.
        """
        auctions = checks.whole("auctions", auctions, least=1)
        bins = checks.whole("bins", bins, least=1, most=10_000)
        workers = min(os.cpu_count() or 1, 8) if workers is None else workers
        workers = checks.whole("workers", workers, least=1)
        seed = None if seed is None else checks.whole("seed", seed, least=0)
        entropy = np.random.SeedSequence(seed).entropy

        def block(k: int) -> Outcomes:
            rng = np.random.default_rng(np.random.SeedSequence(entropy, spawn_key=(k,)))
            return self._play(rng, min(_BLOCK, auctions - k * _BLOCK))

        first = block(0)
        edges = np.linspace(*_span(span, first.revenue), bins + 1)
        # Squares are taken around the first block's means, or a large mean swamps the spread.
        centres = float(first.revenue.mean()), float(first.surplus.mean())
        sums, counts = _tally(first, centres, edges)
        del first
        blocks = range(1, math.ceil(auctions / _BLOCK))
        with ThreadPoolExecutor(workers) as pool:
            for start in range(0, len(blocks), _QUEUED):
                queued = blocks[start : start + _QUEUED]
                for more, seen in pool.map(lambda k: _tally(block(k), centres, edges), queued):
                    sums += more
                    counts += seen

        revenue, revenue_sd = _mean_and_sd(sums[0], sums[1], auctions)
        surplus, surplus_sd = _mean_and_sd(sums[2], sums[3], auctions)
        efficiency, efficiency_sd = _mean_and_sd(sums[4], sums[4], auctions)
        root = math.sqrt(auctions)
        return Simulation(
            auctions=auctions,
            revenue=centres[0] + revenue,
            revenue_se=revenue_sd / root,
            revenue_sd=revenue_sd,
            bidder_surplus=centres[1] + surplus,
            bidder_surplus_se=surplus_sd / root if self._surplus_has_variance() else math.inf,
            efficiency=efficiency,
            efficiency_se=efficiency_sd / root,
            counts=counts,
            edges=edges,
        )

    @abstractmethod
    def _play(self, rng: np.random.Generator, count: int) -> Outcomes: ...

    @abstractmethod
    def _surplus_has_variance(self) -> bool: ...


def _span(given: object, revenues: Floats) -> tuple[float, float]:
    """The ends of the histogram: the user's, or ones that a long tail does not stretch."""
    if given is not None:
        ends = checks.numbers("span", given)
        if ends.shape != (2,) or ends[0] >= ends[1]:
            raise ValueError(f"span must be a pair (low, high) with low below high, not {given}.")
        return ends[0], ends[1]
    low, most, high = np.quantile(revenues, [0, 0.999, 1])
    if 0 < 2 * (most - low) < high - low:
        high = most
    return low, high if high > low else low + (abs(low) or 1.0)


def _tally(
    outcomes: Outcomes, centres: tuple[float, float], edges: Floats
) -> tuple[Floats, NDArray[np.int64]]:
    """The block's sums and histogram. To save time, this works in the block's own arrays."""
    sums, bins = [], len(edges) - 1
    place = outcomes.revenue - edges[0]
    place *= bins / (edges[-1] - edges[0])
    counts = np.bincount(place.clip(0, bins - 1, out=place).astype(np.intp), minlength=bins)
    for amounts, centre in zip((outcomes.revenue, outcomes.surplus), centres, strict=True):
        amounts -= centre
        sums += [amounts.sum(), np.einsum("i,i", amounts, amounts)]
    return np.array([*sums, np.count_nonzero(outcomes.efficient)]), counts.astype(np.int64)


def _mean_and_sd(total: float, squares: float, count: int) -> tuple[float, float]:
    mean = float(total / count)
    if count == 1:
        return mean, math.inf
    return mean, math.sqrt(max(squares - total * mean, 0.0) / (count - 1))
