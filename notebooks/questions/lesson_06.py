"""Reserves."""

from widgets import Argument, Number, Predict

PREDICTIONS = {
    "reserve": Predict(
        "The lot is worth nothing to you, and there are two bidders. What reserve do you set?",
        answer="$50",
        because="It leaves a quarter of lots unsold, but lifts revenue from $33.33 to $41.67.",
    ),
    "bidder": Predict(
        "Which would you rather have?",
        choices=["Two bidders and the best reserve", "Three bidders and no reserve"],
        answer="Three bidders and no reserve",
        because="Three pay $50 on average. Two pay at most $41.67, whatever the reserve.",
    ),
}

EXERCISES = {
    "keeping": Number(
        60,
        tolerance=0.05,
        hint="Here (1 - F(r)) / f(r) is 100 - r.",
        mistakes={
            20: "That reserve is efficient, but a higher one earns you more.",
            50: "That is best when the lot is worth nothing to you.",
            70: "The virtual value rises by $2 for each $1 of reserve.",
        },
    ),
    "unsold": Number(
        0.125,
        tolerance=0.006,
        hint="All three values must be below $50.",
        mistakes={
            0.5: "That is the chance that one bidder stays out. All three must.",
            0.875: "That is the share that is sold.",
            0.25: "That is for two bidders.",
        },
    ),
    "edge": Number(
        60,
        tolerance=0.05,
        hint="Would a price that any bidder might refuse ever pay? Try it in the lab.",
        mistakes={
            50: "That solves the equation, but no value is so low. You can go higher for free.",
            80: "That is the middle of the range, but a lone bidder refuses it half the time.",
        },
    ),
    "crowd": Argument(
        [
            "raising the reserve a little matters only if just one bidder is above it;",
            "you then gain a little if their value is well above, and lose the sale if it is not;",
            "gain and loss both need all the others to be below, so that chance cancels;",
            "more bidders make the reserve matter less often, but do not move the best one.",
        ]
    ),
}
