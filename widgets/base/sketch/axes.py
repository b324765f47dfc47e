"""Where an axis puts each value, and how it labels its ticks."""

import math
from typing import Any

from .shapes import CannotDraw, Edge


def is_place(value: Any) -> bool:
    """Bokeh leaves a gap at None and NaN."""
    return isinstance(value, str | tuple | list | Edge) or (
        value is not None and math.isfinite(value)
    )


class Axis:
    """Called with a value, it gives the pixel, from `near` at the start to `far` at the end."""

    def __init__(self, figure: Any, name: str, values: list[Any], near: int, far: int) -> None:
        span, scale = getattr(figure, f"{name}_range"), getattr(figure, f"{name}_scale")
        self.model: Any = next((a for a in getattr(figure, f"{name}axis") if a.visible), None)
        if type(self.model).__name__ == "DatetimeAxis":
            raise CannotDraw("an axis of dates")
        self._near, self._far = near, far
        self._factors = list(getattr(span, "factors", []))
        self._is_log = type(scale).__name__ == "LogScale"
        if hasattr(span, "factors"):
            self._low, self._high = 0.0, float(len(self._factors) or 1)
        else:
            self._low, self._high = self._ends(span, values)

    def _ends(self, span: Any, values: list[Any]) -> tuple[float, float]:
        numbers = [self._number(value) for value in values if not isinstance(value, Edge)]
        low, high = min(numbers, default=0), max(numbers, default=1)
        padding = (high - low) * 0.04 or 1
        low, high = low - padding, high + padding
        if getattr(span, "flipped", False):
            low, high = high, low
        low = self._number(span.start) if is_place(span.start) else low
        high = self._number(span.end) if is_place(span.end) else high
        high = max(high, low + span.min_interval) if span.min_interval else high
        return low, low + 1 if high == low else high

    def _number(self, value: Any) -> float:
        if isinstance(value, tuple | list):
            return self._number(value[0]) + float(value[1])
        if isinstance(value, str):  # a factor that the axis lacks is out of sight
            return self._factors.index(value) + 0.5 if value in self._factors else -1e3
        return math.log10(max(value, 1e-300)) if self._is_log else float(value)

    def __call__(self, value: Any) -> int:
        if isinstance(value, Edge):
            return self._near if value is Edge.START else self._far
        share = (self._number(value) - self._low) / (self._high - self._low)
        # The odd offset keeps round data off the half-pixel, where platforms could differ.
        return round(self._near + (self._far - self._near) * share + 0.0137)

    def ticks(self) -> list[tuple[int, str]]:
        if self.model is None:
            return []
        names = self.model.major_label_overrides
        return [(self(tick), str(names.get(tick, self._label(tick)))) for tick in self._marked()]

    def _marked(self) -> list[Any]:
        ticker, (start, end) = self.model.ticker, sorted((self._low, self._high))
        if type(ticker).__name__ == "CategoricalTicker":
            return self._factors
        if hasattr(ticker, "ticks"):
            return [tick for tick in ticker.ticks if start <= self._number(tick) <= end]
        if self._is_log:
            powers = range(math.floor(start), math.ceil(end) + 1)
            steps = (1, 2, 5) if end - start < 2.5 else (1,)
            ticks = (k * 10.0**power for power in powers for k in steps)
            return [tick for tick in ticks if start <= self._number(tick) <= end]
        most = min(6, ticker.desired_num_ticks + 1)
        unit = 10 ** math.floor(math.log10((end - start) / most))
        step = next(unit * k for k in (1, 2, 5, 10) if (end - start) / (unit * k) <= most + 0.01)
        step = max(step, getattr(ticker, "min_interval", 0))
        first, last = math.ceil(start / step - 1e-9), math.floor(end / step + 1e-9)
        return [k * step for k in range(first, last + 1)]

    def _label(self, tick: Any) -> str:
        if isinstance(tick, str):
            return tick
        style = getattr(self.model.formatter, "format", "")
        is_numeral = type(self.model.formatter).__name__ == "NumeralTickFormatter"
        size, unit = abs(tick), ""
        if is_numeral and "%" in style:
            size, unit = size * 100, "%"
        elif size >= 1e6:
            size, unit = size / 1e6, "m"
        sign = "−" if tick < 0 else ""
        currency = "$" if "$" in style else ""
        return f"{sign}{currency}{size:,.10g}{unit}"
