"""When two student ids are the same, and the ids that stand in for a missing one or an auction."""

import re

from gems_and_gold.common.amounts import plain_digits


def canonical(student: object) -> str:
    """An id without what retyping changes: case, spaces, a number's script and leading zeros.

    Dealing and the search for repeats both use it, so two rows that were dealt one value are one
    bidder. Handed-out values depend on it.
    """
    if isinstance(student, str) and student.isalnum() and student.isascii() and student[0] != "0":
        return student.lower()  # a short cut for nearly every id of a large file
    text = "".join(plain_digits(str(student)).casefold().split())
    if not text or (not isinstance(student, str) and text in ("none", "nan", "<na>")):
        raise ValueError("A student id is empty, so no value can be dealt to it.")
    number = re.fullmatch(r"0*([0-9]+)(\.0)?", text)
    return number[1] if number else text


def is_nobody(text: str) -> bool:
    """Whether it is what a form or a student writes instead of an id."""
    return text.casefold() in ("", "anonymous", "anonym", "n/a", "#n/a", "-", "?")


def is_rounded(text: str) -> bool:
    """Whether it is like ``2.02601E+11``, which a spreadsheet makes of many different long ids."""
    return re.fullmatch(r"[0-9][.,][0-9]{1,6}E\+[0-9]{2}", text) is not None


def stand_in(row: int) -> str:
    """The id of a row that has none. Ids of this form are reserved."""
    return f"(row {row})"


def is_stand_in(student: object) -> bool:
    return re.fullmatch(r"\(row [0-9]+\)", str(student)) is not None


def auction_id(**fields: object) -> str:
    """One key for an auction that several fields identify.

    A seed breaks ties by this key, so its spelling is part of every stored room's results. The
    fields travel beside it, and are never read back out of it.

    >>> auction_id(round=2, group=5)
    'round 2, group 5'
    """
    return ", ".join(f"{name} {value}" for name, value in fields.items())
