"""Text and bars that read from the back of the hall."""

from collections.abc import Mapping

from gems_and_gold.common.svg import safe, tag

from ..base.markup import Markup, source


class Board(Markup):
    """Markup that brings its style sheet with it."""

    _css = source(__file__, ".css")


def bars(counts: Mapping[str, int]) -> str:
    most = max(*counts.values(), 1)
    rows = (
        tag("span", safe(label))
        + tag("span", tag("i", " ", style=f"width: {85 * count / most:.1f}%"), tag("b", str(count)))
        for label, count in counts.items()
    )
    return tag("div", *rows, class_="gg-bars")
