"""Each player's chance of winning through a game, with the costliest moves as numbered pins."""

from collections.abc import Sequence

from gems_and_gold.common.colours import SEATS
from gems_and_gold.common.svg import Drawing, at, centred, shorten, tag, text, tooltip
from gems_and_gold.engine.reviews import Verdict

_WIDTH, _HEIGHT = 900, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 880, 48, 244
_DASHES = ("none", "10 5", "2 4", "10 4 2 4", "5 5", "16 4")
_PIN = "#b3261e"


def chance_chart(
    points: Sequence[tuple[int, Sequence[float]]],
    names: Sequence[str],
    seat: int,
    pins: Sequence[Verdict],
) -> Drawing:
    """`points` are steps, each with every seat's chance. A pin stands at the chance after the
    better move, and its stem reaches down to the chance after the move made.
    """
    last = max(points[-1][0], 1)

    def x(step: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * step / last

    def y(chance: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * chance

    parts = [
        at(14, y(0.5), centred(0, 0, "Chance of winning", transform="rotate(-90)")),
        centred(x(last / 2), _HEIGHT - 10, "Step of the game"),
    ]
    for percent in range(0, 101, 25):
        level = y(percent / 100)
        parts.append(_line([(_LEFT, level), (_RIGHT, level)], stroke="currentColor", opacity=0.2))
        parts.append(text(_LEFT - 6, level + 4, f"{percent} %", 13, text_anchor="end"))
    spacing = next((size for size in (1, 5, 10, 25, 50, 100) if last <= 10 * size), last // 5)
    parts += [centred(x(step), _BOTTOM + 14, step, 13) for step in range(0, last + 1, spacing)]
    for own, name in enumerate(names):
        width = 4 if own == seat else 2
        look = {"stroke": SEATS[own], "stroke_width": width, "stroke_dasharray": _DASHES[own]}
        path = [(x(step), y(chances[own])) for step, chances in points]
        parts.append(_line(path, **look))
        parts.append(tag("circle", cx=path[-1][0], cy=path[-1][1], r=width + 1, fill=SEATS[own]))
        key = _line([(0, 0), (30, 0)], **look) + text(36, 5, shorten(name, 11))
        parts.append(at(_LEFT + 135 * own, 14, key))
    for number, pin in reversed(list(enumerate(pins, 1))):
        across, top, foot = x(pin.step), y(pin.best_win_rate), y(pin.win_rate)
        label = f"Try mistake {number} again"
        parts.append(
            tag(
                "g",
                tooltip(label),
                _line([(across, foot), (across, top - 12)], stroke="currentColor", stroke_width=2),
                _line(
                    [(across - 5, top), (across + 5, top)], stroke="currentColor", stroke_width=2
                ),
                tag("circle", cx=across, cy=foot, r=4),
                tag("circle", cx=across, cy=top - 15, r=10, fill=_PIN, stroke="#fff"),
                centred(across, top - 15, number, fill="#fff", font_weight="bold"),
                data_click=f"try {pin.step}",
                role="button",
                tabindex=0,
                aria_label=label,
            )
        )
    return Drawing(_WIDTH, _HEIGHT, "".join(parts))


def _line(points: Sequence[tuple[float, float]], **look: object) -> str:
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag("polyline", points=corners, fill="none", stroke_linejoin="round", **look)
