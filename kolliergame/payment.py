"""Paying for a lot, and the auctioneer's commission."""

from gems_and_gold.common.counts import merged
from gems_and_gold.engine.draft import BANK

from .necklace import worth
from .position import Position
from .rounds import award_lot


def begin_payment(table: Position) -> None:
    """Until gems count as payment, the buyer has no choice, and pays cash at once."""
    table.phase, table.to_move = "payment", table.buyer
    if not table.gems_pay():
        pay(table)


def give(table: Position, name: str) -> None:
    """The gems given pay as their best necklace, plus the base values of the rest."""
    gems = table.give(table.mover, BANK, name)
    if table.story:
        total = worth(table.given, table.rules)
        table.report("give", "gem payment", seat=table.mover, gems=gems, worth=total)


def pay(table: Position, _: str = "") -> None:
    """The buyer pays the rest in cash. An auctioneer who buys earns no commission."""
    buyer = table.mover
    table.report("pay", "payment", seat=buyer, money=table.pay(buyer, BANK, table.still_due()))
    if buyer == table.auctioneer:
        bank_given_gems(table)
        award_lot(table, buyer)
    elif any(table.given):
        table.phase, table.to_move = "commission", table.auctioneer
    else:
        take_commission(table, "cash")


def take_commission(table: Position, choice: str) -> None:
    """The auctioneer takes cash or a gem, and only then does the buyer get the lot."""
    commission = cash_commission(table) if choice == "cash" else gem_commission(table, choice)
    bank_given_gems(table)
    award_lot(table, table.buying_seat, commission)


def cash_commission(table: Position) -> int:
    """The bank pays the auctioneer the `Position.commission`."""
    amount, rule = table.commission()
    money = table.pay(BANK, table.auctioneer, amount)
    table.report("commission", rule, seat=table.auctioneer, money=money)
    return amount


def gem_commission(table: Position, name: str) -> str:
    """Instead of cash, the auctioneer may take one of the gems that the buyer gave."""
    gems = table.give(BANK, table.auctioneer, name)
    table.report("commission", "gem commission", seat=table.auctioneer, gems=gems)
    return name


def bank_given_gems(table: Position) -> None:
    """The bank keeps the other gems given."""
    if any(given := table.given):
        table.bank_gems, table.given = merged(table.bank_gems, given), table.no_gems()
        table.report("bank gems", "payment", given)
