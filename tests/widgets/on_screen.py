"""Read and use only what a widget has on show, by the words that a user sees."""

import html
import re

from widgets.base.chart import Chart
from widgets.base.markup import Markup


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def _markups(panel):
    return [part for part in visible(panel) if isinstance(part, Markup)]


def said(panel):
    words = re.sub("<[^>]*>", " ", " ".join(part.html for part in _markups(panel)))
    return " ".join(html.unescape(words).split())


def control(panel, label):
    """The slider, menu or box whose label begins so, or the menu that offers it."""
    for part in visible(panel):
        if getattr(part, "description", "").startswith(label):
            return part
    return next(part for part in visible(panel) if label in getattr(part, "options", ()))


def press(panel, label, **typed):
    """Click the button whose label begins so, after typing in the boxes that it sends."""
    for part in _markups(panel):
        if button := re.search(f"<button([^>]*)>{re.escape(label)}", part.html):
            attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', button[1]))
            texts = [typed.pop(name, "") for name in attributes.get("data-input", "").split()]
            assert not typed and "disabled" not in attributes
            return part.click(attributes["data-click"] + "\n".join(texts), part.stamp)
    raise AssertionError(f"There is no button {label!r} in: {said(panel)}")


def upload(panel, name, content):
    (part,) = [part for part in _markups(panel) if "data-upload" in part.html]
    part.comm.handle_msg(
        {
            "content": {"data": {"method": "custom", "content": {"upload": name}}},
            "buffers": [content],
        }
    )


def charts(panel):
    return [part.figure for part in visible(panel) if isinstance(part, Chart)]


def drawn(panel, name):
    """The data of the series with this name."""
    found = (figure.select_one({"name": name}) for figure in charts(panel))
    return next(source for source in found if source is not None).data
