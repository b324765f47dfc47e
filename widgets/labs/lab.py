"""What the labs share: a row of controls, a verdict in large type, and charts below."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets
import numpy as np
from scipy import stats

from gems_and_gold.common import checks
from gems_and_gold.common.svg import tag

from ..base.chart import Chart
from ..base.markup import Markup, unbroken
from ..base.panel import Panel
from ..base.plot import Plot
from ..base.saving import Saveable, SaveButton

TOP = 100
VALUES = stats.uniform(0, TOP)
AMOUNTS = np.arange(TOP + 1.0)


class _Verdict(Markup):
    """Says what the charts show, and carries the labs' style sheet."""

    _css = Path(__file__).with_suffix(".css")


class Lab(Saveable, Panel):
    """A subclass builds its parts, calls `_lay_out`, and redraws everything in `_draw`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("gg-lab")
        self._verdict = _Verdict()
        self._save_button = SaveButton(self)

    def _draw(self) -> None:
        raise NotImplementedError

    def _lay_out(self, controls: list[Any], pictures: list[Any]) -> None:
        """`pictures` are plots or widgets. Any control with a value redraws the lab."""
        for control in controls:
            if control.has_trait("value"):
                self._watch(control, self._draw)
        self._draw()
        row = ipywidgets.HBox(controls)
        row.add_class("gg-controls")
        parts = [Chart(p.figure) if isinstance(p, Plot) else p for p in pictures]
        self._show(row, self._verdict, ipywidgets.HBox(parts))

    def _show(self, *parts: Any) -> None:
        super()._show(*parts, self._save_button)

    def _buttons(self, act: Callable[[str], None]) -> Markup:
        def clicked(action: str) -> None:
            act(action)
            self._draw()

        return Markup(on_click=self._guarded(clicked))

    def _tell(self, headline: str, detail: str = "", *, then: str = "") -> None:
        """`then` is markup, such as a table."""
        words = tag("b", unbroken(headline)) + " " + unbroken(detail)
        self._verdict.html = tag("div", words, then, class_="gg-verdict", role="status")


def slider(label: str, name: str, value: int, least: int, most: int, step: int = 1) -> Any:
    """A slider of whole numbers. `name` is the option that `value` came from, for its error."""
    value = checks.whole(name, value, least=least, most=most)
    return ipywidgets.IntSlider(value, least, most, step, description=label, readout_format=",d")


def generator(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else checks.whole("seed", seed, least=0))


def timer(action: str, milliseconds: int) -> str:
    """Markup that clicks itself after a while, so an animation never blocks the kernel."""
    return tag("span", data_click=action, data_auto=milliseconds)
