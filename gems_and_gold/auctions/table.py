"""A fast stand-in for a slow function of depth, for when millions of values are needed."""

import math
from collections.abc import Callable

import numpy as np

from .checks import Floats
from .quadrature import Indices

_CELLS = 1024
_SHALLOWEST = 1e-8  # of the depth that one bidder in `crowd` reaches
_DEEPEST = 16.0
_FIT = np.linalg.inv(np.vander([0, 1 / 4, 3 / 4, 1]))


class Table:
    """Piecewise cubics in log(depth), each checked against the function at its midpoint.

    The function itself is used outside the table, and in any cell that fails the check, such as
    one with a kink. The function must be defined for every depth up to `deepest`.
    """

    def __init__(self, exact: Callable[[Floats], Floats], *, deepest: float, crowd: int) -> None:
        self._exact = exact
        last = math.log(min(deepest, _DEEPEST)) + 1e-12
        first = min(math.log(_SHALLOWEST / crowd), last - 10)
        self._per_log = _CELLS / (last - first)
        self._offset = 1 - first * self._per_log  # cell 0 stands for all that is too shallow

        depths = np.exp(np.linspace(first, last, 4 * _CELLS + 1)).clip(max=deepest)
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
        self._cubics = np.pad(cubics, [(0, 0), (1, 1)], constant_values=np.nan)

    def __call__(self, depths: Floats) -> Floats:
        return self.read(depths, *self.locate(depths))

    def locate(self, depths: Floats) -> tuple[Indices, Floats]:
        """Each depth's cell and place in it, which tables with the same limits can share."""
        with np.errstate(divide="ignore"):
            place = np.log(depths)
        place *= self._per_log
        place += self._offset
        whole = np.floor(place.clip(0, _CELLS + 1, out=place))
        place -= whole
        return whole.astype(np.intp), place

    def read(self, depths: Floats, cell: Indices, place: Floats) -> Floats:
        result: Floats = self._cubics[0].take(cell, mode="clip")
        scratch = np.empty_like(result)
        for coefficient in self._cubics[1:]:
            result *= place
            result += coefficient.take(cell, mode="clip", out=scratch)
        if (unknown := np.isnan(result)).any():
            result[unknown] = self._exact(depths[unknown])
        return result
