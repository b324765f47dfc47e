"""Where each rule of Black Friday comes from. An event's `rule` is a key of this table."""

from gems_and_gold.engine.events import Basis

_GRID = "The prices on the grid are our own."
_TRACK = "The fields of the silver track between 20 and 100 are our own."

BASES = {
    "set-up": Basis("published"),
    "subsidy": Basis("review", fields=("subsidy_value", "levels")),
    "special action": Basis("published", fields=("special_actions",)),
    "buy shares": Basis("published", fields=("grid",)),
    "sell shares": Basis("published", fields=("grid",)),
    "buy silver": Basis("published", fields=("silver_track",)),
    "pass": Basis("published"),
    "place": Basis("published"),
    "no case": Basis("assumed", "No source says what happens when there is no case to move."),
    "debt": Basis("assumed", "No source says how long a debt may last. Any income pays it first."),
    "last case": Basis("published", fields=("grid",)),
    "third case": Basis("published", fields=("grid",)),
    "side edge": Basis("published", fields=("grid",)),
    "top or bottom edge": Basis(
        "assumed", "Only what a marker does at the side edges is published.", ("grid",)
    ),
    "full table": Basis("published"),
    "idle passes": Basis(
        "assumed",
        "As published, passing never triggers an adjustment, but then a game could deadlock.",
        ("idle_rounds",),
    ),
    "interest": Basis("published", fields=("interest_percent", "subsidy_value")),
    "draw": Basis("assumed", "The number of draws at each level is our own.", ("levels",)),
    "movement": Basis("published", fields=("movement", "grid")),
    "assumed movement": Basis(
        "assumed",
        f"Only the steps for net counts of 0, 1 and 4 are published. {_GRID}",
        ("movement", "grid"),
    ),
    "black cases": Basis("published"),
    "silver track": Basis("assumed", f"The rise is published. {_TRACK}", ("silver_track",)),
    "clear up": Basis("published"),
    "sale table blacks": Basis(
        "assumed", "No source says where a sale table's black cases go.", ("sale_blacks_to_bag",)
    ),
    "next sale table": Basis(
        "assumed", "The order of the tables is published. When and how they are refilled is not."
    ),
    "scarcity": Basis("assumed", "The rise is published. We take it as a step right.", ("grid",)),
    "stall": Basis(
        "assumed",
        "Without this rule, a game with no black case in the bag might never end.",
        ("stall_after", "silver_track"),
    ),
    "level": Basis(
        "assumed",
        "Levels and their black case are published. Their rows and limits are our own.",
        ("levels",),
    ),
    "final count": Basis(
        "assumed",
        "The steps are published. Fixed prices, and silver with no limit, are our assumptions.",
        ("levels", "silver_track", "subsidy_value"),
    ),
    "end": Basis("published"),
    "tie": Basis("published"),
}
