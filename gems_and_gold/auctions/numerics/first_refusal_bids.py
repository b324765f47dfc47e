"""Solve for the bids of outsiders who face a right of first refusal.

A bid b is accepted with chance H(b) = F(markup * b). With value v it earns
(v - b) * H(b) * G, where G is the chance of beating the other outsiders.
"""

import math
from typing import Any

import numpy as np
from scipy.optimize.elementwise import find_root

from .array_types import Floats
from .distributions import Values
from .equilibrium import win_chance


def solve(values: Values, depths: Floats, grid: Floats, rivals: int, markup: float) -> Floats:
    """The equilibrium bid at each value of the rising `grid`, whose depths are `depths`."""
    if rivals:
        bids = _against_rivals(values, depths, grid, rivals, markup)
    else:
        bids = _alone(values, depths, grid, markup)
    _check(values, depths, grid, rivals, markup, bids)
    return bids


def _alone(values: Values, depths: Floats, grid: Floats, markup: float) -> Floats:
    """A lone outsider just maximises (v - b) * H(b): first on the grid, then between its points."""
    offers, chances = (grid / markup).tolist(), np.exp(-depths).tolist()

    def overtakes(k: int, j: int) -> float:
        """The value above which offer k earns more than the lower offer j."""
        return float(offers[k] + chances[j] * (offers[k] - offers[j]) / (chances[k] - chances[j]))

    # Profit is a straight line in v for each offer. Keep the lines that are ever on top.
    best, since = [0], [-math.inf]
    for k in range(1, len(offers)):
        if chances[k] > chances[best[-1]]:
            while (start := overtakes(k, best[-1])) <= since[-1]:
                del best[-1], since[-1]
            best.append(k)
            since.append(start)
    nearest = np.array(best)[np.searchsorted(since, grid) - 1]
    around = np.concatenate([[values.low], grid, grid[-1:]]) / markup
    low, high = around[nearest], around[nearest + 2]

    def slope(bids: Floats, own: Floats) -> Floats:
        return (own - bids) * markup * values.density(markup * bids) - values.below(markup * bids)

    search: Any = find_root  # whose type stubs leave out `args`
    found = search(slope, (low, high), args=(grid,), tolerances={"xatol": 1e-9 * values.spread})
    at_an_end = np.where(slope((low + high) / 2, grid) >= 0, high, low)
    return np.maximum.accumulate(np.where(found.success, found.x, at_an_end))


def _against_rivals(
    values: Values, depths: Floats, grid: Floats, rivals: int, markup: float
) -> Floats:
    """Climb the grid, setting each bid so that the value in between likes it and the last equally.

    A step up the grid raises G. The bid then rises until that advantage is used up.
    """
    steps = -np.diff(depths) * rivals
    with np.errstate(over="ignore"):  # the depth of the average rival who is passed in each step
        middles = values.at_depth(depths[1:] + (1 - steps / np.expm1(steps)) / rivals)
    corners = np.append(grid / markup, math.inf).tolist()  # H is straight between these bids
    slopes = np.append(-np.diff(-np.expm1(-depths)) / np.diff(grid) * markup, 0.0).tolist()

    bid = float(grid[0])
    cell = int(np.searchsorted(corners, bid, side="right")) - 1
    chance = math.exp(-depths[cell]) + slopes[cell] * (bid - corners[cell])
    bids = [bid]
    for value, passed in zip(middles.tolist(), (-np.expm1(-steps)).tolist(), strict=True):
        advantage = passed * chance * (value - bid)
        while advantage > 0:
            slope, room = slopes[cell], corners[cell + 1] - bid
            cost = chance - slope * (value - bid)  # a rise of d costs cost * d + slope * d**2
            root = math.sqrt(cost**2 + 4 * slope * advantage)
            rise = 2 * advantage / (cost + root) if cost > 0 else (root - cost) / (2 * slope)
            if rise < room:
                bid, chance = bid + rise, chance + slope * rise
                break
            advantage -= room * (cost + slope * room)
            cell += 1
            bid, chance = corners[cell], chance + slope * room
        bids.append(bid)
    return np.array(bids)


def _check(
    values: Values, depths: Floats, grid: Floats, rivals: int, markup: float, bids: Floats
) -> None:
    """Refuse bids that are not an equilibrium, trying also the offers that nobody makes."""
    offers = np.concatenate([bids[::8], grid[::8] / markup])
    rival = np.interp(offers, bids, grid, left=values.low)
    chances = win_chance(values.depth(rival), rivals) * values.below(markup * offers)
    tried = np.flatnonzero(depths * (rivals + 1) < 8)[::40]
    own, bid = grid[tried], bids[tried]
    earned = (own - bid) * win_chance(depths[tried], rivals) * values.below(markup * bid)
    possible = ((own[:, None] - offers) * chances).max(axis=1)
    if not (possible <= earned * 1.001 + 1e-7 * values.spread).all():
        raise ValueError(
            f"The bids under a right of first refusal did not converge for {values}. "
            "That happens when the density has gaps or several humps."
        )
