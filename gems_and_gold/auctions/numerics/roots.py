"""Find where a function reaches a target, or a peak."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import brentq, elementwise

from .array_types import Floats


def invert(function: Callable[[Floats], Floats], targets: Floats, lows: Any, highs: Any) -> Floats:
    """Where a monotone function of a flat array reaches each target, between its low and high."""

    def miss(points: Floats, wanted: Floats) -> Floats:
        return function(points.ravel()).reshape(points.shape) - wanted

    search: Any = elementwise.find_root  # whose type stubs leave out `args`
    found = search(miss, (lows, highs), args=(targets,), tolerances={"xrtol": 1e-14, "fatol": 0})
    # Rounding can put a target just outside its bracket.
    nearer = np.where(abs(found.f_bracket[0]) < abs(found.f_bracket[1]), *found.bracket)
    return np.asarray(np.where(found.success, found.x, nearer))


def peaks(slope: Callable[[Floats], Floats], grid: Floats) -> Floats:
    """Every local maximum along the grid, ends included, of the function with this slope."""

    def rise(points: Any) -> Any:
        with np.errstate(invalid="ignore"):  # 0 times an infinite density, at an end of the support
            return np.nan_to_num(slope(np.asarray(points)), nan=1e-300)

    rising = rise(grid) > 0
    found = [
        brentq(rise, grid[k], grid[k + 1], xtol=1e-15 * (grid[k + 1] - grid[k]), maxiter=500)
        for k in np.flatnonzero(rising[:-1] & ~rising[1:])
    ]
    return np.concatenate([grid[:1][~rising[:1]], found, grid[-1:][rising[-1:]]])
