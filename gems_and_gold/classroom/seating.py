"""Who plays with whom."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from gems_and_gold.classroom.activity import Activity, Seat
from gems_and_gold.common.draws import draw


def robot(place: int) -> Seat:
    return Seat(f"(robot {place + 1})", "robot")


def seat_everyone(
    activity: Activity[Any],
    here: Sequence[Seat],
    seed: int,
    number: int,
    kept: Iterable[Sequence[Seat]] = (),
) -> list[list[Seat]]:
    """Groups drawn at random, after any that are `kept`.

    In a kept group, a place whose student is away goes to a newcomer, or else to a robot.
    """
    by_id = {seat.student: seat for seat in here}
    groups = [[by_id.pop(seat.student, None) for seat in group] for group in kept]
    groups = [group for group in groups if any(group)]
    waiting = iter(sorted(by_id.values(), key=lambda seat: draw(seed, number, seat.name)))
    groups = [[seat or next(waiting, None) for seat in group] for group in groups]
    if rest := list(waiting):
        waiting = iter(rest)
        for students, robots in activity.seating(len(rest)):
            groups.append([*islice(waiting, students), *[None] * robots])
    return [[seat or robot(place) for place, seat in enumerate(group)] for group in groups]
