"""The final count: everything is turned into bars."""

from gems_and_gold.common.counts import added, merged, replaced
from gems_and_gold.engine.draft import BANK

from .position import NO_CASES, Position


def final_count(table: Position) -> None:
    """Everyone cashes in, repays their debt and buys silver. The most bars wins."""
    for seat in range(table.players):
        cash_in(table, seat)
        table.repay_debt(seat)
        buy_all_the_silver(table, seat)
    table.end()


def cash_in(table: Position, seat: int) -> None:
    """A player sells every share at its last price, and takes their remaining subsidies."""
    shares, proceeds = table.shares[seat], table.share_value(seat)
    subsidies = max(table.limits().subsidy_limit - table.subsidies[seat], 0)
    grant = subsidies * table.rules.subsidy_value
    table.shares = replaced(table.shares, seat, NO_CASES)
    table.market = merged(table.market, shares)
    table.subsidies = added(table.subsidies, seat, subsidies)
    money = table.pay(BANK, seat, proceeds + grant)
    table.report("cash in", "final count", sum(shares), proceeds, grant, seat=seat, money=money)


def buy_all_the_silver(table: Position, seat: int) -> None:
    """A player buys as many bars as their cash allows, with no limit."""
    bars = table.cash[seat] // table.silver_price()
    table.report("silver", "final count", seat=seat, bars=bars, money=table.buy_bars(seat, bars))
