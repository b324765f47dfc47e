"""Exercises that check themselves."""

import math
from numbers import Real


def check(answer: object, expected: object, *, tolerance: float = 0.0, hint: str = "") -> None:
    """Print whether `answer` is right, without giving `expected` away.

    None is an exercise not yet tried. Numbers may be off by `tolerance`, and text is compared
    without regard to case or outer spaces.
    """
    if answer is None:
        print("Your turn: replace None with your answer, then run this cell again.")
    elif _matches(answer, expected, tolerance):
        print("✓ Right.")
    elif isinstance(expected, Real) and not isinstance(answer, Real):
        print("✗ The answer is a number: write it with no quotes, commas or dollar sign.")
    else:
        print(f"✗ Not yet. {hint}".strip())


def _matches(answer: object, expected: object, tolerance: float) -> bool:
    if isinstance(answer, Real) and isinstance(expected, Real):
        return math.isclose(answer, expected, abs_tol=tolerance)
    if isinstance(answer, str) and isinstance(expected, str):
        return answer.strip().casefold() == expected.strip().casefold()
    return type(answer) is type(expected) and answer == expected
