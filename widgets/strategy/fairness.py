"""Like bots in every seat: does the seat matter, and does a house rule change that?"""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

import ipywidgets
import pandas as pd

from gems_and_gold import tournament, win_rates
from gems_and_gold.common.checks import impossible, whole
from gems_and_gold.engine.bot_games import check_entries

from ..base.markup import button
from ..labs.lab import Lab, timer
from .rates import RatePlot, verdict

_DEFAULT = "Default"
_BATCH = 20  # games between two redraws, so that the controls stay alive
_MORE = 200


class FairnessLab(Lab):
    """Win rates by seat, under the default rules and under any one of the named `variants`.

    It plays `games` games for each setting, and more at the press of a button.
    """

    def __init__(
        self,
        game: ModuleType,
        *,
        variants: Mapping[str, Any] | None = None,
        players: int = 4,
        games: int = 100,
    ) -> None:
        new_game = check_entries(game, {})
        if variants is not None and not isinstance(variants, Mapping):
            raise impossible("variants", variants, "a dict of names and Rules")
        if _DEFAULT in (variants or {}):
            raise ValueError(f"{_DEFAULT!r} names the default rules: give that variant another.")
        rule_sets = {_DEFAULT: None, **(variants or {})}
        for rules in rule_sets.values():
            new_game(players, rules=rules, seed=0)
        games = whole("games", games, least=1, most=100_000)

        super().__init__()
        self._game, self._rule_sets, self._first_games = game, rule_sets, games
        self._batches: dict[tuple[int, str, str], list[pd.DataFrame]] = {}
        self._wanted = games
        self._players = ipywidgets.Dropdown(
            options=list(game.rules.PLAYERS), value=players, description="Players"
        )
        self._bots = ipywidgets.Dropdown(options=["heuristic", "random"], description="Bots")
        self._rules = ipywidgets.Dropdown(options=list(rule_sets), description="Rules")
        self._actions = self._buttons(self._act)
        self._rates = RatePlot(["Default rules", "The house rule chosen"])
        for control in (self._players, self._bots, self._rules):
            self._watch(control, self._start_afresh)
        while self._played(_DEFAULT) < games:
            self._play_batch(_DEFAULT)
        controls = [self._players, self._bots, self._rules, self._actions]
        self._lay_out(controls, [self._rates.plot])

    def _shown(self) -> list[str]:
        return list(dict.fromkeys([_DEFAULT, self._rules.value]))

    def _batches_of(self, variant: str) -> list[pd.DataFrame]:
        return self._batches.setdefault((self._players.value, self._bots.value, variant), [])

    def _played(self, variant: str) -> int:
        return sum(map(len, self._batches_of(variant))) // int(self._players.value)

    def _play_batch(self, variant: str) -> None:
        batches, bot = self._batches_of(variant), f"{self._bots.value}_bot"
        results = tournament(
            self._game,
            dict.fromkeys("ABCDEF"[: self._players.value], getattr(self._game.bots, bot)),
            games=min(_BATCH, self._wanted - self._played(variant)),
            rules=self._rule_sets[variant],
            seed=len(batches),
            rotate=False,
            progress=False,
        )
        batches.append(results)

    def _start_afresh(self) -> None:
        self._wanted = max(self._first_games, *map(self._played, self._shown()))
        for variant in self._shown():
            if not self._played(variant):
                self._play_batch(variant)

    def _act(self, action: str) -> None:
        behind = min(self._shown(), key=self._played)
        if action == "more":
            self._wanted = self._played(behind) + _MORE
        elif action == "stop":
            self._wanted = 0
        elif self._played(behind) < self._wanted:
            self._play_batch(behind)

    def _draw(self) -> None:
        shown, players = self._shown(), self._players.value
        tables = [win_rates(pd.concat(self._batches_of(name)), by="seat") for name in shown]
        self._rates.show(tables, players)
        headline, detail = verdict(tables[-1], players)
        self._tell(f"{shown[-1]}. {headline}" if len(shown) > 1 else headline, detail)
        played = list(map(self._played, shown))
        if min(played) < self._wanted:
            self._actions.html = button("Stop", "stop") + timer(f"play {sum(played)}", 30)
        else:
            self._actions.html = button(f"Play {_MORE} more", "more", kind="primary")
