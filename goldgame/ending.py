"""The final count: everything is turned into bars."""

from gems_and_gold.counts import added, merged, replaced
from gems_and_gold.words import dollars, plural

from .money import receive, repay_debt
from .position import NO_CASES, Position
from .rules import BARS_PER_GOLD


def final_count(p: Position) -> None:
    for seat in range(p.players):
        cash_in(p, seat)
        repay_debt(p, seat)
        buy_all_the_silver(p, seat)
    p.phase, p.to_move = "over", None
    if p.story:
        gold, silver = divmod(max(p.bars), BARS_PER_GOLD)
        p.tell_winners(
            f"Silver has reached {p.silver_price()}.", f"{gold} gold and {silver} silver"
        )


def cash_in(p: Position, seat: int) -> None:
    shares = p.shares[seat]
    proceeds = sum(count * p.price(colour) for colour, count in enumerate(shares))
    subsidies = max(p.limits().subsidy_limit - p.subsidies[seat], 0)
    grant = subsidies * p.rules.subsidy_value
    p.shares, p.market = replaced(p.shares, seat, NO_CASES), merged(p.market, shares)
    p.subsidies = added(p.subsidies, seat, subsidies)
    receive(p, seat, proceeds + grant)
    if p.story:
        text = (
            f"Final count: {p.name(seat)} sells {plural(sum(shares), 'share')} for "
            f"{dollars(proceeds)}, and takes {dollars(grant)} in remaining subsidies."
        )
        p.tell("cash in", "final count", text, seat=seat, money=("bank", seat, proceeds + grant))


def buy_all_the_silver(p: Position, seat: int) -> None:
    bars = p.cash[seat] // p.silver_price()
    cost = bars * p.silver_price()
    p.cash, p.bars = added(p.cash, seat, -cost), added(p.bars, seat, bars)
    if p.story:
        text = (
            f"Final count: {p.name(seat)} buys {plural(bars, 'bar')} for {dollars(cost)}, "
            f"and keeps {dollars(p.cash[seat])}."
        )
        p.tell("silver", "final count", text, seat=seat, bars=bars, money=(seat, "bank", cost))
