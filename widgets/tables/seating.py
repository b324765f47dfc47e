"""The form that starts a game: how many play, what they are called, and who is a bot."""

from collections.abc import Mapping, Sequence
from types import ModuleType

import ipywidgets

from gems_and_gold.game import NAMES
from gems_and_gold.search import Bot
from gems_and_gold.words import number_in

_PERSON = "a person"


class SeatingForm(ipywidgets.VBox):
    def __init__(self, counts: range, bots: ModuleType) -> None:
        """`bots` is the game's module of bots."""
        self._stock: dict[str, Bot] = {
            "a sensible bot": bots.heuristic_bot,
            "a strong bot": bots.search_bot,
            "a random bot": bots.random_bot,
        }
        self._bots = dict(self._stock)
        self.count = ipywidgets.Dropdown(options=counts, description="Players")
        self._names = [
            ipywidgets.Text(NAMES[seat], description=f"Name {seat + 1}")
            for seat in range(counts[-1])
        ]
        self._kinds = [ipywidgets.Dropdown(description="played by") for _ in self._names]
        self._rows = [ipywidgets.HBox(pair) for pair in zip(self._names, self._kinds, strict=True)]
        self._seed = ipywidgets.Text(description="Seed", placeholder="optional: repeats a deal")
        self.start = ipywidgets.Button(description="Start a new game")
        self.resume = ipywidgets.Button(
            description="Back to this game", tooltip="Carry on, with the seats played as above"
        )
        buttons = ipywidgets.HBox([self.start, self.resume], layout={"margin": "6px 0 0 88px"})
        super().__init__([self.count, *self._rows, self._seed, buttons])

    def fill(
        self, names: Sequence[str], bots: Mapping[int, Bot], *, is_resuming: bool = False
    ) -> None:
        """With a game to go back to, the button that would discard it is not the obvious one."""
        self.start.button_style = "" if is_resuming else "primary"
        self.resume.button_style = "primary" if is_resuming else ""
        own = {
            f"your bot in seat {seat}": bot
            for seat, bot in bots.items()
            if bot not in self._stock.values()
        }
        self._bots = self._stock | own
        labels = {id(bot): label for label, bot in self._bots.items()}
        self.count.value = len(names)
        for seat, (name, kind) in enumerate(zip(self._names, self._kinds, strict=True)):
            kind.options = [_PERSON, *self._bots]
            if seat < len(names):
                name.value = names[seat]
                kind.value = labels[id(bots[seat])] if seat in bots else _PERSON
            else:
                kind.value = next(iter(self._stock))
        self.show_rows()

    def show_rows(self) -> None:
        for seat, row in enumerate(self._rows):
            row.layout.display = None if seat < self.count.value else "none"

    def names(self) -> list[str]:
        typed = self._names[: self.count.value]
        return [name.value.strip() or NAMES[seat] for seat, name in enumerate(typed)]

    def bots(self, players: int) -> dict[int, Bot]:
        kinds = enumerate(kind.value for kind in self._kinds[:players])
        return {seat: self._bots[kind] for seat, kind in kinds if kind != _PERSON}

    def seed(self) -> int | None:
        typed = self._seed.value.strip()
        if typed and number_in(typed) is None:
            raise ValueError(f"The seed must be a whole number of up to 15 digits, not {typed!r}.")
        return number_in(typed)
