"""Kollier's rules."""

from widgets import Argument, Number, Predict

PREDICTIONS = {
    "quartz": Predict(
        "You hold two opals ($4,000 each) and a ruby ($9,000). Which adds more to your necklace?",
        choices=["The $10,000 diamond", "Two quartz at $1,000 each", "They add the same"],
        answer="Two quartz at $1,000 each",
        because="They add a third kind, and the number of kinds multiplies everything.",
    ),
}

EXERCISES = {
    "necklace": Number(
        75_000,
        hint="Only pairs go on the sides. Count the kinds.",
        mistakes={
            25_000: "That is the sum of the base values. Multiply it by the number of kinds.",
            81_000: "The third jade has no partner, so it is left over.",
            125_000: "Multiply by the number of kinds, not by the number of gems.",
        },
    ),
    "commission": Number(
        1000,
        hint="One commission rounds up, and the other has a minimum.",
        mistakes={
            1500: "A commission is rounded up to a whole $1,000.",
            0: "A falling auction has a minimum commission.",
        },
    ),
    "budget": Argument(
        [
            "a necklace's dollars are a score, and cannot be compared one for one with cash;",
            "cash spent on this lot cannot buy later ones;",
            "so the lot is worth the price at which you would rather keep the cash.",
        ]
    ),
}
