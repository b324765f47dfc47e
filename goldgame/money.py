"""Income, interest and debt."""

from gems_and_gold.counts import added
from gems_and_gold.words import dollars

from .position import Position


def receive(p: Position, seat: int, amount: int) -> None:
    p.cash = added(p.cash, seat, amount)


def repay_debt(p: Position, seat: int) -> None:
    """Any money that a player receives pays their debt first."""
    amount = min(p.debt[seat], p.cash[seat])
    if amount:
        p.cash, p.debt = added(p.cash, seat, -amount), added(p.debt, seat, -amount)
        if p.story:
            left = f"{dollars(p.debt[seat])} is" if p.debt[seat] else "nothing is"
            text = f"{p.name(seat)} repays {dollars(amount)} of debt, and {left} left to pay."
            p.tell("repay", "debt", text, seat=seat, money=(seat, "bank", amount))


def pay_interest(p: Position) -> None:
    for seat, subsidies in enumerate(p.subsidies):
        due = -(-subsidies * p.rules.subsidy_value * p.rules.interest_percent // 100)  # rounded up
        if not due:
            continue
        paid = min(due, p.cash[seat])
        p.cash, p.debt = added(p.cash, seat, -paid), added(p.debt, seat, due - paid)
        if p.story:
            loan = dollars(subsidies * p.rules.subsidy_value)
            debt = f" The unpaid {dollars(due - paid)} becomes debt." if paid < due else ""
            text = (
                f"{p.name(seat)} owes {p.rules.interest_percent} % interest on {loan} of "
                f"subsidies, and pays {dollars(paid)}.{debt}"
            )
            p.tell("interest", "interest", text, seat=seat, due=due, money=(seat, "bank", paid))
