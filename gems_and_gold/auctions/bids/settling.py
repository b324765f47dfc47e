"""Who wins and who pays, for bids that have been made. The debrief and the live room share it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gems_and_gold.auctions.auction import Auction
from gems_and_gold.auctions.bids.dealing import draw
from gems_and_gold.auctions.checks import Floats
from gems_and_gold.auctions.common_value import CommonValueAuction
from gems_and_gold.auctions.values import Values

Model = Auction | CommonValueAuction


class Rivals(NamedTuple):
    """For each bidder: the best valid bid of the others (or -inf), and who wins a tie with it."""

    best: Floats
    loses_ties: NDArray[np.bool_]


def check_model(auction: object) -> Model:
    if not isinstance(auction, Auction | CommonValueAuction):
        raise ValueError(
            "auction must be an Auction or a CommonValueAuction, "
            f'such as Auction("first-price", bidders=4), not {auction!r}.'
        )
    return auction


def minimum_bid(auction: Model) -> float:
    return auction.minimum_bid if isinstance(auction, Auction) else 0.0


def value_range(auction: Model) -> tuple[float, float]:
    """Where values or signals lie. A tail without an end is cut at one in a thousand."""
    if isinstance(auction, CommonValueAuction):
        return auction.low - auction.noise, auction.high + auction.noise
    values = Values(auction.distribution)
    low, high = values.at_depth(-np.log([0.001, 0.999]))
    return (
        values.low if np.isfinite(values.low) else float(low),
        values.high if np.isfinite(values.high) else float(high),
    )


def equilibrium_bids(auction: Model, values: Floats) -> Floats:
    """``auction.bid``, but NaN where a value is missing or a signal is impossible."""
    known = np.isfinite(values)
    if isinstance(auction, CommonValueAuction):
        low, high = value_range(auction)
        known &= np.abs(values - values.clip(low, high)) <= (high - low) / 100  # rounding
        values = values.clip(low, high)
    bids = np.full(len(values), np.nan)
    distinct, where = np.unique(values[known], return_inverse=True)
    bids[known] = auction.bid(distinct)[where] if len(distinct) else []
    return bids


def tie_breakers(seed: int, auctions: Iterable[object], bidders: Iterable[object]) -> Floats:
    """Each bidder's luck in each auction. Of equal bids, the luckiest wins."""
    return np.array([draw(seed, "tie", *pair) for pair in zip(auctions, bidders, strict=True)])


def find_rivals(groups: ArrayLike, bids: Floats, luck: Floats, minimum: float) -> Rivals:
    """``groups`` numbers each bid's auction."""
    valid = np.where(bids >= minimum, bids, -np.inf)
    order = np.lexsort((-luck, -valid, np.asarray(groups)))
    _, starts, sizes = np.unique(np.asarray(groups)[order], return_index=True, return_counts=True)
    rival = np.empty(len(bids), dtype=int)
    rival[order] = order[np.repeat(starts, sizes)]  # everyone must beat the leader,
    rival[order[starts]] = order[starts + (sizes > 1)]  # and the leader the runner-up
    alone = rival == np.arange(len(bids))
    return Rivals(np.where(alone, -np.inf, valid[rival]), luck > luck[rival])


def settle(format: str, bids: Floats, rivals: Rivals, minimum: float) -> tuple[Any, Floats]:
    """Whether each bid wins against its rivals, and what it pays. NaN stays out."""
    valid = bids >= minimum
    won = valid & ((bids > rivals.best) | ((bids == rivals.best) & rivals.loses_ties))
    price = np.maximum(rivals.best, minimum) if format in ("english", "second-price") else bids
    return won, np.where(valid if format == "all-pay" else won, price, 0.0)
