"""Solve a first-price auction between two unlike bidders, as a boundary-value problem.

Follow the bid b down from the top. Let t[i] be the depth of the value at which bidder i bids b,
and g[i] that value minus b. With s = t[0] + t[1], the two first-order conditions become

    dt[i]/ds = g[i] / (g[0] + g[1])        db/ds = -g[0] g[1] / (g[0] + g[1])

Both bidders make the top bid at depth 0, and bids fall to a lowest bid as s grows. Shooting
from either end is unstable, so the whole path is found at once by collocation. That needs a
good first guess, so it is solved for the top bids first, and then lengthened in stages.

If the two share a lowest value, that is the lowest bid. If not, the lowest bid is the best one for
the weakest type of the strong bidder, against a rival who bids their value (Maskin and Riley).
"""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.integrate import cumulative_trapezoid, solve_bvp
from scipy.special import expit

from ..reserves import search_grid
from .array_types import Floats
from .distributions import Values
from .roots import peaks

_TOP = 1e-10
_BOTTOM = 150.0
_MOST_STAGES = 60
_MOST_STEPS = 450  # calls of the equations in one attempt; one that converges takes 13 to 300


class _Stuck(Exception):
    """The mesh is being refined without end, as it is at a jump in values."""


class Path(NamedTuple):
    """The equilibrium from the top bid down. The pairs have one row for each bidder."""

    log_s: Floats
    bids: Floats
    depths: Floats
    margins: Floats


def solve(pair: Sequence[Values]) -> tuple[Path, float]:
    """The path of the equilibrium, and the lowest bid, which it approaches."""
    with np.errstate(all="ignore"):  # a trial step may stray where the equations mean nothing
        problem = _Problem(pair)
        if (found := problem.solve()) is None:
            raise ValueError(
                f"The equilibrium of {pair[0]} against {pair[1]} did not converge. That happens "
                "when the bidders are very unlike, or a density has gaps. If a histogram has "
                "empty bins, use fewer bins."
            )
        nodes = np.arange(len(found.x))
        log_s = np.interp(np.arange(0, nodes[-1] + 0.1, 0.25), nodes, found.x)
        depths, bids, margins = problem.unpack(log_s, found.sol(log_s))
        path = Path(log_s, problem.low + bids, depths, margins)
        return problem.finished(path) if problem.head_start else path, problem.lowest_bid


def same_start(pair: Sequence[Values]) -> bool:
    """Whether the two lowest values are equal, but for rounding."""
    return math.isclose(pair[0].low, pair[1].low, rel_tol=1e-12)


def _lowest_bid(weak: Values, strong: Values) -> tuple[float, float]:
    """The lowest bid that can win, and the profit that the strong bidder's lowest value expects."""
    if same_start([weak, strong]):
        return weak.low, 0.0
    grid = np.union1d(search_grid(weak, weak.low), np.linspace(weak.low, strong.low, 65))
    bids = peaks(
        lambda bid: (strong.low - bid) * weak.density(bid) - weak.below(bid),
        grid[grid <= min(strong.low, weak.high)],
    )
    profits = (strong.low - bids) * weak.below(bids)
    if bids[profits.argmax()] >= weak.high:
        raise ValueError(
            f"There is no contest: {strong} is so far above {weak} that the strong bidder "
            f"always bids {weak.high:g}, the weak one's highest value, and wins."
        )
    return float(bids[profits.argmax()]), float(profits.max())


