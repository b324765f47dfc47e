"""A class's bids beside what the theory predicts for the same values."""

import math
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gems_and_gold.auctions import checks
from gems_and_gold.auctions.auction import Auction
from gems_and_gold.auctions.bids.dealing import draw
from gems_and_gold.auctions.bids.fitting import Fit, fit_line
from gems_and_gold.auctions.bids.settling import (
    Model,
    Rivals,
    check_model,
    equilibrium_bids,
    find_rivals,
    minimum_bid,
    settle,
    tie_breakers,
    value_range,
)
from gems_and_gold.auctions.checks import Floats

_SLACK = 0.02  # of the range of values: rounding, or a slow thumb on a clock, is not overbidding


class Debrief:
    """Settle ``bids`` by the rules of ``auction``, and compare them with its equilibrium.

    ``bids`` is a table such as ``read_bids`` returns. If it is one auction with enough rows for
    two groups of ``auction.bidders``, as from a form, ``seed`` deals the class into groups. It
    also breaks ties. The order of the rows never matters.
    """

    def __init__(self, bids: pd.DataFrame, auction: Model, *, seed: int = 0) -> None:
        self.auction = check_model(auction)
        self.notes: list[str] = []
        self._minimum = minimum_bid(auction)
        self._low, self._high = value_range(auction)
        self.table = table = self._grouped(_checked(bids, auction), seed)
        self._groups = pd.factorize(table["auction"], use_na_sentinel=False)[0]
        repeat = table.groupby([self._groups, "bidder"]).cumcount()
        names = [
            f"{name}#{k}" if k else name for name, k in zip(table["bidder"], repeat, strict=True)
        ]
        self._luck = tie_breakers(seed, table["auction"], names)
        self._values, self._bids = table["value"].to_numpy(float), table["bid"].to_numpy(float)
        self._worth = (
            self._values if isinstance(auction, Auction) else table["worth"].to_numpy(float)
        )
        self._equilibrium = equilibrium_bids(auction, self._values)

        self._won, self._paid = self._play(self._bids)
        self._rivals = find_rivals(self._groups, self._full_bids(), self._luck, self._minimum)
        table["equilibrium"] = self._equilibrium
        table["won"], table["paid"] = self._won, self._paid
        table["profit"] = np.where(self._won, self._worth, 0) - self._paid
        cost = self._profit(self._equilibrium, self._rivals, self._worth) - table["profit"]
        table["cost"] = cost.where(table["value"].notna())
        is_student = table["kind"] != "robot" if "kind" in table else True
        stopped_short = self._won & (auction.format == "english")
        table["observed"] = table["bid"].notna() & is_student & ~stopped_short
        self._students = table[table["bid"].notna() & is_student]
        self._explain()

    def __repr__(self) -> str:
        return f"<Debrief of {len(self._students):,} bids in {self._groups.max() + 1:,} auctions>"

    @cached_property
    def fit(self) -> Fit | None:
        """The line through the observed bids, or None if there are too few."""
        seen = self.table[self.table["observed"] & self.table["value"].notna()]
        return fit_line(seen["value"].to_numpy(), seen["bid"].to_numpy(), seen["bidder"])

    @property
    def revenue(self) -> float:
        """What the seller took, on average over the auctions."""
        return float(self._by_auction(self._paid).mean())

    @property
    def revenue_se(self) -> float:
        """The standard error of ``revenue``; NaN for a single auction."""
        takings = self._by_auction(self._paid)
        return float(takings.std(ddof=1) / len(takings) ** 0.5) if len(takings) > 1 else math.nan

    @property
    def equilibrium_revenue(self) -> float:
        """What the seller would have taken from equilibrium bids at the very same values."""
        return self._mean_where_known(self._by_auction(self._play(self._equilibrium)[1]))

    @cached_property
    def predicted_revenue(self) -> float:
        """The theory's average over all the values that might have been dealt."""
        return self.auction.expected_revenue()

    @property
    def efficiency(self) -> float:
        """The share of lots that went to whoever had the highest value, or signal."""
        highest = pd.Series(self._values).groupby(self._groups).transform("max").to_numpy()
        to_the_best = self._by_auction(self._won & (self._values == highest)) > 0
        rightly_unsold = self._by_auction(self._won | (self._values > 0)) == 0
        return self._mean_where_known(to_the_best | rightly_unsold)

    @property
    def predicted_efficiency(self) -> float:
        """That share in equilibrium. Only a reserve keeps it below 1."""
        return self.auction.efficiency() if isinstance(self.auction, Auction) else 1.0

    @property
    def overbids(self) -> pd.DataFrame:
        """The rows of ``table`` that bid clearly above the equilibrium, the costliest first."""
        rows = self._students
        excess = rows["bid"] - rows["equilibrium"]
        should_stay_out = rows["value"] < getattr(self.auction, "reserve", -math.inf)
        over = (excess > _SLACK * (self._high - self._low)) | (
            should_stay_out & (rows["bid"] >= self._minimum)
        )
        return rows[over].sort_values(["cost", "bid"], ascending=False)

    def replay(self, row: int, *, bids: ArrayLike | None = None) -> pd.DataFrame:
        """One row of ``table`` played again with other bids, by default the whole range.

        ``profit`` is against the bids that the rivals really made. ``expected`` is the average
        against equilibrium rivals; it is NaN with risk aversion, where the theory counts utility.
        """
        row = checks.whole("row", row, least=0, most=len(self.table) - 1)
        value, best = float(self._values[row]), self._rivals.best[row]
        if math.isnan(value):
            raise ValueError(f"Row {row} has no value, so its profit is unknown.")
        if bids is None:
            top = np.nanmax([self._high, value, self._bids[row], best]) * 1.05
            steps = np.array([best, self._minimum])[:, None] + top * np.array([-1e-6, 1e-6])
            bids = np.append(np.linspace(0, top, 106), [*steps.ravel(), self._bids[row]])
            bids = np.unique(bids[bids >= 0])
        offers = checks.numbers("bids", bids).ravel()
        rivals = Rivals(best, self._rivals.loses_ties[row])
        expected: Any = np.nan
        if isinstance(self.auction, Auction):
            if not self.auction.risk_aversion:
                expected = self.auction.expected_gain(value, offers)
        elif self._low < value < self._high:
            expected = self.auction.expected_gain(value, offers)
        profit = self._profit(offers, rivals, self._worth[row])
        return pd.DataFrame({"bid": offers, "profit": profit, "expected": expected})

    def _grouped(self, table: pd.DataFrame, seed: int) -> pd.DataFrame:
        size = self.auction.bidders
        one_lot = table["auction"].nunique(dropna=False) == 1 and "kind" not in table
        if one_lot and len(table) >= 2 * size:
            order = np.argsort([draw(seed, "group", name) for name in table["bidder"]])
            table["auction"] = np.argsort(order) // size + 1
            self.notes.append(f"The class was dealt into groups of {size} at random.")
        return table

    def _play(self, bids: Floats) -> tuple[Any, Floats]:
        rivals = find_rivals(self._groups, bids, self._luck, self._minimum)
        return settle(self.auction.format, bids, rivals, self._minimum)

    def _profit(self, bids: Floats, rivals: Rivals, worth: Any) -> Floats:
        won, paid = settle(self.auction.format, bids, rivals, self._minimum)
        return np.asarray(np.where(won, worth, 0) - paid)

    def _full_bids(self) -> Floats:
        """The bids, with the equilibrium standing in for those that a clock never revealed."""
        if self.auction.format == "english":
            return np.where(self._won, np.fmax(self._bids, self._equilibrium), self._bids)
        if self.auction.format == "dutch":
            below_price = np.nextafter(self._by_auction(self._paid)[self._groups], -np.inf)
            unseen = np.minimum(self._equilibrium, below_price)
            return np.where(np.isnan(self._bids), unseen, self._bids)
        return self._bids

    def _by_auction(self, amounts: Any) -> Floats:
        return np.asarray(np.bincount(self._groups, weights=amounts), dtype=float)

    def _mean_where_known(self, per_auction: Any) -> float:
        known = self._by_auction(np.isnan(self._values)) == 0
        return float(per_auction[known].mean()) if known.any() else math.nan

    def _explain(self) -> None:
        """Note whatever makes the comparison less than exact."""
        values, size, clock = self._values, self.auction.bidders, self.auction.format
        spread = self._high - self._low
        outside = np.sum((values < self._low - spread / 100) | (values > self._high + spread / 100))
        robots = self.table["kind"].eq("robot").sum() if "kind" in self.table else 0
        silent = np.isnan(self._bids) & ~np.isnan(self._equilibrium) & (clock != "dutch")
        other_rules = self.table["format"].ne(clock).sum() if "format" in self.table else 0
        counts = {
            f"Bids that were not made under {clock} rules": other_rules,
            f"Values outside the theory's {self._low:,.6g} to {self._high:,.6g}": outside,
            "Rows without a value, left out of the comparisons": np.isnan(values).sum(),
            f"Auctions that did not have {size} bidders": np.sum(np.bincount(self._groups) != size),
            "Bidders who made no bid, though the theory would": silent.sum(),
            "Seats filled by equilibrium robots": robots,
        }
        self.notes += [f"{what}: {count:,}." for what, count in counts.items() if count]
        if clock == "english":
            self.notes.append("The clock hides how far winners would go: the line omits them.")
        if clock == "dutch" and np.isnan(self._bids).any():
            self.notes.append("The clock shows only winners' bids, which lean high.")


