"""How often a debrief says that the bids do not follow the values, rightly and wrongly.

Each figure is from 2,000 simulated classes.
"""

import numpy as np

from gems_and_gold.auctions.bids.mismatch import is_unrelated

CLASSES = 2000
SIZES = (6, 8, 12, 16, 24, 40, 120)


def careful(values, rng):
    """Each student bids their own share of the value, from 60 % to 100 %."""
    return values * rng.uniform(0.6, 1, len(values))


def noisy(values, rng):
    """Three quarters of the value, give or take $15, and one in ten bids at random."""
    bids = (0.75 * values + rng.normal(0, 15, len(values))).clip(0)
    return np.where(rng.random(len(values)) < 0.1, rng.uniform(0, 100, len(values)), bids)


def all_or_nothing(values, rng):
    """All-pay as people play it: next to nothing, or most of the value if that is high."""
    goes_in = rng.random(len(values)) < values / 100
    return np.where(goes_in, careful(values, rng), rng.integers(0, 3, len(values)))


def share_flagged(bidding, students, *, wrong_values):
    rng, flagged = np.random.default_rng(0), 0
    for _ in range(CLASSES):
        seen, other = rng.uniform(0, 100, (2, students))
        flagged += is_unrelated(other if wrong_values else seen, bidding(seen, rng))
    return flagged / CLASSES


if __name__ == "__main__":
    print("Students", *SIZES, sep=" | ")
    for label, bidding, wrong_values in [
        ("Wrong values, caught", careful, True),
        ("False alarm, careful class", careful, False),
        ("False alarm, noisy class", noisy, False),
        ("False alarm, all-pay", all_or_nothing, False),
    ]:
        shares = (share_flagged(bidding, size, wrong_values=wrong_values) for size in SIZES)
        print(label, *(f"{100 * share:.1f} %" for share in shares), sep=" | ", flush=True)
