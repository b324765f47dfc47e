"""Read and use a widget as a user would, with no browser: by what it has on show."""

import re
import time
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser

from ipywidgets import Widget

from widgets.base.chart import Chart
from widgets.base.markup import Markup
from widgets.steppers.transport import Transport


@lru_cache(64)
class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, **dict(attributes)})

    def handle_data(self, data):
        self.words += data.split()


# Finding


def parts(widget, kind=Widget):
    """The widget and all its parts of this kind, hidden or not."""
    found = [widget] if isinstance(widget, kind) else []
    return found + [it for child in getattr(widget, "children", ()) for it in parts(child, kind)]


def on_show(widget, kind=Widget):
    """As `parts`, but for those that are hidden."""
    if widget.layout.display == "none":
        return []
    found = [widget] if isinstance(widget, kind) else []
    return found + [it for child in getattr(widget, "children", ()) for it in on_show(child, kind)]


def part(panel, name):
    """The part with the class `gg-<name>` in the page, such as "moves" or "KollierTable"."""
    return next(it for it in parts(panel) if f"gg-{name}" in it.get_state()["_dom_classes"])


def control(panel, label):
    """The button, slider, box or menu with that label, or else one whose label or placeholder
    begins so, or else the menu that offers it. None if there is no such thing on show.
    """
    shown = on_show(panel)
    labels = {it: getattr(it, "description", "") or getattr(it, "placeholder", "") for it in shown}
    found = [it for it in shown if labels[it] == label]
    found += [it for it in shown if labels[it].startswith(label)]
    found += [it for it in shown if label in getattr(it, "options", ())]
    return found[0] if found else None


def transport(stepper):
    """The stepper's buttons, whose `index` is the step on show, out of `length`."""
    return on_show(stepper, Transport)[0]


# Reading


def html(panel):
    return "".join(markup.html for markup in on_show(panel, Markup))


def text(panel):
    return " ".join(_Page(html(panel)).words)


def all_text(panel):
    """With the hidden parts, which reach the page too."""
    return " ".join(word for markup in parts(panel, Markup) for word in _Page(markup.html).words)


def notices(panel):
    """The words of every warning and refusal on show."""
    found = re.findall(r'<(\w+) class="gg-notice[^>]*>(.*?)</\1>', html(panel), re.DOTALL)
    return " ".join(word for _, inside in found for word in _Page(inside).words)


def elements(panel):
    return [it for markup in on_show(panel, Markup) for it in _Page(markup.html).elements]


def actions(panel):
    """What can be clicked now."""
    return [e["data-click"] for e in elements(panel) if "data-click" in e and "disabled" not in e]


def automatic(panel):
    """What the page is about to click by itself, or None."""
    return next((e["data-click"] for e in elements(panel) if "data-auto" in e), None)


def options(panel, label):
    """The HTML menu with that label, as {value: words}."""
    found = re.search(f'<select[^>]*aria-label="{label}".*?</select>', html(panel))
    entries = re.findall('<option value="(.*?)".*?>(.*?)</option>', found[0]) if found else []
    return {unescape(value): unescape(words) for value, words in entries}


def charts(panel):
    """The Bokeh figures on show."""
    return [chart.figure for chart in on_show(panel, Chart)]


def drawn(panel, name):
    """The data of the one series on show with this name."""
    (source,) = (found for figure in charts(panel) for found in figure.select(name=name))
    return source.data


# Using


def move(panel, label, value):
    control(panel, label).value = value


def choose(panel, label, words):
    control(panel, label).label = words


def click(panel, action, value=""):
    """Click an HTML control by its action. `value` is what its input or menu holds."""
    for markup in on_show(panel, Markup):
        for element in _Page(markup.html).elements:
            is_it = action in (element.get("data-click"), element.get("data-change"))
            if is_it and "disabled" not in element:
                return markup.click(action + value, markup.stamp)
    raise AssertionError(f"{action!r} is not among {actions(panel)}")


def press(panel, label, **typed):
    """Click the button whose label begins so, after typing in the boxes that it sends."""
    for markup in on_show(panel, Markup):
        if found := re.search(f"<button[^>]*>{re.escape(label)}", markup.html):
            (button,) = _Page(found[0]).elements
            texts = [typed.pop(name, "") for name in button.get("data-input", "").split()]
            assert not typed
            return click(markup, button["data-click"], "\n".join(texts))
    raise AssertionError(f"There is no button {label!r} in: {text(panel)}")


def tick(panel):
    """Let the page's timer click once. False if no timer is running."""
    if action := automatic(panel):
        click(panel, action)
    return bool(action)


def upload(panel, name, content):
    (markup,) = (it for it in on_show(panel, Markup) if "data-upload" in it.html)
    _send(markup, {"upload": name}, content)


def on_page(panel, views=1):
    """Tell a panel that a page has begun to show it, or with -1, has stopped."""
    _send(panel.children[0], {"views": views})


def _send(widget, message, *buffers):
    """A message from the page, as the kernel would hand it over."""
    data = {"method": "custom", "content": message}
    widget.comm.handle_msg({"content": {"data": data}, "buffers": list(buffers)})


def until(is_so):
    """Wait for what another thread is about to do."""
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, "It did not happen within a minute."
        time.sleep(0.02)
