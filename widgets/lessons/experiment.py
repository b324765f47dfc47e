"""A long computation that waits to be asked for."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.display import display

from gems_and_gold.common import checks
from gems_and_gold.common.svg import Drawing, text

from ..base.panel import Panel


class Experiment(Panel):
    """A button named `label` that calls `work()`, and shows what it prints and returns.

    A `tournament` inside `work` brings its progress bar. For a loop of your own, wrap it in
    `tqdm.auto.tqdm(..., leave=False)`.

    >>> Experiment("Add up a million numbers", lambda: sum(range(1_000_000))).run()
    499999500000
    """

    def __init__(self, label: str, work: Callable[[], object]) -> None:
        if not callable(work):
            raise checks.impossible("work", work, "a function, with no brackets after its name")
        super().__init__()
        self.label, self._work = label, work
        self._is_done = False
        self._button = ipywidgets.Button(
            description=f"▶ {label}", button_style="primary", layout={"width": "fit-content"}
        )
        self._output = ipywidgets.Output()
        self._output.observe(self._drop_finished_bars, "outputs")
        self._result = ipywidgets.VBox()
        self._on_click(self._button, self._start)
        self._show(self._button, self._output, self._result)

    def run(self) -> Any:
        """Do the work here and now, and return its result without showing it."""
        return self._work()

    def _start(self) -> None:
        if self._is_done:  # the second half of a double click
            return
        self._button.disabled, self._button.description = True, f"Running: {self.label}"
        self._output.clear_output()
        try:
            result = self._captured()
        except KeyboardInterrupt:
            self._say("The experiment was interrupted.")
            return
        finally:
            self._button.disabled, self._button.description = False, f"▶ {self.label}"
        self._is_done, self._button.layout.display = True, "none"
        if isinstance(result, ipywidgets.Widget):
            self._result.children = (result,)

    def _captured(self) -> object:
        """Run inside the output area, which would swallow an exception that reached it."""
        with self._output:
            try:
                result = self._work()
                if isinstance(result, str):
                    print(result)
                elif result is not None and not isinstance(result, ipywidgets.Widget):
                    display(result)  # type: ignore[no-untyped-call]
                return result
            except (Exception, KeyboardInterrupt) as error:
                failure = error
        raise failure

    def _drop_finished_bars(self, _change: object) -> None:
        """A closed progress bar would come back as "model not found" at the next redraw."""
        self._output.outputs = tuple(o for o in self._output.outputs if not _is_closed(o))

    def _picture(self) -> Drawing:
        if self._is_done:
            return super()._picture()
        words = f"▶ {self.label} (runs when you press its button)"
        return Drawing(7 * len(words) + 16, 24, text(0, 16, words))


def _is_closed(output: dict[str, Any]) -> bool:
    view = output.get("data", {}).get("application/vnd.jupyter.widget-view+json")
    find = ipywidgets.widget_serialization["from_json"]
    return bool(view) and isinstance(find(f"IPY_MODEL_{view['model_id']}", None), str)
