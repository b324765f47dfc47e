"""A form that keeps every field just as it was typed, whether or not it makes sense yet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gems_and_gold.common.checks import impossible
from gems_and_gold.common.svg import safe, tag
from gems_and_gold.common.words import number_in
from gems_and_gold.engine.notation import tidy

from ...base.html_table import Cell, table
from ...base.markup import button, row, select

_YES_OR_NO = {"no": "no", "yes": "yes"}


class Form:
    """A field's key is its name in words, which errors and screen readers use.

    A change to a field sends "`verb` key=text", and a click on a tab sends "tab title".
    """

    def __init__(self, verb: str = "type") -> None:
        self.typed: dict[str, str] = {}
        self._kept: dict[str, str] = {}
        self.tab = ""
        self._verb = verb
        self._filled_in: Mapping[str, str] = {}  # what some blank fields stand for

    def enter(self, change: str) -> None:
        key, _, text = change.partition("=")
        self.typed[key] = text

    def fill(self, values: Mapping[str, object]) -> None:
        self.typed = {key: as_typed(value) for key, value in values.items()}

    def mark_kept(self) -> None:
        """What the fields hold is also somewhere else, such as in a file or a game."""
        self._kept = dict(self.typed)

    def has_news(self) -> bool:
        return self.typed != self._kept

    # Reading

    def text(self, key: str) -> str:
        return self.typed.get(key, "").strip()

    def number(self, key: str) -> int:
        if (number := number_in(tidy(self.text(key)))) is None:
            if not self.text(key):
                raise ValueError(f"Type a whole number for {key}.")
            raise impossible(key, self.text(key), "a whole number")
        return number

    def optional(self, key: str) -> int | None:
        return self.number(key) if self.text(key) else None

    def count(self, key: str) -> int:
        """A blank counts as none."""
        if (count := self.optional(key) or 0) < 0:
            raise impossible(key, count, "0 or more")
        return count

    def flag(self, key: str) -> bool:
        return self.text(key) == "yes"

    # Drawing

    def field(self, key: str, width: int = 4, *, is_number: bool = True) -> str:
        """`width` is in digits."""
        is_bad = is_number and self.text(key) and number_in(tidy(self.text(key))) is None
        return tag(
            "input",
            class_="gg-input",
            style=f"--digits: {width}",
            value=self.typed.get(key, ""),
            placeholder=self._filled_in.get(key),
            inputmode="numeric" if is_number else None,
            autocomplete="off",
            aria_label=key,
            aria_invalid="true" if is_bad else None,
            **self._wiring(key),
        )

    def menu(self, key: str, options: Mapping[Any, str] = _YES_OR_NO) -> str:
        choices = {str(value): words for value, words in options.items()}
        return select(key, choices, self.text(key), **self._wiring(key))

    def tabs(self, pages: Mapping[str, str]) -> str:
        shown = self.tab if self.tab in pages else next(iter(pages))
        titles = (button(title, f"tab {title}", chosen=title == shown) for title in pages)
        return row(*titles) + tag("div", pages[shown], class_="gg-page", data_key=shown)

    def _wiring(self, key: str) -> dict[str, Any]:
        return {"name": key, "data_change": f"{self._verb} {key}="}


def as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def labelled(words: str, control: str) -> str:
    return tag("label", tag("span", safe(words)), control, class_="gg-labelled")


def matrix(header: Iterable[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of fields. All is markup, and the first cell of each row is its heading."""
    cells = [map(Cell, line) for line in rows]
    return table(map(Cell, ["", *header]), cells, has_row_headings=True, class_="gg-matrix")
