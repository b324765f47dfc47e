"""Amounts of money as people type them: ``12,5``, ``$1,200.50``, ``1'200.-``, ``EUR 7``."""

import math
import re
import unicodedata
from typing import NamedTuple

_CURRENCY = (
    r"(?:[a-z]{0,2}\$|[€£¥₹₩₽₺₪¢]|euros?|eur|usd|gbp|chf|cad|aud|nzd|jpy|cny|inr|sek|nok|dkk|pln"
    r"|czk|dollars?|pounds?|franken|s?fr\.?|kr\.?|zł|kč|points?|punkte?|tokens?|ecu)"
)
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY})? ?(?P<inner>[-+]?) ?"
    r"(?P<digits>[.,]?[0-9][0-9.,' ]*?)(?P<power>e[-+]?[0-9]+)?(?:[.,]-{1,2})?"
    rf" ?(?P<after>{_CURRENCY})?"
)
_LOOK_ALIKES = str.maketrans("−–—’`٬٫", "---'''.")
_DIRECTION_MARKS = dict.fromkeys([0x061C, 0x200E, 0x200F])
_WHOLE = re.compile(r"[0-9]{1,15}")
_PLAIN = re.compile(r"[0-9]{1,15}\.(?:[0-9]{1,2}|[0-9]{4,30})")


def _digits_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?P<mark>[{thousands}' ])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*"
    lakhs = rf"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"
    return re.compile(rf"(?P<whole>{grouped}|{lakhs}|[0-9]*)(?:[{decimal}](?P<part>[0-9]*))?")


_WITH_POINT = _digits_pattern(".", ",")
_WITH_COMMA = _digits_pattern(",", ".")


class Amount(NamedTuple):
    """What a text means with a decimal point, and with a decimal comma; None if it cannot."""

    with_point: float | None
    with_comma: float | None
    has_currency: bool = False

    @property
    def is_ambiguous(self) -> bool:
        """Whether it reads both ways, differently, as ``1,234`` does."""
        return None not in self[:2] and self.with_point != self.with_comma

    @property
    def decimal(self) -> str | None:
        """The decimal mark that its writer must have used, if the text shows it."""
        if (self.with_point is None) == (self.with_comma is None):
            return None
        return "." if self.with_comma is None else ","

    def number(self, decimal: str = ".") -> float | None:
        """The amount, or None if it is not one. ``decimal`` settles only an ambiguous text."""
        first, second = self[:2] if decimal == "." else (self.with_comma, self.with_point)
        return second if first is None else first


def parse_amount(cell: str | float) -> Amount:
    """Read one cell. A float is a workbook's own number, which needs no interpreting."""
    if isinstance(cell, float) or _WHOLE.fullmatch(cell):
        return Amount(float(cell), float(cell))
    if _PLAIN.fullmatch(cell):  # a short cut for nearly every cell of a large file
        return Amount(float(cell), None)
    if not cell.isascii() and any(
        unicodedata.category(letter) == "No" for letter in cell
    ):  # 10² is not 102
        return Amount(None, None)
    text = " ".join(plain_digits(cell).translate(_LOOK_ALIKES).lower().split())
    text = text.removeprefix("'")  # a spreadsheet's mark for "keep this as text"
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    match = _AMOUNT.fullmatch(text) if len(text) < 60 else None
    if match is None or (match["sign"] and match["inner"]):
        return Amount(None, None)
    currency = bool(match["before"] or match["after"])
    with_comma = None if "٫" in cell else _read(match, _WITH_COMMA)  # Arabic's own decimal mark
    return Amount(_read(match, _WITH_POINT), with_comma, currency)


def plain_digits(text: str) -> str:
    """``text`` in Unicode's plain forms, with the digits of any script as 0 to 9."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKC", text).translate(_DIRECTION_MARKS)
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)


def is_amount(cell: str | float) -> bool:
    return parse_amount(cell).number() is not None


def _read(amount: re.Match[str], pattern: re.Pattern[str]) -> float | None:
    digits = pattern.fullmatch(amount["digits"])
    if digits is None:
        return None
    whole = re.sub("[^0-9]", "", digits["whole"])
    if amount["power"] and whole != digits["whole"]:  # 1.234e5 has no thousands separator
        return None
    sign = amount["sign"] or amount["inner"]
    number = float(f"{sign}{whole}.{digits['part'] or 0}{amount['power'] or ''}")
    return number if math.isfinite(number) else None
