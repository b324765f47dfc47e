"""What stands in place of a debrief whose bids do not follow its values."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pandas as pd

from gems_and_gold.auctions.bids.notes import BidsWarning
from gems_and_gold.common.svg import safe, tag

from ..base.markup import button
from .parts import Text


class MismatchNotice(Text):
    """It names the likely causes, and has a button for a lecturer who knows the values are right.

    That word holds for those very bids and values, and not for the next file or the next seed.
    """

    def __init__(self, on_click: Callable[[str], object]) -> None:
        super().__init__(on_click=on_click)
        self._trusted = pd.DataFrame()

    def trust(self, bids: pd.DataFrame) -> None:
        self._trusted = bids.filter(["value", "bid"])

    def trusts(self, bids: pd.DataFrame) -> bool:
        return bids.filter(["value", "bid"]).equals(self._trusted)

    def show(self, mismatch: str | None) -> None:
        if mismatch is None:
            self.html = ""
            return
        self.html = tag(
            "div",
            tag("h3", "No debrief yet: check the values"),
            tag("p", safe(mismatch)),
            button("The values are right: show the debrief", "trust"),
            class_="gg-notice gg-mismatch",
            role="alert",
        )


@contextmanager
def without_warning() -> Iterator[None]:
    """For making a debrief whose mismatch, if it has one, the page will show."""
    with warnings.catch_warnings(action="ignore", category=BidsWarning):
        yield
