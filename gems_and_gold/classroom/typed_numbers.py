"""Numbers as students type them on a phone, with a decimal point or a decimal comma."""

import math

from gems_and_gold.classroom.limits import Refusal
from gems_and_gold.common.amounts import parse_amount


def typed_number(typed: str, what: str) -> float:
    """`what` names it in a refusal: "bid" gives "Type your bid as a number"."""
    amount = parse_amount(typed.strip())
    if amount.is_ambiguous:
        raise Refusal(f"{typed.strip()} can be read in two ways. Leave out thousands separators.")
    if (number := amount.number()) is None or not math.isfinite(number):
        raise Refusal(f"Type your {what} as a number, such as 12.50.")
    return number + 0.0
