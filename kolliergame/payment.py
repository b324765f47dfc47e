"""Paying for a lot, and the auctioneer's commission."""

from gems_and_gold.counts import added, merged, replaced, spread
from gems_and_gold.words import dollars, listed

from .necklace import necklace_value, worth
from .position import Position
from .rounds import award_lot
from .rules import BILL


def pay_bank(p: Position, seat: int, amount: int) -> None:
    """A negative amount is paid by the bank, which always pays in full."""
    p.cash = added(p.cash, seat, -amount)
    p.bank += amount


def begin_payment(p: Position, buyer: int) -> None:
    p.phase, p.to_move = "payment", buyer
    if not p.gems_pay():
        pay(p)


def give(p: Position, name: str) -> None:
    buyer, gem = p.mover, p.rules._names.index(name)
    p.gems = replaced(p.gems, buyer, added(p.gems[buyer], gem, -1))
    p.given = added(p.given, gem)
    if p.story:
        total = worth(p.given, p.rules)
        how = "form a necklace, and are" if necklace_value(p.given, p.rules) else "are"
        text = (
            f"{p.name(buyer)} gives one {name}. The gems given {how} worth {dollars(total)} "
            f"of the {dollars(p.price)} price."
        )
        p.tell("give", "gem payment", text, seat=buyer, gems=(buyer, "bank", (name,)), worth=total)


def pay(p: Position, _: str = "") -> None:
    buyer, due = p.mover, p.still_due()
    pay_bank(p, buyer, due)
    if p.story:
        text = f"{p.name(buyer)} pays the bank {dollars(due)} in cash."
        if any(p.given) and not due:
            text = f"{p.name(buyer)}'s gems cover the price. The bank gives no change."
        p.tell("pay", "payment", text, seat=buyer, money=(buyer, "bank", due))
    if buyer == p.auctioneer:
        bank_given_gems(p)
        award_lot(p, buyer)
    elif any(p.given):
        p.phase, p.to_move = "commission", p.auctioneer
    else:
        take_commission(p, "cash")


def take_commission(p: Position, choice: str) -> None:
    assert p.buyer is not None
    commission = cash_commission(p) if choice == "cash" else gem_commission(p, choice)
    bank_given_gems(p)
    award_lot(p, p.buyer, commission)


def cash_commission(p: Position, minimum: int = 0) -> int:
    percent = p.rules.commission_percent
    share = -(-p.price * percent // (100 * BILL)) * BILL  # rounded up to a whole bill
    amount = max(share, minimum)
    pay_bank(p, p.auctioneer, -amount)
    if p.story:
        rule, why = "commission", f"{percent} % of {dollars(p.price)}"
        if amount > share:
            rule, why = "minimum commission", f"the minimum, since {why} is less"
        elif share * 100 != p.price * percent:
            rule, why = "rounded commission", f"{why}, rounded up"
        text = f"The bank pays {p.name(p.auctioneer)} a commission of {dollars(amount)}: {why}."
        p.tell("commission", rule, text, seat=p.auctioneer, money=("bank", p.auctioneer, amount))
    return amount


def gem_commission(p: Position, name: str) -> str:
    seat, gem = p.auctioneer, p.rules._names.index(name)
    p.given = added(p.given, gem, -1)
    p.gems = replaced(p.gems, seat, added(p.gems[seat], gem))
    if p.story:
        text = f"{p.name(seat)} takes one {name} from the payment as commission, instead of cash."
        p.tell("commission", "gem commission", text, seat=seat, gems=("bank", seat, (name,)))
    return name


def bank_given_gems(p: Position) -> None:
    given = p.given
    if any(given):
        p.bank_gems, p.given = merged(p.bank_gems, given), p.no_gems()
        if p.story:
            text = f"The bank keeps {listed(spread(p.rules._names, given))}."
            p.tell("bank gems", "payment", text)
