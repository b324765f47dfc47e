"""The two auctions: open (English, with a reserve) and falling (Dutch, with first refusal)."""

from gems_and_gold.counts import added
from gems_and_gold.words import dollars

from .payment import begin_payment, cash_commission, pay_bank
from .position import Position
from .rounds import award_lot
from .rules import BILL


def open_auction(p: Position, reserve: str) -> None:
    p.phase, p.format, p.price = "bidding", "open", int(reserve)
    if p.story:
        text = (
            f"{p.name(p.auctioneer)} opens the bidding with a reserve of {dollars(p.price)}, "
            "and must buy at that price if nobody bids more."
        )
        p.tell("open", "format", text, seat=p.auctioneer, price=p.price)
    p.to_move = p.left_of(p.auctioneer)


def bid(p: Position, amount: str) -> None:
    p.buyer, p.price = p.mover, int(amount)
    if p.story:
        text = f"{p.name(p.mover)} bids {dollars(p.price)}."
        p.tell("bid", "bid", text, seat=p.mover, price=p.price)
    ask_next_bidder(p)


def drop_out(p: Position) -> None:
    p.passed = tuple(sorted((*p.passed, p.mover)))
    if p.story:
        text = f"{p.name(p.mover)} passes, and is out of this auction."
        p.tell("pass", "final pass", text, seat=p.mover, price=p.price)
    ask_next_bidder(p)


def ask_next_bidder(p: Position) -> None:
    for step in range(1, p.players):
        seat = (p.mover + step) % p.players
        if seat != p.auctioneer and seat != p.buyer and seat not in p.passed:
            p.to_move = seat
            return
    if p.buyer is None:
        p.buyer = p.auctioneer
        if p.story:
            text = (
                f"Nobody bid, so {p.name(p.buyer)} buys at the reserve of {dollars(p.price)} "
                "and earns no commission."
            )
            p.tell("won", "no bids", text, seat=p.buyer, price=p.price)
    elif p.story:
        text = f"Everyone else has passed, so {p.name(p.buyer)} wins at {dollars(p.price)}."
        p.tell("won", "highest bid", text, seat=p.buyer, price=p.price)
    begin_payment(p, p.buyer)


def falling_auction(p: Position, _: str) -> None:
    p.phase, p.format, p.price = "offer", "falling", p.lot_value()
    if p.story:
        text = (
            f"{p.name(p.auctioneer)} starts a falling auction at the lot's base value, "
            f"{dollars(p.price)}. It is cash only."
        )
        p.tell("falling", "format", text, seat=p.auctioneer, price=p.price)
    p.to_move = p.left_of(p.auctioneer)


def decline(p: Position) -> None:
    if p.story:
        text = f"{p.name(p.mover)} passes at {dollars(p.price)}."
        p.tell("pass", "falling offer", text, seat=p.mover, price=p.price)
    p.to_move = p.left_of(p.mover)
    if p.to_move != p.auctioneer:
        return
    if p.price == 0:
        if p.story:
            text = f"All passed at $0, so {p.name(p.auctioneer)} gets the lot, and no commission."
            p.tell("won", "free lot", text, seat=p.auctioneer, price=0)
        award_lot(p, p.auctioneer)
    else:
        p.price -= BILL
        p.to_move = p.left_of(p.auctioneer)
        if p.story:
            text = f"Everyone passed, so the price falls to {dollars(p.price)}."
            p.tell("fall", "falling offer", text, price=p.price)


def pass_(p: Position, _: str) -> None:
    if p.format == "open":
        drop_out(p)
    else:
        decline(p)


def buy(p: Position, _: str) -> None:
    p.buyer = p.mover
    if p.story:
        text = (
            f"{p.name(p.buyer)} will buy at {dollars(p.price)}. "
            f"{p.name(p.auctioneer)} may now sell, or pre-empt and buy at that price."
        )
        p.tell("buy", "falling offer", text, seat=p.buyer, price=p.price)
    p.phase, p.to_move = "refusal", p.auctioneer


def sell(p: Position, _: str) -> None:
    buyer = p.buyer
    assert buyer is not None
    pay_bank(p, buyer, p.price)
    if p.story:
        text = f"{p.name(p.mover)} sells, and {p.name(buyer)} pays the bank {dollars(p.price)}."
        p.tell("pay", "falling payment", text, seat=buyer, money=(buyer, "bank", p.price))
    award_lot(p, buyer, cash_commission(p, p.rules.min_falling_commission))


def preempt(p: Position, _: str) -> None:
    seat, outbid, compensation = p.auctioneer, p.buyer, p.rules.compensation
    assert outbid is not None
    p.buyer = seat
    pay_bank(p, seat, p.price)
    if p.story:
        text = (
            f"{p.name(seat)} pre-empts: pays the bank {dollars(p.price)}, and earns no commission."
        )
        p.tell("preempt", "falling payment", text, seat=seat, money=(seat, "bank", p.price))
    p.cash = added(added(p.cash, seat, -compensation), outbid, compensation)
    if p.story:
        text = f"{p.name(seat)} pays {p.name(outbid)} {dollars(compensation)} for stepping aside."
        p.tell("compensation", "pre-emption", text, seat=seat, money=(seat, outbid, compensation))
    award_lot(p, seat)
