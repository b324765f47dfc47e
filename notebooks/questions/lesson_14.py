"""House rules."""

from widgets import Argument, Number, Predict

PREDICTIONS = {
    "cash": Predict(
        "Four bots start Black Friday with $100 each, not with nothing. When is the first crash?",
        choices=["Usually sooner", "Usually later", "It makes no difference"],
        answer="Usually sooner",
        because="But not on every seed, so one game could have told you the opposite.",
    ),
}

EXERCISES = {
    "commission": Number(
        3000,
        hint="Take 25 %, and round up to a whole $1,000.",
        mistakes={
            2250: "A commission is paid in whole thousands.",
            2000: "A commission is rounded up.",
            5000: "That is the usual half. The file changes the percentage.",
        },
    ),
    "centre": Number(
        21_000,
        hint="How many kinds does it have?",
        mistakes={
            63_000: "Multiply by the number of kinds, not by the number of gems.",
            0: "With strict_centre off, the centre may equal its sides.",
        },
    ),
    "anecdote": Argument(
        [
            "after the first changed move the two games drift apart;",
            "so one seed cannot tell the rule's effect from luck;",
            "you would compare each seat's wins over many seeds, with a margin of error.",
        ]
    ),
}
