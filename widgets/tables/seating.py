"""The form that starts a game: how many play, what they are called, and who is a bot."""

from collections.abc import Mapping, Sequence
from types import ModuleType

import ipywidgets

from gems_and_gold.common.words import number_in
from gems_and_gold.engine.game import NAMES
from gems_and_gold.engine.search import Bot
from gems_and_gold.engine.state import check_seat

PERSON, _OWN_BOT = "person", "own bot"  # in `Game.seats`, where any other is a stock bot's name
# The label of each stock bot, by its name in a game's `bots`. The first is the default.
STOCK = {
    "heuristic_bot": "a medium bot",
    "easy_bot": "an easy bot",
    "search_bot": "a hard bot",
    "random_bot": "a random bot",
}


def seats_of(bots: Mapping[int, Bot], players: int, module: ModuleType) -> tuple[str, ...]:
    """Who plays each seat, in the words that a saved game keeps."""
    names = {id(getattr(module, name)): name for name in STOCK}
    return tuple(names.get(id(bots[s]), _OWN_BOT) if s in bots else PERSON for s in range(players))


def bots_of(seats: Sequence[str], module: ModuleType) -> dict[int, Bot]:
    """The reverse. A file cannot hold somebody's own bot, so the default one stands in."""
    return {
        seat: getattr(module, kind if kind in STOCK else next(iter(STOCK)))
        for seat, kind in enumerate(seats)
        if kind != PERSON
    }


def checked_bots(bots: object, players: int) -> dict[int, Bot]:
    if not isinstance(bots, Mapping):
        raise ValueError("bots must map seats to bots, such as {1: heuristic_bot}.")
    for seat, bot in bots.items():
        check_seat(seat, players)
        if seat is None or not callable(bot):
            raise ValueError(f"The bot for seat {seat} must be a function bot(view, rng).")
    return dict(bots)


class SeatingForm(ipywidgets.VBox):
    def __init__(self, counts: range, bots: ModuleType) -> None:
        """`bots` is the game's module of bots."""
        self._stock: dict[str, Bot] = {label: getattr(bots, name) for name, label in STOCK.items()}
        self._bots = dict(self._stock)
        self.count = ipywidgets.Dropdown(options=counts, description="Players")
        self._names = [
            ipywidgets.Text(NAMES[seat], description=f"Name {seat + 1}")
            for seat in range(counts[-1])
        ]
        self._kinds = [  # only a screen reader hears these labels
            ipywidgets.Dropdown(description=f"Who plays {seat + 1}") for seat in range(counts[-1])
        ]
        self._rows = [ipywidgets.HBox(pair) for pair in zip(self._names, self._kinds, strict=True)]
        self._seed = ipywidgets.Text(description="Seed", placeholder="optional: repeats a deal")
        self.start = ipywidgets.Button(description="Start a new game")
        self.resume = ipywidgets.Button(
            description="Back to this game", tooltip="Carry on, with the names and seats above"
        )
        self.beside = ipywidgets.Button(
            description="Start beside a real board",
            tooltip="People play every seat, and enter the cards or cases that they draw",
        )
        self.note = ipywidgets.HTML()
        buttons = ipywidgets.HBox([self.start, self.resume]), ipywidgets.HBox([self.beside])
        super().__init__([self.count, *self._rows, self._seed, self.note, *buttons])
        self.add_class("gg-seating")

    def fill(self, names: Sequence[str], bots: Mapping[int, Bot]) -> None:
        own = {
            f"your bot in seat {seat}": bot
            for seat, bot in bots.items()
            if bot not in self._stock.values()
        }
        self._bots = self._stock | own
        labels = {id(bot): label for label, bot in self._bots.items()}
        self.count.value = len(names)
        for seat, (name, kind) in enumerate(zip(self._names, self._kinds, strict=True)):
            kind.options = [f"a {PERSON}", *self._bots]
            if seat < len(names):
                name.value = names[seat]
                kind.value = labels[id(bots[seat])] if seat in bots else f"a {PERSON}"
            else:
                kind.value = next(iter(self._stock))
        self.show_rows()

    def offer_way_back(self, has_game: bool) -> None:
        """With a game to go back to, the button that would leave it is not the obvious one."""
        self.resume.layout.display = None if has_game else "none"
        self.start.button_style, self.resume.button_style = "" if has_game else "primary", "primary"

    def show_rows(self) -> None:
        for seat, row in enumerate(self._rows):
            row.layout.display = None if seat < self.count.value else "none"

    def names(self) -> list[str]:
        typed = self._names[: self.count.value]
        return [name.value.strip() or NAMES[seat] for seat, name in enumerate(typed)]

    def bots(self) -> dict[int, Bot]:
        kinds = enumerate(kind.value for kind in self._kinds[: self.count.value])
        return {seat: self._bots[kind] for seat, kind in kinds if kind in self._bots}

    def seed(self) -> int | None:
        typed = self._seed.value.strip()
        if typed and number_in(typed) is None:
            raise ValueError(f"The seed must be a whole number of up to 15 digits, not {typed!r}.")
        return number_in(typed)
