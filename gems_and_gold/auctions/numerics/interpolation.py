"""A fast stand-in for a slow function of depth, for when millions of values are needed."""

from collections.abc import Callable

import numpy as np

from .array_types import Floats

# Read as an integer, a float is close to its own logarithm, and far cheaper to get. Without its
# last 47 bits it names a cell, and there are 32 cells to each doubling.
_CELL_BITS = 47
_SHALLOWEST = 1e-8  # of the depth that the best of `draws` values reaches
_DEEPEST = 16.0


class Interpolation:
    """Piecewise cubics in depth, each checked against the function at its midpoint.

    The function itself is used outside the cells, and in any cell that fails the check, such as
    one with a kink. The function must be defined for every depth up to `deepest`.
    """

    def __init__(self, exact: Callable[[Floats], Floats], *, deepest: float, draws: float) -> None:
        self._exact = exact
        self._scale = (1 - 1e-12) / min(deepest, _DEEPEST)  # so that a cell ends there
        ends = np.array([min(self._scale * _SHALLOWEST / draws, 1e-5), 1.0])
        first, last = ends.view(np.int64) >> _CELL_BITS

        quarters = np.arange(4 * first, 4 * last + 1) << (_CELL_BITS - 2)
        depths = (quarters.view(np.float64) / self._scale).clip(max=deepest)
        heights = exact(depths)
        starts, middles = heights[:-1:4], heights[2::4]
        fitted = np.add.outer(np.arange(0, len(depths) - 1, 4), [0, 1, 3, 4])  # a row a cell
        with np.errstate(invalid="ignore"):
            rises = heights[fitted] - starts[:, None]
            powers = depths[fitted, None] ** [3, 2, 1, 0]
            cubics = np.linalg.solve(powers, rises[..., None])[..., 0].T
            cubics[3] += starts
            misses = np.abs(np.polyval(cubics, depths[2::4]) - middles)
            # Far in a tail, rounding is all that the check sees, and it cannot matter.
            typical = abs(heights[np.searchsorted(depths[:-1], 0.1 / draws)])
            allowed = 1e-6 * np.abs(rises[:, -1]) + 1e-13 * (abs(middles) + typical)
            cubics[:, ~(misses <= allowed)] = np.nan
        self._cubics = np.full((4, last + 1), np.nan)  # NaN: too shallow, too deep, or unfit
        self._cubics[:, first:last] = cubics

    def __call__(self, depths: Floats) -> Floats:
        cells = (depths * self._scale).view(np.int64)
        cells >>= _CELL_BITS
        result: Floats = self._cubics[0].take(cells, mode="clip")
        for coefficients in self._cubics[1:]:
            result *= depths
            result += coefficients.take(cells, mode="clip")
        if (unknown := np.isnan(result)).any():
            result[unknown] = self._exact(depths[unknown])
        return result
