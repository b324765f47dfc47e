"""What the models' formulas take and give: one number, or an array of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

MOST_BIDDERS = 100_000  # a simulated auction is one row of an array


def like_input(result: Floats) -> Any:
    """A plain float for a single number, and an array for an array."""
    return float(result) if np.ndim(result) == 0 else result
