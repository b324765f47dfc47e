"""Everything that lies on a Kollier table."""

from dataclasses import dataclass

from gems_and_gold.counts import Counts
from gems_and_gold.state import Draft

from .bases import BASES
from .necklace import necklace_value, worth
from .rules import Rules


@dataclass(slots=True)
class Position(Draft):
    """`View` describes these fields. Here a gem is its index in `rules.gems`."""

    BASES = BASES

    rules: Rules
    bank: int
    gems: tuple[Counts, ...]
    deck: Counts
    set_aside: Counts
    bank_gems: Counts
    given: Counts
    second_deck: bool = False
    round: int = 1
    auctioneer: int = 0
    lot: tuple[int, ...] = ()
    format: str | None = None
    price: int = 0
    buyer: int | None = None
    passed: tuple[int, ...] = ()

    def scores(self) -> tuple[int, ...]:
        return tuple(necklace_value(hand, self.rules) for hand in self.gems)

    def no_gems(self) -> Counts:
        return (0,) * len(self.deck)

    def lot_value(self) -> int:
        return sum([self.rules._values[gem] for gem in self.lot])

    def lot_names(self) -> tuple[str, ...]:
        return tuple(self.rules._names[gem] for gem in self.lot)

    def gems_pay(self) -> bool:
        return self.round >= self.rules.gem_payment_from_round

    def means(self, seat: int) -> int:
        """The most that a seat could pay in an open auction."""
        return self.cash[seat] + (worth(self.gems[seat], self.rules) if self.gems_pay() else 0)

    def still_due(self) -> int:
        """The cash that the buyer owes on top of the gems given. There is no change."""
        return max(self.price - worth(self.given, self.rules), 0)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players
