"""The exact odds of the next price adjustment.

The draw is multivariate hypergeometric, but its many outcomes need not be listed. A share's next
price depends only on how many cases of its own colour are drawn, and how many black ones. So the
engine plays the adjustment once for each pair of those counts, for all five colours at once.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import comb
from statistics import fmean
from typing import TYPE_CHECKING

from gems_and_gold.common.checks import impossible
from gems_and_gold.common.counts import Counts
from gems_and_gold.common.words import plural
from gems_and_gold.engine.game import Game

from .adjustment import adjust_prices, begin_adjustment
from .position import Position
from .rules import COLOURS
from .state import State
from .view import View

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Odds", "forecasts", "next_adjustment"]

_TABLES = ("purchase", "silver", "sale")
_FORECAST = (
    "game adjustment trigger level draws coloured black crash_odds "
    "crash price_before price silver coloured_added black_added new_levels"
)


@dataclass(frozen=True)
class Odds:
    """The chance of a `crash`, and of each price of each share and of `silver`, from low to high.

    `assumes` says in words what the odds take for granted.
    """

    crash: Fraction
    prices: Mapping[str, Mapping[int, Fraction]]
    silver: Mapping[int, Fraction]
    assumes: str


def next_adjustment(position: State | View, *, table: str | None = None) -> Odds:
    """The odds if the adjustment began now, or of the one under way, given the cases drawn so far.

    A state's odds use the true bag, and a view's only what that seat knows. `table` is the one
    that triggers: "purchase", "silver" or "sale". By default it is the fullest.
    """
    now, pool = _position_and_pool(position)
    table = _trigger(now, table)
    p = now.copy()
    if p.phase != "draw":
        begin_adjustment(p, table)

    crash = Fraction(0)
    silver: dict[int, Fraction] = defaultdict(Fraction)
    prices: list[dict[int, Fraction]] = [defaultdict(Fraction) for _ in COLOURS]
    for black, chance in _hypergeometric(p.black_in_bag, sum(p.bag), p.to_draw).items():
        counts = [_hypergeometric(n, sum(pool) - n, p.to_draw - black) for n in pool]
        ends = {count: _after(p, count, black) for count in set().union(*counts)}
        for colour, odds in enumerate(counts):
            for count, share in odds.items():
                prices[colour][ends[count].price(colour)] += chance * share
        any_end = next(iter(ends.values()))
        silver[any_end.silver_price()] += chance
        crash += chance * (any_end.crashes - now.crashes)

    return Odds(
        crash=crash,
        prices={name: dict(sorted(prices[c].items())) for c, name in enumerate(COLOURS)},
        silver=dict(sorted(silver.items())),
        assumes=_assumptions(now, table, unseen=sum(pool)),
    )


def _hypergeometric(good: int, other: int, draws: int) -> dict[int, Fraction]:
    """The chance of each possible number of good cases, in a draw without replacement."""
    ways = comb(good + other, draws)
    possible = range(max(draws - other, 0), min(draws, good) + 1)
    return {k: Fraction(comb(good, k) * comb(other, draws - k), ways) for k in possible}


def _after(p: Position, count: int, black: int) -> Position:
    """The board if the rest of the draw held `count` of every colour, and `black` black cases."""
    if p.phase != "draw":  # the bag was empty, so the adjustment has already run
        return p
    end = p.copy()
    end.drawn = tuple(drawn + count for drawn in p.drawn)
    end.black_drawn += black
    adjust_prices(end)
    return end


def _position_and_pool(position: object) -> tuple[Position, Counts]:
    """The pool is the coloured cases that could be in the bag. If the bag is a random part of
    the pool, then a draw from the bag is a random part of the pool too.
    """
    if isinstance(position, State):
        return position._draft, position._draft.bag
    if not isinstance(position, View):
        raise impossible("The position", position, "a Black Friday State or View, like game.state")
    pool = dict(position.unseen)
    if position.action == "buy" and position.to_move != position.seat:
        pool = {name: count - position.traded[name] for name, count in pool.items()}
    return position.sample_state(random.Random(0))._draft, tuple(pool.values())


def _trigger(p: Position, table: str | None) -> str:
    if p.phase == "over":
        raise ValueError("The game is over, so there is no next adjustment.")
    if table is not None and table not in _TABLES:
        raise impossible("table", table, "'purchase', 'silver' or 'sale'")
    if p.trigger and table not in (None, p.trigger):
        raise ValueError(f"The {p.trigger} table has already triggered this adjustment.")
    used = dict(zip(_TABLES, (p.purchase_used, p.silver_used, p.sale_used), strict=True))
    return p.trigger or table or max(used, key=used.__getitem__)


def _assumptions(p: Position, table: str, unseen: int) -> str:
    when = f"If the {table} table triggered now, with no more trades"
    if p.phase == "draw":
        when = f"With {plural(p.to_draw, 'case')} still to draw"
    if unseen == sum(p.bag):
        return f"{when}, and knowing what is in the bag."
    return (
        f"{when}, and each of the {unseen} unseen coloured cases equally likely to be in the bag."
    )


def forecasts(games: Game[State] | Iterable[Game[State]]) -> "pd.DataFrame":
    """One row for each draw of a game, or of several: the bag and the spectator's odds of a crash
    as it began, beside what happened.
    """
    import pandas as pd

    rows = []
    for number, game in enumerate(games if isinstance(games, Iterable) else [games]):
        if not isinstance(game, Game) or not isinstance(game.state, State):
            raise impossible("Each game", game, "a game of Black Friday")
        states, moves = game.states, game.moves
        phases = [state._draft.phase for state in states]
        for phase, run in groupby(range(len(moves)), key=phases.__getitem__):
            steps = list(run)
            if phase == "draw" and phases[steps[-1] + 1] != "draw":  # people may be entering it
                before, after = states[steps[0]].view(None), states[steps[-1] + 1].view(None)
                black = [moves[step] for step in steps].count("draw black")
                rows.append((number, *_forecast(before, after, black)))
    return pd.DataFrame(rows, columns=_FORECAST.split())


def _forecast(before: View, after: View, black_drawn: int) -> tuple[object, ...]:
    is_crash = after.crashes > before.crashes
    coloured = before.bag_size - before.black_in_bag
    coloured_left = coloured - (before.to_draw - black_drawn)
    black_left = before.black_in_bag - (black_drawn if is_crash else -before.black_drawn)
    return (
        *(after.adjustments, before.trigger, before.level, before.to_draw),
        *(coloured, before.black_in_bag, float(next_adjustment(before).crash), is_crash),
        *(fmean(before.prices.values()), fmean(after.prices.values()), after.silver_price),
        after.bag_size - after.black_in_bag - coloured_left,
        after.black_in_bag - black_left,
        after.level - before.level,
    )
