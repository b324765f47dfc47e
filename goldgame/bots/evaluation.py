"""What the search knows about Black Friday: which moves to try, and how to judge a position."""

from gems_and_gold.engine.notation import by_verb
from gems_and_gold.engine.search import Evaluation

from ..state import State
from ..view import View


def candidates(view: View) -> list[str]:
    """Every move, except that only the largest subsidy and purchases of silver are tried."""
    moves = []
    for verb, options in by_verb(view.legal_moves()).items():
        tried = {"subsidy": options[-1:], "silver": options[-2:]}.get(verb, options)
        moves += [f"{verb} {option}".strip() for option in tried]
    return moves


def clock(state: State) -> int:
    return state._draft.adjustments


def assets(state: State, seat: int) -> tuple[float, ...]:
    """Money counts in the bars that it would buy at the end."""
    p, last_price = state._draft, state.rules.silver_track[-1]
    cash = (p.cash[seat] - p.debt[seat] - p.subsidies[seat] * p.rules.subsidy_value) / last_price
    shares = p.share_value(seat) / last_price
    danger = p.black_in_bag / max(p.bag_size(), 1)
    return p.bars[seat], cash, shares, shares * danger, sum(p.shares[seat]), len(p.cards[seat])


def left(state: State) -> float:
    return 1 - state._draft.silver_field / (len(state.rules.silver_track) - 1)


EVALUATION = Evaluation(
    assets,
    left,
    weights=((0.39, 1.62), (1.2, 1.65), (0.91, 1.49), (-1.77, -0.27), (0.06, 0.0), (0.31, -0.16)),
)
