"""First, back, next, last, autoplay and a scrubber, all working from the keyboard too."""

from pathlib import Path

import anywidget
import traitlets


class Transport(anywidget.AnyWidget):
    """The page moves `index` by itself, so a burst of clicks reaches Python as a few changes."""

    _esm = Path(__file__).with_suffix(".js")
    index = traitlets.Int().tag(sync=True)
    length = traitlets.Int(1).tag(sync=True)
