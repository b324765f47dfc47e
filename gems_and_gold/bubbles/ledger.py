"""A market in writing: what one trader may see, and the rows that are kept."""

from typing import Any

from gems_and_gold.common.money import cents, price_text
from gems_and_gold.common.words import plural

from .trading import Floor, Period, Ticket

Row = dict[str, Any]
LEDGER = (
    *("period", "seat", "value", "price", "volume", "dividend", "forecast"),
    *("buy_limit", "buy_quantity", "sell_limit", "sell_quantity", "traded", "cash", "shares"),
)


def ledger_rows(floor: Floor) -> list[Row]:
    """A row for each trader in each closed period, with the holdings at its end."""
    rows = []
    for number, past in enumerate(floor.history, 1):
        public = (floor.terms.values[number - 1], past.price, past.volume, past.dividend)
        for seat, ticket in enumerate(past.tickets):
            buy, sell, forecast = ticket or Ticket()
            orders = (*(buy or (None, None)), *(sell or (None, None)))
            own = (forecast, *orders, past.traded[seat], past.cash[seat], past.shares[seat])
            rows.append(dict(zip(LEDGER, (number, seat, *public, *own), strict=True)))
    return rows


def outcome(floor: Floor, seat: int) -> Row:
    """How a trader ends. `trading_gain` is what trades made against the fundamental value."""
    gains = [
        past.traded[seat] * (value - past.price)
        for past, value in zip(floor.history, floor.terms.values, strict=False)
        if past.price is not None
    ]
    return {
        "cash": floor.cash[seat],
        "shares": floor.shares[seat],
        "payout": max(floor.wealth(seat), 0.0),
        "unpaid": max(cents(-floor.wealth(seat)), 0.0),
        "trading_gain": cents(sum(gains)),
    }


def statement(floor: Floor, seat: int) -> Row:
    """All that a trader sees. It has nobody else's orders or holdings."""
    terms, cash, shares = floor.terms, floor.cash[seat], floor.shares[seat]
    facts = [("Cash" if cash >= 0 else "You owe", price_text(abs(cash))), ("Shares", str(shares))]
    if terms.borrowing and not floor.is_over:
        facts.append(("You can spend", price_text(floor.budget(seat))))
    if terms.show_value and not floor.is_over:
        facts.append(("A share's value", price_text(floor.value)))
    ticket = floor.tickets[seat]
    return {
        "period": None if floor.is_over else floor.period,
        "title": (
            _farewell(floor, seat)
            if floor.is_over
            else f"Period {floor.period} of {terms.asset.periods}"
        ),
        "news": _news(floor, seat),
        "facts": facts,
        "ticket": ticket and ticket._asdict(),
        "sent": ticket and _sent(ticket),
        "history": [_line(n, past, seat) for n, past in enumerate(floor.history, 1)][::-1],
        "rules": terms.sentences(),
    }


def _line(number: int, past: Period, seat: int) -> list[str]:
    price = "–" if past.price is None else price_text(past.price)
    traded = past.traded[seat]
    yours = f"bought {traded}" if traded > 0 else f"sold {-traded}" if traded else "–"
    return [str(number), price, yours, price_text(past.dividend)]


def _news(floor: Floor, seat: int) -> str:
    if not floor.history:
        return ""
    past = floor.history[-1]
    traded = past.traded[seat]
    said = [f"Period {len(floor.history)}: nobody traded."]
    if past.price is not None:
        yours = f"bought {traded}" if traded > 0 else f"sold {-traded}" if traded else "traded none"
        volume, price = plural(past.volume, "share"), price_text(past.price)
        said = [f"Period {len(floor.history)}: {volume} traded at {price}. You {yours}."]
    said.append(f"Each share paid {price_text(past.dividend)}.")
    before = floor.history[-2].shares[seat] if len(floor.history) > 1 else floor.terms.shares
    if lost := before + traded - past.shares[seat]:
        said.append(f"{lost} of your shares did not survive.")
    return " ".join(said)


def _sent(ticket: Ticket) -> str:
    said = [
        f"{verb} up to {order.quantity} at {price_text(order.limit)} or {side}."
        for verb, order, side in [("Buy", ticket.buy, "less"), ("Sell", ticket.sell, "more")]
        if order
    ] or ["No order."]
    if ticket.forecast is not None:
        said.append(f"You expect a price of {price_text(ticket.forecast)}.")
    return " ".join(said)


def _farewell(floor: Floor, seat: int) -> str:
    wealth = floor.wealth(seat)
    paid = f"Each share is paid {price_text(floor.value)}. " if floor.value else ""
    if wealth < 0:
        return f"{paid}You cannot repay {price_text(-wealth)}, so you finish bankrupt, with $0."
    return f"{paid}You finish with {price_text(wealth)}."