class _Problem:
    """The unknowns are log(t[0] / t[1]) and log(b - low), as functions of log(s)."""

    def __init__(self, pair: Sequence[Values]) -> None:
        self.pair, self.strong = pair, int(pair[1].low > pair[0].low)
        weak, strong = pair[1 - self.strong], pair[self.strong]
        self.low, self.head_start = weak.low, 0.0 if same_start(pair) else strong.low - weak.low
        self.lowest_bid, self.least_profit = _lowest_bid(weak, strong)
        # Closer to the lowest value than this, too few digits of the difference are left.
        self.floor = max(1e-7 * min(values.spread for values in pair), 1e-8 * strong.low)
        self.times_stuck = 0

    def solve(self) -> Any:
        found, stride = None, 0.5
        for start in (0.5, 0.05, 0.005):
            if found := self.attempt(*self.first_guess(start), 1e-2, 500):
                break
        for _ in range(_MOST_STAGES if found else 0):
            log_s, state, complete = self.lengthened(found, stride)
            if (longer := self.attempt(log_s, state, 1e-2, 500)) is None:
                stride /= 3
            elif complete:
                fine = self.attempt(longer.x, longer.y, 1e-7, 5000)
                return fine or self.attempt(longer.x, longer.y, 1e-4, 5000)
            else:
                found, stride = longer, stride * 2
            if stride < 1e-4:
                break
        return None

    def first_guess(self, end: float) -> tuple[Floats, Floats]:
        """Equal depths, and one bid that both bidders can afford."""
        log_s = np.log(np.geomspace(_TOP, end, 50))
        bid = 0.7 * self.values(np.full((2, 1), end / 2)).min() + 0.3 * (self.lowest_bid - self.low)
        return log_s, np.array([np.zeros(50), np.full(50, np.log(bid))])

    def lengthened(self, found: Any, stride: float) -> tuple[Floats, Floats, bool]:
        """Guess on down from a path's end, by shrinking its bid and values all in proportion."""
        _, bid, margins = self.unpack(found.x[-1:], found.y[:, -1:])
        own, lowest = bid + margins, self.lowest_bid - self.low
        spare = own[self.strong, 0] - self.head_start
        room = max(float(np.log(min(bid[0], spare) / self.floor)), 1e-3)
        lower = self.head_start + spare * np.exp(-np.linspace(0, min(stride, room), 200)[1:])
        shrink = (lower - lowest) / (own[self.strong] - lowest)
        own, bids = self.lowest_bid + (own - lowest) * shrink, lowest + (bid - lowest) * shrink
        depths = np.array([values.depth(v) for values, v in zip(self.pair, own, strict=True)])
        s = depths.sum(axis=0)
        kept = s < 2 * _BOTTOM
        log_s = np.append(found.x, np.log(s[kept]))
        added = np.log([depths[0] / depths[1], bids])[:, kept]
        end = min(np.exp(log_s[-1]), _BOTTOM)
        mesh = np.log(
            np.append(np.geomspace(_TOP, end / 300, 40)[:-1], np.geomspace(end / 300, end, 80))
        )
        state = [np.interp(mesh, log_s, row) for row in np.hstack([found.y, added])]
        return mesh, np.array(state), stride >= room or end == _BOTTOM

    def attempt(self, log_s: Floats, guess: Floats, tolerance: float, nodes: int) -> Any:
        def ends(top: Floats, bottom: Floats) -> Floats:
            """At the top the depths keep their ratio. At the bottom b falls as the values do."""
            depths, bids, margins = self.unpack(log_s[[0, -1]], np.array([top, bottom]).T)
            lean = margins[0, 0] / margins[:, 0].sum() - expit(top[0])
            if self.head_start:
                return np.array([lean, self.off_last_stretch(depths[:, 1], bids[1], margins[:, 1])])
            here, lower = self.values(depths[:, 1:] + [0, 0.01]).T
            powers = 0.01 / np.log(here / lower)  # F[i] is close to this power of v - low
            fall = margins[:, 1].prod() / margins[:, 1].sum() / bids[1]
            return np.array([lean, fall * powers.sum() - 1])

        def slopes(log_s: Floats, state: Floats) -> Floats:
            if next(steps) > _MOST_STEPS:
                raise _Stuck
            return self.slopes(log_s, state)

        if self.times_stuck == 2:
            return None
        steps = itertools.count()
        try:
            found = solve_bvp(slopes, ends, log_s, guess, tol=tolerance, max_nodes=nodes)
        except _Stuck:
            self.times_stuck += 1
            return None
        return found if found.success and (self.unpack(found.x, found.y)[2] > 0).all() else None

    def off_last_stretch(self, depths: Floats, bid: float, margins: Floats) -> float:
        """How far a bid is from the one that leaves the strong bidder's lowest value indifferent.

        While that bidder's value is still well above its lowest, aim part of the way to the weak
        bidder's value instead, which keeps a short path possible.
        """
        weak, strong = (bid + margins)[[1 - self.strong, self.strong]]
        indifferent = self.head_start - self.least_profit * np.exp(depths[1 - self.strong])
        spare = strong - self.head_start
        part = spare / (spare + strong - (self.lowest_bid - self.low))
        return float((indifferent + part * (weak - indifferent) - bid) / strong)

    def finished(self, path: Path) -> Path:
        """Add the slow last stretch, on which the strong bidder's value has all but bottomed out.

        That bidder is then indifferent between these bids, which gives the weak bidder's depths.
        """
        weak, least = self.pair[1 - self.strong], self.low + self.head_start
        bids = self.lowest_bid + (path.bids[-1] - self.lowest_bid) * np.geomspace(1, 1e-3, 1000)
        weak_depths = np.log((least - bids) / self.least_profit)
        weak_margins = weak.at_depth(weak_depths) - bids
        usable = np.logical_and.accumulate(weak_margins > 1e-4 * self.floor)
        if usable.sum() < 2:
            return path
        bids, weak_depths, weak_margins = bids[usable], weak_depths[usable], weak_margins[usable]
        strong_depths = path.depths[self.strong, -1] - cumulative_trapezoid(1 / weak_margins, bids)
        order = 1 if self.strong else -1
        depths = np.array([weak_depths[1:], strong_depths])[::order]
        margins = np.array([weak_margins, least - bids])[::order, 1:]
        more = Path(np.log(depths.sum(axis=0)), bids[1:], depths, margins)
        return Path(*map(np.hstack, zip(path, more, strict=True)))

    def values(self, depths: Floats) -> Floats:
        return np.array([self.pair[i].at_depth(depths[i]) for i in (0, 1)]) - self.low

    def unpack(self, log_s: Floats, state: Floats) -> tuple[Floats, Floats, Floats]:
        """The depths t, the bids b - low, and the margins g."""
        depths, bids = expit(np.array([state[0], -state[0]])) * np.exp(log_s), np.exp(state[1])
        return depths, bids, self.values(depths) - bids

    def slopes(self, log_s: Floats, state: Floats) -> Floats:
        depths, bids, margins = self.unpack(log_s, state)
        speeds = np.exp(log_s) * margins / margins.sum(axis=0)
        lean = speeds[0] / depths[0] - speeds[1] / depths[1]
        return np.array([lean, -margins[0] * speeds[1] / bids])
