"""A control experiment on Black Friday: the same deals, with one thing changed."""

from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any, NamedTuple

import ipywidgets
import numpy as np
import pandas as pd
from scipy import stats
from tqdm.auto import tqdm

import goldgame
from gems_and_gold import Game, play_game
from gems_and_gold.common import checks
from gems_and_gold.common.colours import DASHES, SEATS
from gems_and_gold.common.money import dollars
from goldgame.picture.timeline import adjustments

from ..base.html_table import table
from ..base.markup import Markup
from ..base.plot import Plot, plain
from ..labs.lab import Lab

_SHOWN = 20  # adjustments on the chart


class _Path(NamedTuple):
    """A game at its start and after each adjustment."""

    price: list[float]
    green_lead: list[float]
    crashes: list[int]


def _at(series: list[Any], adjustment: int) -> float:
    return float(series[min(adjustment, len(series) - 1)])


# Each has a label, a unit, and a way to read it from a game.
_MEASURES: dict[str, tuple[str, str, Callable[[_Path], float]]] = {
    "peak": ("Highest average price", "$", lambda path: max(path.price)),
    "boom": ("Average price after adjustment 4", "$", lambda path: _at(path.price, 4)),
    "green": ("Green's lead after adjustment 4", "$", lambda path: _at(path.green_lead, 4)),
    "crashed": (
        "Games with a crash by adjustment 7",
        "%",
        lambda path: 100 if _at(path.crashes, 7) else 0,
    ),
    "end": ("Average price at the end", "$", lambda path: path.price[-1]),
}


class ControlChart(Lab):
    """Plays `games` games of Black Friday in each of up to six named `arms`, and compares them.

    An arm is a bot for all four seats, or a pair of a bot and `Rules`. Every arm gets the same
    seeds, and the first is the one that the others are compared with. `measure` is the one shown
    first: "peak", "boom", "green", "crashed" or "end". `results` has them all, by arm and game.
    """

    def __init__(self, arms: Mapping[str, Any], *, games: int = 100, measure: str = "peak") -> None:
        if not isinstance(arms, Mapping) or not 1 <= len(arms) <= len(SEATS):
            raise checks.impossible("arms", arms, f"a dict of 1 to {len(SEATS)} names and bots")
        games = checks.whole("games", games, least=2, most=100_000)
        measure = checks.one_of("measure", measure, list(_MEASURES))
        paths: dict[str, list[_Path]] = {str(name): [] for name in arms}
        for seed in tqdm(range(games), leave=False, disable=games <= 20):
            for name, arm in arms.items():
                is_pair = isinstance(arm, tuple | list)
                bot, rules = checks.record(name, arm, ("bot", "rules")) if is_pair else (arm, None)
                game = play_game(goldgame, dict.fromkeys("ABCD", bot), rules=rules, seed=seed)
                paths[str(name)].append(_path(game))

        super().__init__()
        self.results = pd.DataFrame(
            {"arm": name, "game": seed} | {key: read(path) for key, (*_, read) in _MEASURES.items()}
            for name, own in paths.items()
            for seed, path in enumerate(own)
        )
        plot = Plot(x="Adjustment", y="Average share price ($)")
        self.figure = plot.figure
        for i, (name, own) in enumerate(paths.items()):
            plot.line(f"arm {i}", SEATS[i], plain(name), DASHES[i])
            # A line stops once half of its games have. Until then, an ended game keeps its price.
            steps = range(min(int(np.median([len(path.price) for path in own])), _SHOWN + 1))
            plot.draw(f"arm {i}", steps, [fmean(_at(p.price, step) for p in own) for step in steps])
        self.figure.y_range.start, plot.legend.ncols = 0, 2
        self.figure.xaxis.ticker.min_interval = 1
        options = [(label, key) for key, (label, *_) in _MEASURES.items()]
        self._measure = ipywidgets.Dropdown(options=options, value=measure, description="Measure")
        self._table = Markup()
        self._lay_out([self._measure], [plot, self._table])

    def _draw(self) -> None:
        label, unit, _ = _MEASURES[self._measure.value]
        by_arm = self.results.groupby("arm", sort=False)[self._measure.value]
        (first, base), *others = [(name, own.to_numpy()) for name, own in by_arm]
        rows, findings = [(first, _amount(base.mean(), unit), "")], []
        for name, own in others:
            gap = own - base
            error = stats.t.ppf(0.975, len(gap) - 1) * gap.std(ddof=1) / len(gap) ** 0.5
            difference = f"{_amount(gap.mean(), unit)} ± {error:.0f}"
            rows.append((name, _amount(own.mean(), unit), difference))
            side = "higher" if gap.mean() > 0 else "lower"
            findings.append(
                f"{name}: {side if abs(gap.mean()) > error else 'no clear difference'}."
            )
        self._table.html = table(["", "Mean", "Difference"], rows)
        self._tell(
            f"{label}, against “{first}”. {' '.join(findings)}" if others else f"{label}.",
            f"Each is {len(base)} simulated games, and ± gives a 95 % interval.",
        )


def _path(game: Game[goldgame.State]) -> _Path:
    states = game.states
    views = [states[i].view(None) for i in (0, *(moves.stop for moves in adjustments(states)))]
    return _Path(
        price=[fmean(view.prices.values()) for view in views],
        green_lead=[
            view.prices["green"] - fmean(p for c, p in view.prices.items() if c != "green")
            for view in views
        ],
        crashes=[view.crashes for view in views],
    )


def _amount(value: float, unit: str) -> str:
    return dollars(value) if unit == "$" else f"{round(value)} %".replace("-", "−")