def _checked(bids: pd.DataFrame, auction: Model) -> pd.DataFrame:
    """A copy of ``bids`` that has every column the debrief needs."""
    if not isinstance(bids, pd.DataFrame) or "bid" not in bids:
        raise ValueError("bids must be a DataFrame with a 'bid' column, as read_bids returns.")
    if bids.empty:
        raise ValueError("There are no bids to debrief.")
    if not isinstance(auction, Auction) and ("worth" not in bids or bids["worth"].isna().any()):
        raise ValueError("With a common value, each row needs the true value, in a 'worth' column.")
    table = bids.reset_index(drop=True)
    table.attrs = {}
    defaults: dict[str, Any] = {
        "auction": 1,
        "bidder": np.arange(1, len(table) + 1),
        "value": np.nan,
    }
    for name, default in defaults.items():
        if name not in table:
            table[name] = default
    table["bidder"] = [str(name) for name in table["bidder"]]
    for name in table.columns.intersection(["bid", "value", "worth"]):
        numbers = pd.to_numeric(table[name], errors="coerce").astype(float)
        if (wrong := table[name].notna() & ~np.isfinite(numbers)).any():
            raise ValueError(f"The {name} {table[name][wrong].iloc[0]!r} is not a finite number.")
        table[name] = numbers
    return table
