"""Setting up: the pieces, the deal, and the two-player opening."""

from gems_and_gold.common.counts import added, replaced

from .position import INDEX, NO_CASES, STARTING_SHARES, Position
from .rules import COLOURS, Rules

DRAWN_INTO_MARKET = 20
_CARDS = ((), ("pass",), ("sell or pass",), ("silver",), ("buy",))
_TWO_PLAYER_CARDS = (("sell", "buy"), ("sell", "buy"))


def lay_out(players: int, rules: Rules) -> Position:
    """The market has 4 cases of each colour, or 2 for two players. The rest are in the bag."""
    cards = _TWO_PLAYER_CARDS if players == 2 else _CARDS[:players]
    return Position(
        rules=rules,
        players=players,
        phase="deal",
        to_move=None,
        cash=(rules.start_cash,) * players,
        shares=(NO_CASES,) * players,
        subsidies=(0,) * players,
        debt=(0,) * players,
        bars=(0,) * players,
        cards=cards if rules.special_actions else ((),) * players,
        markers=(rules.start_cell,) * len(COLOURS),
        market=(2 if players == 2 else 4,) * len(COLOURS),
        bag=(10 + players,) * len(COLOURS),
        to_draw=STARTING_SHARES * players + DRAWN_INTO_MARKET,
    )


def deal(table: Position, name: str) -> None:
    """One case from the bag: to each seat in turn until it has its shares, then to the market."""
    colour, seat = INDEX[name], sum(map(sum, table.shares)) // STARTING_SHARES
    table.bag = added(table.bag, colour, -1)
    table.to_draw -= 1
    if seat < table.players:
        table.shares = replaced(table.shares, seat, added(table.shares[seat], colour))
        table.report("deal", "set-up", seat=seat, colour=name)
    else:
        table.market = added(table.market, colour)
        table.report("stock", "set-up", colour=name)
    if not table.to_draw:
        table.phase, table.to_move = "opening" if table.players == 2 else "turn", 0
