"""Everything that lies on a Black Friday table, and behind the screens."""

from dataclasses import dataclass
from operator import mul

from gems_and_gold.common.counts import Counts, added, replaced
from gems_and_gold.engine.draft import BANK, Draft, Payment

from .rules import COLOURS, Level, Rules
from .sources import BASES

Cell = tuple[int, int]  # row and column
INDEX = {colour: index for index, colour in enumerate(COLOURS)}
NO_CASES = (0,) * len(COLOURS)
FRESH_SALE_TABLE = (2,) * len(COLOURS)
STARTING_SHARES = 5
CARDS = {  # each special card, and the actions that it may be spent on
    "buy": ("buy",),
    "sell": ("sell",),
    "silver": ("silver",),
    "pass": ("pass",),
    "sell or pass": ("sell", "pass"),
}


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
        return dict(zip(COLOURS, self.price_list(), strict=True))

    def price_list(self) -> Counts:
        grid = self.rules.grid
        return tuple([grid[row][column] for row, column in self.markers])

    def silver_price(self) -> int:
        return self.rules.silver_track[self.silver_field]

    def limits(self) -> Level:
        return self.rules.levels[self.level]

    def share_limit(self) -> int:
        return self.limits().share_limit + (self.special is not None)

    def may_trade_more(self) -> bool:
        return sum(self.traded) < self.share_limit()

    def silver_limit(self) -> int:
        return self.limits().silver_limit + (self.special is not None)

    def table_size(self) -> int:
        """A table is full at this many used fields."""
        return 6 if self.players == 5 else 5

    def sale_table_number(self) -> int:
        return sale_table_number(self.sale_adjustments)

    def bag_size(self) -> int:
        return sum(self.bag) + self.black_in_bag

    def share_value(self, seat: int) -> int:
        return sum(map(mul, self.shares[seat], self.price_list()))

    def trade(self, seat: int, colour: int, count: int) -> None:
        """Move shares from the market to behind a seat's screen, or back if `count` is negative."""
        self.market = added(self.market, colour, -count)
        self.shares = replaced(self.shares, seat, added(self.shares[seat], colour, count))

    def buy_bars(self, seat: int, bars: int) -> Payment:
        self.bars = added(self.bars, seat, bars)
        return self.pay(seat, BANK, bars * self.silver_price())

    def repay_debt(self, seat: int) -> None:
        """Any money that a player receives pays their debt first."""
        if amount := min(self.debt[seat], self.cash[seat]):
            self.debt = added(self.debt, seat, -amount)
            self.report("repay", "debt", seat=seat, money=self.pay(seat, BANK, amount))


def sale_table_number(sale_adjustments: int) -> int:
    """The sale tables come into play as 1, 2 and 3, and after that it is always 2."""
    return sale_adjustments + 1 if sale_adjustments < 3 else 2
