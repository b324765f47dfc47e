"""What one student's phone shows. Nothing else about the room is ever sent to it."""

from typing import Any

from gems_and_gold.auctions.common_value import CommonValueAuction
from gems_and_gold.classroom.rounds import Round, Seat
from gems_and_gold.classroom.terms import Terms, family_of

_RULES = {
    "first-price": "The highest bid wins, and pays its own bid.",
    "second-price": "The highest bid wins, and pays the second-highest bid.",
    "all-pay": "The highest bid wins. Everyone pays their own bid, win or lose.",
    "english": "The price rises. The last one in wins, and pays the price where the rest left.",
    "dutch": "The price falls. The first to stop the clock wins, and pays that price.",
}


def screen(current: Round | None, student: int, running: bool) -> dict[str, Any]:
    """``control`` is "amount", "enter", "press" or absent; the rest is text to show."""
    if current is None:
        return {"headline": "You are in", "status": "Waiting for the first round."}
    terms, seat = current.terms, current.seat_of(student)
    shown: dict[str, Any] = {
        "round": current.number,
        "title": f"Round {current.number}: {terms.format.capitalize()} auction",
    }
    if seat is None:
        return shown | {"headline": "You are in", "status": "You will play from the next round."}
    shown["value_label"] = "Your signal" if terms.is_common else "Your value"
    shown["value"] = terms.text(seat["value"])
    if seat["won"] is not None:
        return shown | _result(current, seat)
    shown["rules"] = f"{_RULES[terms.format]} {_setting(terms)}"
    return shown | (_clock(current, seat, running) if terms.is_clock else _sealed(terms, seat))


def _setting(terms: Terms) -> str:
    auction, text = terms.auction, terms.text
    rivals = f"You have {auction.bidders - 1} rival{'' if auction.bidders == 2 else 's'}."
    if isinstance(auction, CommonValueAuction):
        return (
            f"{rivals} The lot is worth the same to all, from {text(auction.low)} to "
            f"{text(auction.high)}. Each signal is within {text(auction.noise)} of that."
        )
    minimum = f" The lowest bid allowed is {text(terms.least)}." if terms.minimum else ""
    span = f"from {text(terms.low)} to {text(terms.high)}"
    if family_of(auction.distribution) == "uniform":
        return f"{rivals} Any value {span} is equally likely.{minimum}"
    return f"{rivals} Values run roughly {span}.{minimum}"


def _sealed(terms: Terms, seat: Seat) -> dict[str, Any]:
    status = ""
    if seat["state"] == "done":
        choice = (
            "You stay out." if seat["bid"] is None else f"Bid saved: {terms.text(seat['bid'])}."
        )
        status = f"{choice} You can change that until the round closes."
    return {"control": "amount", "status": status}


def _clock(current: Round, seat: Seat, running: bool) -> dict[str, Any]:
    terms, step = current.terms, current.step
    is_english = terms.format == "english"
    shown: dict[str, Any] = {"price": terms.text(terms.prices[step or 0])}
    if is_english and seat["state"] == "waiting":
        if step is None:
            return shown | {"control": "enter", "button": "I'm in", "status": "Tap to take part."}
        return shown | {"status": "The clock started without you."}
    if seat["state"] == "done":
        action = "dropped out" if is_english else "stopped the clock"
        return shown | {"status": f"You {action} at {terms.text(seat['bid'])}."}
    status = "" if running else f"Waiting for the clock to {'start' if step is None else 'go on'}."
    button = "Drop out" if is_english else "Buy now"
    return shown | {"control": "press", "button": button, "paused": not running, "status": status}


def _result(current: Round, seat: Seat) -> dict[str, Any]:
    text = current.terms.text
    group = current.seats("group_number = ?", seat["group_number"])
    winner = next((other for other in group if other["won"]), None)
    worth = seat["value"] if seat["worth"] is None else seat["worth"]
    lines = []
    if not (seat["won"] and current.terms.format == "english"):
        lines.append("You made no bid." if seat["bid"] is None else f"You bid {text(seat['bid'])}.")
    lines.append(f"The lot sold for {text(winner['paid'])}." if winner else "The lot was not sold.")
    if winner and seat["bid"] == winner["bid"] and sum(s["bid"] == seat["bid"] for s in group) > 1:
        lines.append("It was a tie, settled by a draw.")
    if seat["worth"] is not None:
        lines.append(f"It was really worth {text(worth)}.")
    if robots := sum(other["kind"] == "robot" for other in group):
        lines.append(f"Robots filled {robots} of your group's seats.")
    return {
        "headline": "You won" if seat["won"] else "You did not win",
        "status": " ".join(lines),
        "profit": f"Your profit: {text(seat['won'] * worth - seat['paid'])}",
    }
