"""A fast stand-in for a slow function of depth, for when millions of values are needed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .array_types import Floats
from .quadrature import Indices

# Read as an integer, a float is close to its own logarithm, and far cheaper to get. Its leading
# bits name a cell, 32 to each doubling, and the remaining bits are the place within that cell.
_PLACE_BITS = 47
_SHALLOWEST = 1e-8  # of the depth that one bidder in `crowd` reaches
_DEEPEST = 16.0
_FIT = np.linalg.inv(np.vander([0, 1 / 4, 3 / 4, 1]))


class Places(NamedTuple):
    """Depths, with each one's cell and place in it, which tables with the same limits share."""

    depths: Floats
    cell: Indices
    place: Floats


class Interpolation:
    """Piecewise cubics in depth, each checked against the function at its midpoint.

    The function itself is used outside the table, and in any cell that fails the check, such as
    one with a kink. The function must be defined for every depth up to `deepest`.
    """

    def __init__(self, exact: Callable[[Floats], Floats], *, deepest: float, crowd: int) -> None:
        self._exact = exact
        self._scale = (1 - 1e-12) / min(deepest, _DEEPEST)  # so that a cell ends there
        ends = np.array([min(self._scale * _SHALLOWEST / crowd, 1e-5), 1.0])
        first, last = ends.view(np.int64) >> _PLACE_BITS
        self._offset = first - 1  # cell 0 stands for all that is too shallow

        quarters = np.arange(4 * first, 4 * last + 1) << (_PLACE_BITS - 2)
        depths = (quarters.view(np.float64) / self._scale).clip(max=deepest)
        heights = exact(depths)
        starts, middles = heights[:-1:4], heights[2::4]
        with np.errstate(invalid="ignore"):
            cubics = _FIT @ (
                np.array([starts, heights[1::4], heights[3::4], heights[4::4]]) - starts
            )
            cubics[3] = starts
            misses = np.abs(np.polyval(cubics, 0.5) - middles)
            # Far in a tail, rounding is all that the check sees, and it cannot matter.
            typical = abs(heights[np.searchsorted(depths[:-1], 0.1 / crowd)])
            allowed = 1e-6 * np.abs(heights[4::4] - starts) + 1e-13 * (abs(middles) + typical)
            cubics[:, ~(misses <= allowed)] = np.nan
        cubics /= np.vander([2.0**_PLACE_BITS], 4).T  # as a place runs to that, and not to 1
        self._cubics = np.pad(cubics, [(0, 0), (1, 1)], constant_values=np.nan)

    def __call__(self, depths: Floats) -> Floats:
        return self.read(self.locate(depths))

    def locate(self, depths: Floats) -> Places:
        bits = (depths * self._scale).view(np.int64)
        cell = bits >> _PLACE_BITS
        cell -= self._offset
        bits &= 2**_PLACE_BITS - 1
        return Places(depths, cell, bits.astype(np.float64))

    def read(self, places: Places) -> Floats:
        depths, cell, place = places
        result: Floats = self._cubics[0].take(cell, mode="clip")
        scratch = np.empty_like(result)
        for coefficient in self._cubics[1:]:
            result *= place
            result += coefficient.take(cell, mode="clip", out=scratch)
        if (unknown := np.isnan(result)).any():
            result[unknown] = self._exact(depths[unknown])
        return result
