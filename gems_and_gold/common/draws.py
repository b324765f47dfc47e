"""Random numbers that follow from a seed."""

import hashlib


def draw(*key: object) -> float:
    """A number strictly between 0 and 1 that depends only on ``key``, on every platform."""
    digest = hashlib.sha256(":".join(map(str, key)).encode()).hexdigest()
    return (int(digest[:13], 16) + 0.5) / 16**13
