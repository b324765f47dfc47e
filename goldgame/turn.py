"""A player's turn: perhaps a subsidy and a special card, then exactly one action."""

from gems_and_gold.counts import added, merged, replaced
from gems_and_gold.words import dollars, plural

from .adjustment import begin_adjustment, next_turn
from .board import move_marker
from .money import receive, repay_debt
from .position import INDEX, NO_CASES, Position


def take_subsidies(p: Position, count: str) -> None:
    seat, k = p.mover, int(count)
    amount = k * p.rules.subsidy_value
    p.subsidies, p.subsidised = added(p.subsidies, seat, k), True
    receive(p, seat, amount)
    if p.story:
        text = f"{p.name(seat)} takes {plural(k, 'subsidy', 'subsidies')}: {dollars(amount)}."
        p.tell("subsidy", "subsidy", text, seat=seat, money=("bank", seat, amount))
    repay_debt(p, seat)


def play_special(p: Position, action: str) -> None:
    seat = p.mover
    p.cards = replaced(p.cards, seat, tuple(c for c in p.cards[seat] if action not in c))
    p.special = action
    if p.story:
        text = f"{p.name(seat)} spends a special card: the limit for '{action}' rises by 1."
        p.tell("special", "special action", text, seat=seat, action=action)


def buy_share(p: Position, name: str) -> None:
    seat, colour = p.mover, INDEX[name]
    price = p.price(colour)
    p.phase, p.action, p.traded = "buying", "buy", added(p.traded, colour)
    p.cash = added(p.cash, seat, -price)
    p.market = added(p.market, colour, -1)
    p.shares = replaced(p.shares, seat, added(p.shares[seat], colour))
    if p.story:
        text = f"{p.name(seat)} buys one {name} share for {dollars(price)}."
        p.tell("buy", "buy shares", text, seat=seat, colour=name, money=(seat, "bank", price))
    rise_if_sold_out(p, colour)


def sell_share(p: Position, name: str) -> None:
    seat, colour = p.mover, INDEX[name]
    price = p.price(colour)
    p.phase, p.action, p.traded = "selling", "sell", added(p.traded, colour)
    p.shares = replaced(p.shares, seat, added(p.shares[seat], colour, -1))
    p.market = added(p.market, colour)
    receive(p, seat, price)
    if p.story:
        text = f"{p.name(seat)} sells one {name} share for {dollars(price)}."
        p.tell("sell", "sell shares", text, seat=seat, colour=name, money=("bank", seat, price))
    repay_debt(p, seat)


def drop(p: Position, name: str) -> None:
    colour = INDEX[name]
    move_marker(p, colour, "L", "sell shares", "Selling pushes a price down.")
    if p.sale_table[colour]:
        take(p, name)
    elif any(p.sale_table):
        p.phase = "taking"
    else:
        p.sale_used += 1
        if p.story:
            p.tell("take", "no case", "The sale table has no coloured case, but a field is used.")
        end_action(p)


def take(p: Position, name: str) -> None:
    colour = INDEX[name]
    p.sale_table, p.market = added(p.sale_table, colour, -1), added(p.market, colour)
    p.sale_used += 1
    if p.story:
        text = f"One {name} case goes from the sale table to the market."
        p.tell("take", "sell shares", text, seat=p.mover, colour=name)
    end_action(p)


def buy_silver(p: Position, count: str) -> None:
    seat, k = p.mover, int(count)
    cost = k * p.silver_price()
    p.action = "silver"
    p.cash, p.bars = added(p.cash, seat, -cost), added(p.bars, seat, k)
    p.bars_bought += k
    if p.story:
        text = f"{p.name(seat)} buys {plural(k, 'silver bar')} for {dollars(cost)}."
        p.tell("silver", "buy silver", text, seat=seat, bars=k, money=(seat, "bank", cost))
    place_for_silver(p, 1)


def pass_(p: Position, _: str) -> None:
    is_idle = p.silver_used >= p.table_size()
    p.action = "idle" if is_idle else "pass"
    if p.story:
        idle = ", and the silver table is full already" if is_idle else ""
        text = f"{p.name(p.mover)} passes{idle}."
        p.tell("pass", "pass", text, seat=p.mover)
    place_for_silver(p, 2 if p.special else 1)


def place_for_silver(p: Position, cases: int) -> None:
    """Ask for that many more cases on the silver table, as far as it has room."""
    if cases and p.silver_used < p.table_size():
        p.phase, p.to_place = "placing", cases
    else:
        end_action(p)


def place(p: Position, name: str) -> None:
    """Move a case from the market to the purchase or the silver table."""
    colour = INDEX.get(name)
    case = NO_CASES if colour is None else added(NO_CASES, colour)
    if p.phase == "placing":
        table, p.silver_used = "silver", p.silver_used + 1
        cases = p.silver_table = merged(p.silver_table, case)
    else:
        table, p.purchase_used = "purchase", p.purchase_used + 1
        cases = p.purchase_table = merged(p.purchase_table, case)

    if colour is not None:
        p.market = added(p.market, colour, -1)
        if p.story:
            text = f"{p.name(p.mover)} moves one {name} case from the market to the {table} table."
            p.tell("place", "place", text, seat=p.mover, colour=name, table=table)
        rise_if_sold_out(p, colour)
        if cases[colour] == 3:
            move_marker(p, colour, "R", "third case", "It is the third {colour} case there.")
    elif p.story:
        text = f"The market is empty, but a field of the {table} table is used."
        p.tell("place", "no case", text, seat=p.mover, table=table)

    if p.phase == "placing":
        place_for_silver(p, p.to_place - 1)
    elif p.phase == "buying":
        end_action(p)
    else:  # the two-player opening: seat 0 places, then seat 1, and then seat 0 begins
        p.phase, p.to_move = ("opening", 1) if p.to_move == 0 else ("turn", 0)


def rise_if_sold_out(p: Position, colour: int) -> None:
    if not p.market[colour]:
        move_marker(p, colour, "R", "last case", "That was the market's last {colour} case.")


def end_action(p: Position) -> None:
    """An adjustment follows if the action's table is full. A pass prevents it, for a while."""
    action, size = p.action, p.table_size()
    p.idle_turns = p.idle_turns + 1 if action == "idle" else 0
    p.subsidised, p.special, p.action, p.traded, p.to_place = False, None, None, NO_CASES, 0
    if action == "buy" and p.purchase_used >= size:
        begin_adjustment(p, "purchase")
    elif action == "sell" and p.sale_used >= size:
        begin_adjustment(p, "sale")
    elif action == "silver" and p.silver_used >= size:
        begin_adjustment(p, "silver")
    elif p.idle_turns >= p.rules.idle_rounds * p.players:
        begin_adjustment(p, "silver", after_idle_passes=True)
    else:
        next_turn(p)
