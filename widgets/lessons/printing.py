"""Widgets on paper. A handout runs its lesson after `%load_ext widgets.lessons.printing`."""

from collections.abc import Iterator
from typing import Any

import ipywidgets
from IPython.display import display

from gems_and_gold.common.svg import safe, tag

from ..base.html_table import table
from ..base.panel import Panel
from ..base.saving import Saveable
from ..base.static_picture import shown, words_in
from .experiment import Experiment
from .prediction import Prediction


def load_ipython_extension(shell: Any) -> None:
    """Paper has no buttons, so each experiment is run, and each widget brings its tables."""
    shell.display_formatter.ipython_display_formatter.for_type(Panel, _print)


def _print(panel: Panel) -> None:
    if isinstance(panel, Experiment):
        _publish(tag("p", tag("b", safe(f"Experiment: {panel.label}"))))
        result = panel.run()
        if isinstance(result, str):
            print(result)
        elif result is not None:
            display(result)  # type: ignore[no-untyped-call]
    elif isinstance(panel, Prediction):
        _publish(panel._repr_mimebundle_()["text/html"])
    else:
        _publish(panel._repr_mimebundle_()["text/html"] + "".join(_words(panel)))


def _words(widget: Any, *, is_lab: bool = False) -> Iterator[str]:
    """What a picture leaves out: tables, and a lab's verdict. Other words are about clicking."""
    if isinstance(widget, ipywidgets.Box):
        for part in shown(widget):
            yield from _words(part, is_lab=is_lab or isinstance(widget, Saveable))
        return
    for block in words_in(getattr(widget, "html", "")):
        if not isinstance(block, str):
            yield table(block[0], block[1:])
        elif is_lab:
            yield tag("p", safe(block))


def _publish(html: str) -> None:
    display({"text/html": html}, raw=True)  # type: ignore[no-untyped-call]
