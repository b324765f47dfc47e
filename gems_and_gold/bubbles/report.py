"""What happened in some markets: mispricing, forecasts, and who gained from whom."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from gems_and_gold.common.words import plural

from .measures import mispricing


@dataclass(frozen=True, eq=False)
class MarketReport:
    """The tables of a market's debrief.

    `ledger` has a row for each trader in each period. `traders` has one for each trader, with their
    `payout`, and the `trading_gain` that their trades made against the fundamental value. Both have
    the columns `market` and `seat`.
    """

    ledger: pd.DataFrame
    traders: pd.DataFrame

    @cached_property
    def periods(self) -> pd.DataFrame:
        """By market and period: `price`, `volume`, fundamental `value` and median `forecast`."""
        numbers = self.ledger.astype({"price": float, "forecast": float})
        how = dict.fromkeys(["price", "volume", "value"], "first") | {"forecast": "median"}
        return numbers.groupby(["market", "period"]).agg(how).reset_index()

    @cached_property
    def markets(self) -> pd.DataFrame:
        """By market: `rd`, `rad`, the total `volume`, and the mean `forecast_error` in dollars."""
        misses = (self.ledger["forecast"].astype(float) - self.ledger["price"].astype(float)).abs()
        errors = misses.groupby(self.ledger["market"]).mean()
        rows = []
        for market, own in self.periods.groupby("market"):
            gap = mispricing(own["price"], own["value"])
            rows.append((market, gap.rd, gap.rad, own["volume"].sum(), errors.get(market)))
        columns = ["market", "rd", "rad", "volume", "forecast_error"]
        return pd.DataFrame(rows, columns=columns).set_index("market")

    @cached_property
    def transfers(self) -> pd.DataFrame:
        """The net `amount` that each `winner` gained from each `loser`, by seat, largest first.

        A call pairs nobody off, so each buyer is counted as buying from all that period's sellers,
        in proportion to what they sold.
        """
        gains: dict[tuple[int, int, int], float] = defaultdict(float)
        calls = defaultdict(list)
        for row in self.ledger[self.ledger["traded"] != 0].to_dict("records"):
            calls[row["market"], row["period"]].append(row)
        for (market, _), rows in calls.items():
            for buyer in (row for row in rows if row["traded"] > 0):
                overpaid = buyer["traded"] * (buyer["price"] - buyer["value"])
                for seller in (row for row in rows if row["traded"] < 0):
                    part = overpaid * -seller["traded"] / seller["volume"]
                    gains[market, seller["seat"], buyer["seat"]] += part
                    gains[market, buyer["seat"], seller["seat"]] -= part
        flows = [(*pair, amount) for pair, amount in gains.items() if amount >= 0.005]
        flows.sort(key=lambda flow: -flow[-1])
        return pd.DataFrame(flows, columns=["market", "winner", "loser", "amount"])

    def __repr__(self) -> str:
        traders, markets = len(self.traders), self.traders["market"].nunique()
        return f"<MarketReport: {plural(traders, 'trader')} in {plural(markets, 'market')}>"
