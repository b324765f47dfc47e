"""Everything that lies on a Black Friday table, and behind the screens."""

from dataclasses import dataclass

from gems_and_gold.counts import Counts
from gems_and_gold.state import Draft

from .bases import BASES
from .rules import COLOURS, Level, Rules

Cell = tuple[int, int]  # row and column
INDEX = {colour: index for index, colour in enumerate(COLOURS)}
NO_CASES = (0,) * len(COLOURS)
FRESH_SALE_TABLE = (2,) * len(COLOURS)
STARTING_SHARES = 5


@dataclass(slots=True)
class Position(Draft):
    """`View` describes these fields. Here a colour is its index in `COLOURS`, and black cases
    are counted apart from the coloured ones.
    """

    BASES = BASES

    rules: Rules
    shares: tuple[Counts, ...]
    subsidies: Counts
    debt: Counts
    bars: Counts
    cards: tuple[tuple[str, ...], ...]
    markers: tuple[Cell, ...]
    market: Counts
    bag: Counts
    black_in_bag: int = 0
    black_in_supply: int = 9
    purchase_table: Counts = NO_CASES
    purchase_used: int = 0
    silver_table: Counts = NO_CASES
    silver_used: int = 0
    sale_table: Counts = FRESH_SALE_TABLE
    sale_used: int = 0
    black_on_sale_table: int = 1
    sale_adjustments: int = 0
    silver_field: int = 0
    bars_bought: int = 0
    level: int = 0
    adjustments: int = 0
    crashes: int = 0
    idle_turns: int = 0
    turn: int = 0
    subsidised: bool = False
    special: str | None = None
    action: str | None = None
    traded: Counts = NO_CASES
    to_place: int = 0
    trigger: str | None = None
    to_draw: int = 0
    drawn: Counts = NO_CASES
    black_drawn: int = 0

    def scores(self) -> tuple[int, ...]:
        return self.bars

    def price(self, colour: int) -> int:
        row, column = self.markers[colour]
        return self.rules.grid[row][column]

    def prices(self) -> dict[str, int]:
        return {name: self.price(colour) for name, colour in INDEX.items()}

    def silver_price(self) -> int:
        return self.rules.silver_track[self.silver_field]

    def limits(self) -> Level:
        return self.rules.levels[self.level]

    def share_limit(self) -> int:
        return self.limits().share_limit + (self.special is not None)

    def silver_limit(self) -> int:
        return self.limits().silver_limit + (self.special is not None)

    def table_size(self) -> int:
        """A table is full at this many used fields."""
        return 6 if self.players == 5 else 5
