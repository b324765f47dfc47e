"""Use a widget as a page would, with no browser: by the controls in its HTML."""

import re
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser

from widgets.base.chart import Chart
from widgets.base.markup import Markup
from widgets.base.panel import _parts
from widgets.steppers.transport import Transport


@lru_cache(64)
class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.elements, self.text = html, [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, **dict(attributes)})

    def handle_data(self, data):
        self.text += data + " "


def _pages(panel):
    return [(part, _Page(part.html)) for part in _parts(panel) if isinstance(part, Markup)]


def text(panel):
    return " ".join(" ".join(page.text for _, page in _pages(panel)).split())


def elements(panel):
    return [element for _, page in _pages(panel) for element in page.elements]


def actions(panel):
    """What can be clicked now."""
    return [e["data-click"] for e in elements(panel) if "data-click" in e and "disabled" not in e]


def click(panel, action, value=""):
    """Click a control that is on show. `value` is what its input or menu holds."""
    for part, page in _pages(panel):
        for element in page.elements:
            is_it = action in (element.get("data-click"), element.get("data-change"))
            if is_it and "disabled" not in element:
                return part.click(action + value, part.stamp)
    raise AssertionError(f"{action!r} is not among {actions(panel)}")


def source(figure, name):
    return figure.select_one({"name": name}).data


def on_page(panel, views=1):
    """Tell a panel that a page has begun to show it, or with -1, has stopped."""
    panel._banner._receive(None, {"views": views}, [])


def part(panel, name):
    """The part with the class `gg-<name>` in the page, such as "moves" or "KollierTable"."""
    return next(found for found in _parts(panel) if f"gg-{name}" in found._dom_classes)


def on_show(widget):
    """The widget and all its parts, but for those that are hidden."""
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from on_show(child)


def control(panel, label):
    """The ipywidgets button or field on show with that label, or None."""
    return next((it for it in on_show(panel) if getattr(it, "description", "") == label), None)


def options(panel, label):
    """The menu with that label, as {value: words}."""
    for _, page in _pages(panel):
        if found := re.search(f'<select[^>]*aria-label="{label}".*?</select>', page.html):
            entries = re.findall('<option value="(.*?)".*?>(.*?)</option>', found[0])
            return {unescape(value): unescape(words) for value, words in entries}
    return {}


def automatic(panel):
    """What the page is about to click by itself, or None."""
    return next((e["data-click"] for e in elements(panel) if "data-auto" in e), None)


def upload(markup, name, content):
    markup._receive(None, {"upload": name}, [content])


def figure(panel):
    """The Bokeh figure of the first chart on show."""
    return next(found.figure for found in on_show(panel) if isinstance(found, Chart))


def transport(stepper):
    """The stepper's buttons, whose `index` is the step on show, out of `length`."""
    return next(found for found in on_show(stepper) if isinstance(found, Transport))
