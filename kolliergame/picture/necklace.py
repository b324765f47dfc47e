"""A jeweller's bench: a tray of gems, the best necklace, and the gems left over."""

from collections import Counter

from gems_and_gold.common.money import dollars
from gems_and_gold.common.svg import Drawing, at, centred, rect, shorten, text
from gems_and_gold.common.words import plural
from gems_and_gold.engine.board_parts import GOLD, SERIF, caption

from ..necklace import Necklace, best_necklace, why_left_over
from ..rules import Rules
from .pieces import PLUSH, chain, cloth, gem

WIDTH = 860


def bench(held: Counter[str], rules: Rules) -> Drawing:
    necklace = best_necklace(held, rules=rules)
    body = _tray(held, necklace, rules) + _strung(necklace, rules) + _left_over(necklace, rules)
    return Drawing(WIDTH + 28, 452, cloth(WIDTH + 28, 452, at(14, 12, body)))


def _clickable(action: str, label: str) -> dict[str, object]:
    return {"data_click": action, "aria_label": label, "role": "button", "tabindex": 0}


def _tray(held: Counter[str], necklace: Necklace, rules: Rules) -> str:
    pitch = WIDTH // max(len(rules.gems), 10)
    middle, size = pitch // 2 - 2, 14 if pitch > 70 else 11
    parts = [caption(0, 13, "Click a gem to add it. Under each: what one more would add.")]
    for i, (name, _, cards) in enumerate(rules.gems):
        spare = cards - held[name]
        gain = best_necklace(held + Counter([name]), rules=rules).value - necklace.value
        card = (
            rect(
                2,
                0,
                pitch - 6,
                106,
                rx=8,
                fill=PLUSH,
                stroke=GOLD,
                stroke_width=2.5 if spare and gain else 0.4,
            ),
            gem(middle, 28, name, rules, 19),
            centred(middle, 60, shorten(name, 10), size),
            centred(middle, 77, f"+{dollars(gain)}" if spare else "", size, font_weight="bold"),
            centred(middle, 95, f"{spare} left", 12, opacity=0.75),
        )
        state = _clickable(f"add {name}", f"Add {name}") if spare else {"opacity": 0.4}
        parts.append(at(pitch * i, 22, *card, **state))
    return "".join(parts)


def _strung(necklace: Necklace, rules: Rules) -> str:
    if not necklace.gems:
        advice = "No necklace yet: it needs a pair of like gems, and a centre that is dearer."
        return centred(WIDTH / 2, 225, advice if rules.strict_centre else "No necklace yet.", 18)
    side = len(necklace.gems) // 2
    pitch = min(62, 380 / side)
    reach = pitch * (side + 0.8)

    def place(offset: float) -> tuple[float, float]:
        return WIDTH / 2 + offset, 245 - 95 * (offset / reach) ** 2

    (left, top), (right, _) = place(-reach), place(reach)
    curve = f"M{left:.0f} {top:.0f}Q{WIDTH // 2} 340 {right:.0f} {top:.0f}"
    parts = [chain(curve)]
    for i, name in enumerate(necklace.gems):
        size = 30 if i == side else round(min(23, pitch * 0.55))
        action = _clickable(f"remove {name}", f"Remove {name}")
        x, y = place((i - side) * pitch)
        parts.append(gem(x, y, name, rules, size, **action))
    kinds = plural(necklace.kinds, "kind")
    total = f"base values {dollars(necklace.base_value)} × {kinds} = {dollars(necklace.value)}"
    return "".join(parts) + centred(
        WIDTH / 2, 300, total, 22, font_weight="bold", font_family=SERIF, fill=GOLD
    )


def _left_over(necklace: Necklace, rules: Rules) -> str:
    counts = Counter(necklace.left_over)
    heading = f"Left over. As payment, all your gems are worth {dollars(necklace.worth)}."
    parts = [caption(0, 332, heading)] if counts else []
    columns = 4 if len(counts) > 9 else 3
    for i, (name, count) in enumerate(counts.items()):
        gems = f"{count} × {name}" if count > 1 else name
        reason = f"{gems}: {why_left_over(name, necklace, rules)}"
        parts.append(
            at(
                WIDTH // columns * (i % columns),
                338
                + (90 // -(-len(counts) // columns) if len(counts) > 9 else 30) * (i // columns),
                rect(0, 0, WIDTH // columns - 8, 28, fill_opacity=0),
                gem(15, 14, name, rules, 12),
                text(34, 19, reason, 14 if columns == 3 else 11),
                **_clickable(f"remove {name}", f"Remove {name}"),
            )
        )
    return "".join(parts)
