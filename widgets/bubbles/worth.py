"""What a share of Black Friday is worth if it is held to the end, over the game's price chart."""

import random
from typing import Any

import ipywidgets
import numpy as np
from scipy import stats

import goldgame
from gems_and_gold.common import checks, files
from gems_and_gold.common.colours import BLUE, ORANGE
from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import tag
from goldgame import COLOURS, State
from goldgame.bots import heuristic_bot
from goldgame.picture.timeline import adjustments, market_rows
from goldgame.setup.new_game import loads

from ..base.game_panel import GamePanel
from ..base.markup import Markup, button, row, upload_button
from ..base.plot import Plot
from ..labs.lab import Lab, timer

_AVERAGE = "average"
_BATCH, _MORE = 4, 50  # futures between two redraws, and for each press of the button


def final_prices(state: State, rng: random.Random) -> list[int]:
    """The share prices at the end of one future, played by bots from what a spectator knows."""
    state = state.view(None).sample_state(rng)
    while not state.is_over:
        if state.is_chance:
            moves, chances = zip(*state.chance_outcomes(), strict=True)
            state = state.play(rng.choices(moves, list(map(float, chances)))[0])
        else:
            state = state.play(heuristic_bot(state.view(state.to_move), rng))
    return list(state.prices.values())


class WorthChart(GamePanel, Lab):
    """A share's price over a game of Black Friday, beside what it would fetch at the end.

    From the start and from each adjustment, `heuristic_bot` plays all seats to the end `futures`
    times, knowing no more than a spectator did then. The chart shows the mean final price, with a
    95 % interval for that mean. It follows a game or a table, and can open a saved game.
    """

    _ENGINE = goldgame

    def __init__(self, game: Any, *, futures: int = 10) -> None:
        self._wanted = checks.whole("futures", futures, least=2, most=10_000)
        super().__init__(game)
        self._ends: dict[State, list[list[int]]] = {}
        self._share = ipywidgets.Dropdown(options=[_AVERAGE, *COLOURS], description="Share")
        self._in_silver = ipywidgets.Checkbox(description="Discount by silver", indent=False)
        self._actions = Markup(
            on_click=self._guarded(self._act), on_upload=self._guarded(self._open)
        )
        self._plot = plot = Plot(x="Turn", y="Dollars", width=880)
        plot.line("price", ORANGE, "Price")
        plot.intervals("error", BLUE)
        plot.line("worth", BLUE, "Held to the end (simulated, 95 % interval)", "dashed")
        plot.dots("worth", BLUE, size=9)
        self.figure = plot.figure
        self.figure.y_range.start = 0
        self._follow(game)
        while self._missing():
            self._simulate()
        self._lay_out([self._share, self._in_silver, self._actions], [plot])

    def _redraw(self) -> None:
        states = self.game.states
        start = next(state for state in states if not state.is_chance)
        moments = [start, *(states[moves.stop] for moves in adjustments(states))]
        self._ends = {state: self._ends.get(state, []) for state in moments}
        self._draw()

    def _missing(self) -> int:
        return sum(max(self._wanted - len(ends), 0) for ends in self._ends.values())

    def _simulate(self) -> None:
        for _ in range(min(_BATCH, self._missing())):
            number, (state, ends) = min(enumerate(self._ends.items()), key=lambda e: len(e[1][1]))
            ends.append(final_prices(state, random.Random(f"future {len(ends)} from {number}")))

    def _act(self, action: str) -> None:
        fewest = min(map(len, self._ends.values()))
        if action == "more":
            self._wanted = fewest + _MORE
        elif action == "stop":
            self._wanted = max(fewest, 2)
        else:
            self._simulate()
        self._draw()

    def _open(self, name: str, content: bytes) -> None:
        try:
            game = loads(content, name)
        except ValueError as error:
            self._say(str(error))
        else:
            self._switch_to(game)

    def _draw(self) -> None:
        share = self._share.value
        mix = np.array([share in (colour, _AVERAGE) for colour in COLOURS], dtype=float)
        mix /= mix.sum()
        rows = market_rows(self.game.states)
        self._plot.draw(
            "price", [r["turn"] for r in rows], [mix @ [r[c] for c in COLOURS] for r in rows]
        )

        points = [self._point(state, mix) for state, ends in self._ends.items() if len(ends) > 1]
        turns, prices, means, errors = np.array(points).reshape(-1, 4).T
        self._plot.draw("worth", turns, means)
        lows, highs = np.maximum(means - errors, 0), means + errors
        self._plot.draw("error", turns, means, low=lows, high=highs)
        if points:
            top = prices.argmax()
            self._tell(
                f"At turn {turns[top]:.0f} the price was {dollars(prices[top])}, and holding on "
                f"was worth {dollars(means[top])} ± {dollars(errors[top])}.",
                f"At the start, the price was {dollars(prices[0])} and holding on was worth "
                f"{dollars(means[0])} ± {dollars(errors[0])}. Each dot is the mean of at least "
                f"{min(len(ends) for ends in self._ends.values() if len(ends) > 1)} futures that "
                "bots played.",
            )
        else:
            self._tell("Simulating the rest of the game…")
        self._actions.html = self._buttons_now()

    def _point(self, state: State, mix: np.ndarray) -> tuple[float, float, float, float]:
        """The turn, the price, the mean final price and the half-width of its interval."""
        ends = np.array(self._ends[state]) @ mix
        if self._in_silver.value:  # the dollars today that buy as many bars as these at the end
            ends = ends * state.silver_price / state.rules.silver_track[-1]
        error = stats.t.ppf(0.975, len(ends) - 1) * ends.std(ddof=1) / len(ends) ** 0.5
        turn = market_rows([state])[0]["turn"]
        return turn, float(mix @ list(state.prices.values())), ends.mean(), float(error)

    def _buttons_now(self) -> str:
        total = self._wanted * len(self._ends)
        if missing := self._missing():
            bar = tag("progress", value=total - missing, max=total, aria_label="Futures played")
            return row(button("Stop", "stop"), bar, timer(f"play {missing}", 20))
        return row(
            button(f"Simulate {_MORE} more", "more", kind="primary"),
            upload_button("Open a saved game", files.MOST_BYTES, accept=".json"),
        )
