"""A player's turn: perhaps a subsidy and a special card, then exactly one action."""

from gems_and_gold.common.counts import added, replaced
from gems_and_gold.engine.draft import BANK

from .adjustment import begin_adjustment, next_turn
from .markers import move_marker
from .position import CARDS, INDEX, NO_CASES, Position


def take_subsidies(table: Position, count: str) -> None:
    """Once a turn, a player may take subsidies, up to the level's limit in all."""
    seat = table.mover
    table.subsidies, table.subsidised = added(table.subsidies, seat, int(count)), True
    money = table.pay(BANK, seat, int(count) * table.rules.subsidy_value)
    table.report("subsidy", "subsidy", int(count), seat=seat, money=money)
    table.repay_debt(seat)


def play_special(table: Position, action: str) -> None:
    """A special card is spent to raise its action's limit by 1, and that action must follow."""
    seat, table.special = table.mover, action
    kept = tuple(card for card in table.cards[seat] if action not in CARDS[card])
    table.cards = replaced(table.cards, seat, kept)
    table.report("special", "special action", seat=seat, action=action)


def buy_share(table: Position, name: str) -> None:
    """A share comes from the market, at its marker's price."""
    seat, colour = table.mover, INDEX[name]
    table.phase, table.action, table.traded = "buying", "buy", added(table.traded, colour)
    table.trade(seat, colour, +1)
    money = table.pay(seat, BANK, table.price(colour))
    table.report("buy", "buy shares", seat=seat, colour=name, money=money)
    rise_if_sold_out(table, colour)


def sell_share(table: Position, name: str) -> None:
    """A share goes back to the market, at its marker's price."""
    seat, colour = table.mover, INDEX[name]
    table.phase, table.action, table.traded = "selling", "sell", added(table.traded, colour)
    table.trade(seat, colour, -1)
    money = table.pay(BANK, seat, table.price(colour))
    table.report("sell", "sell shares", seat=seat, colour=name, money=money)
    table.repay_debt(seat)


def drop(table: Position, name: str) -> None:
    """One colour sold steps left, and a case of it, or failing that another, is taken."""
    move_marker(table, INDEX[name], "L", "sell shares")
    if table.sale_table[INDEX[name]]:
        take(table, name)
    elif any(table.sale_table):
        table.phase = "taking"
    else:
        table.sale_used += 1
        table.report("take", "no case")
        end_action(table)


def take(table: Position, name: str) -> None:
    """A sale ends as a case goes from the sale table to the market, which uses a field."""
    table.sale_table = added(table.sale_table, INDEX[name], -1)
    table.market = added(table.market, INDEX[name])
    table.sale_used += 1
    table.report("take", "sell shares", seat=table.mover, colour=name)
    end_action(table)


def buy_silver(table: Position, count: str) -> None:
    """A player buys bars at the silver price, and places a case on the silver table."""
    seat, bars, table.action = table.mover, int(count), "silver"
    table.bars_bought += bars
    table.report("silver", "buy silver", seat=seat, bars=bars, money=table.buy_bars(seat, bars))
    place_for_silver(table, 1)


def pass_(table: Position, _: str) -> None:
    """A player who passes places a case on the silver table, or two with a special card."""
    table.action = "idle" if table.silver_used >= table.table_size() else "pass"
    table.report("pass", "pass", seat=table.mover)
    place_for_silver(table, 2 if table.special else 1)


def place_for_silver(table: Position, cases: int) -> None:
    """The silver table takes that many more cases, as far as it has room."""
    if cases and table.silver_used < table.table_size():
        table.phase, table.to_place = "placing", cases
    else:
        end_action(table)


def place(table: Position, name: str) -> None:
    """A case from the market uses a field of the purchase or the silver table."""
    if table.phase == "placing":
        table.silver_used += 1
        move_case(table, name, "silver")
        place_for_silver(table, table.to_place - 1)
        return
    table.purchase_used += 1
    move_case(table, name, "purchase")
    if table.phase == "buying":
        end_action(table)
    else:  # the two-player opening: seat 0 places, then seat 1, and then seat 0 begins
        table.phase, table.to_move = ("opening", 1) if table.to_move == 0 else ("turn", 0)


def move_case(table: Position, name: str, onto: str) -> None:
    """The third case of a colour on a table steps its marker right."""
    if name == "none":
        table.report("place", "no case", seat=table.mover, table=onto)
        return
    colour = INDEX[name]
    table.market = added(table.market, colour, -1)
    if onto == "silver":
        cases = table.silver_table = added(table.silver_table, colour)
    else:
        cases = table.purchase_table = added(table.purchase_table, colour)
    table.report("place", "place", seat=table.mover, colour=name, table=onto)
    rise_if_sold_out(table, colour)
    if cases[colour] == 3:
        move_marker(table, colour, "R", "third case")


def rise_if_sold_out(table: Position, colour: int) -> None:
    """A marker steps right when the market's last case of its colour leaves."""
    if not table.market[colour]:
        move_marker(table, colour, "R", "last case")


def end_action(table: Position) -> None:
    """An adjustment follows if the action's table is full. A pass prevents it, for a while."""
    action, size = table.action, table.table_size()
    table.idle_turns = table.idle_turns + 1 if action == "idle" else 0
    table.subsidised, table.special, table.action = False, None, None
    table.traded, table.to_place = NO_CASES, 0
    if action == "buy" and table.purchase_used >= size:
        begin_adjustment(table, "purchase")
    elif action == "sell" and table.sale_used >= size:
        begin_adjustment(table, "sale")
    elif action == "silver" and table.silver_used >= size:
        begin_adjustment(table, "silver")
    elif table.idle_turns >= table.rules.idle_rounds * table.players:
        begin_adjustment(table, "silver", "idle passes")
    else:
        next_turn(table)
