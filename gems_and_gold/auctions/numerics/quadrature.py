"""Many integrals at once, by adaptive Clenshaw-Curtis quadrature.

SciPy's `quad` asks for one point at a time, and each call of a SciPy distribution costs as much
as thousands of points. Its vectorised integrators both fail tests in test_accuracy.py: `tanhsinh`
at a gap in the density, and `cubature` where the chance of winning rises almost as a step.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .array_types import Floats

Indices = NDArray[np.intp]

_GOAL = 1e-11
_GOOD_ENOUGH = 1e-7  # for distributions that SciPy itself computes only roughly
_DEEPEST = 80


def _rule(points: int) -> tuple[Floats, Floats]:
    """Chebyshev nodes on [0, 1], and the weights that integrate polynomials exactly."""
    nodes = -np.cos(np.linspace(0, np.pi, points))
    moments = [0 if degree % 2 else 1 / (1 - degree**2) for degree in range(points)]
    weights = np.linalg.solve(np.polynomial.chebyshev.chebvander(nodes, points - 1).T, moments)
    return (nodes + 1) / 2, weights.astype(np.float64)


# The nodes include both ends, so a steep rise at the very edge of an interval cannot hide.
_NODES, _FINE = _rule(17)
_COARSE = _rule(9)[1]


def integrate(
    function: Callable[[Floats, Indices], Floats],
    lows: Floats,
    highs: Floats,
    *,
    beside: Floats | float = 0.0,
) -> Floats:
    """The integral over each interval from `lows[i]` to `highs[i]`.

    `function(x, i)` gets rows of points, and a column that says which interval each row is in.
    An error is judged against the integral plus `beside`, the size of what it will be added to.
    """
    count = len(lows)
    owner = np.arange(count)
    total = np.zeros(count)
    for depth in range(_DEEPEST + 1):
        widths = highs - lows
        points = lows[:, None] + widths[:, None] * _NODES
        points[:, -1] = highs
        heights = function(points, owner[:, None])
        if not np.isfinite(heights).all():
            break
        areas = widths * (heights * _FINE).sum(axis=1)
        errors = np.abs(areas - widths * (heights[:, ::2] * _COARSE).sum(axis=1))
        best = total + np.bincount(owner, areas, count)
        size = np.abs(best) + beside
        rounding = 4 * np.spacing(np.maximum(abs(lows), abs(highs))) * np.ptp(heights, axis=1)
        rough = errors > _GOAL * size[owner] + rounding
        if not rough.any():
            return best
        if depth == _DEEPEST or rough.sum() > 8 * count + 20_000:
            if (np.bincount(owner[rough], errors[rough], count) <= _GOOD_ENOUGH * size).all():
                return best
            break
        total += np.bincount(owner[~rough], areas[~rough], count)
        lows, highs, middles = lows[rough], highs[rough], points[rough, len(_NODES) // 2]
        lows, highs = np.concatenate([lows, middles]), np.concatenate([middles, highs])
        owner = np.tile(owner[rough], 2)
    raise ValueError(
        "An integral did not converge: SciPy cannot compute this distribution accurately "
        "enough over the values that matter here."
    )


def pieces(function: Callable[[Floats], Floats], knots: Floats, *, beside: float = 0.0) -> Floats:
    """The integrals between neighbouring knots, each accurate beside their sum."""
    heights = np.abs(function(knots))
    at_least = float(np.minimum(heights[:-1], heights[1:]) @ np.diff(knots))
    return integrate(lambda x, _: function(x), knots[:-1], knots[1:], beside=beside + at_least)


def area(function: Callable[[Floats], Floats], knots: Floats, *, beside: float = 0.0) -> float:
    """The integral from the first knot to the last."""
    return float(pieces(function, knots, beside=beside).sum())
