"""What every chart of a game can do: follow the game, hand over its data, and save itself."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets
from bokeh.models import LegendItem

from gems_and_gold.common import colours
from gems_and_gold.common.svg import shorten

from ..base.game_panel import GamePanel
from ..base.panel import Panel
from ..base.plot import Plot
from ..base.saving import Saveable

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]


class _Saving(Saveable, Panel):
    def _as_file(self, suffix: str) -> str:
        self._catch_up_all()
        return super()._as_file(suffix)


class GameChart(_Saving, GamePanel):
    """A live chart. `figure` is its Bokeh figure, and any change to it shows at once."""

    _COLUMNS: tuple[str, ...] | None = None  # for a chart that may have no rows

    @property
    def figure(self) -> Any:
        self._catch_up()
        return self._figure

    @figure.setter
    def figure(self, figure: Any) -> None:
        self._figure = figure

    def _rows(self) -> list[Row]:
        raise NotImplementedError

    def data(self) -> "pd.DataFrame":
        """The numbers behind the chart."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=self._COLUMNS and list(self._COLUMNS))


class SeatLines:
    """A line for each player on one plot, told apart by colour, dash and marker."""

    def __init__(self, plot: Plot, x: str, y: str, *, markers: bool = True) -> None:
        self._plot = plot
        self._names: Sequence[str] = ()
        self._renderers = []
        for seat, colour in enumerate(colours.SEATS):
            name = f"seat {seat}"
            plot.source(name, (x, y, "player"))
            drawn = [plot.line(name, colour, dash=colours.DASHES[seat], x=x, y=y, line_width=2.5)]
            if markers:
                drawn.append(
                    plot.dots(name, colour, marker=colours.MARKERS[seat], x=x, y=y, size=7)
                )
            self._renderers.append(drawn)
        tips = [("player", "@player"), (x, f"@{x}"), (y, f"@{y}{{$0,0}}")]
        plot.hover([drawn[-1] for drawn in self._renderers], tips)
        plot.legend.update(ncols=3, spacing=3)
        plot.dollars_along_y()

    def show(self, rows: list[Row], names: Sequence[str]) -> None:
        if names != self._names:
            self._names = names
            legend = self._plot.legend
            others = [item for item in legend.items if item.name != "seat"]
            legend.items = others + [
                LegendItem(label={"value": shorten(name, 11)}, renderers=drawn, name="seat")
                for name, drawn in zip(names, self._renderers, strict=False)
            ]
        for seat in range(len(self._renderers)):
            self._plot.draw_rows(f"seat {seat}", [row for row in rows if row["seat"] == seat])


class ChartRow(_Saving):
    """Charts side by side."""

    def __init__(self, *charts: GameChart) -> None:
        super().__init__()
        for chart in charts:
            chart.layout.flex = f"{chart.figure.width} 1 0"
        self._show(ipywidgets.HBox(charts))
