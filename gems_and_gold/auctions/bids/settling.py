"""How ties are broken. The debrief and the live room share it."""

from collections.abc import Iterable

import numpy as np

from gems_and_gold.common.draws import draw

from ..numerics.array_types import Floats


def tie_breakers(seed: int, auctions: Iterable[object], bidders: Iterable[object]) -> Floats:
    """Each bidder's luck in each auction, by their ids. Of equal bids, the luckiest wins."""
    return np.array([draw(seed, "tie", *pair) for pair in zip(auctions, bidders, strict=True)])
