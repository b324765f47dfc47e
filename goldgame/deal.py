"""Setting up: the pieces, the deal, and the two-player opening."""

from gems_and_gold.counts import added, replaced

from .position import INDEX, NO_CASES, STARTING_SHARES, Position
from .rules import COLOURS, Rules

_DRAWN_INTO_MARKET = 20
_CARDS = ((), ("pass",), ("sell or pass",), ("silver",), ("buy",))
_TWO_PLAYER_CARDS = (("sell", "buy"), ("sell", "buy"))


def lay_out(players: int, rules: Rules) -> Position:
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
        to_draw=STARTING_SHARES * players + _DRAWN_INTO_MARKET,
    )


def deal(p: Position, name: str) -> None:
    """One case from the bag: to each seat in turn until it has its shares, then to the market."""
    colour = INDEX[name]
    seat = (STARTING_SHARES * p.players + _DRAWN_INTO_MARKET - p.to_draw) // STARTING_SHARES
    p.bag = added(p.bag, colour, -1)
    p.to_draw -= 1
    if seat < p.players:
        p.shares = replaced(p.shares, seat, added(p.shares[seat], colour))
        if p.story:
            text, cover = (
                f"{p.name(seat)} is dealt one {kind} share." for kind in (name, "secret")
            )
            p.tell("deal", "set-up", text, seat=seat, colour=name, cover=cover)
    else:
        p.market = added(p.market, colour)
        if p.story:
            p.tell("stock", "set-up", f"One {name} case is drawn into the market.", colour=name)
    if not p.to_draw:
        p.phase, p.to_move = "opening" if p.players == 2 else "turn", 0
