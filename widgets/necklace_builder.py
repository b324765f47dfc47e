"""Click gems in and out of a necklace."""

from collections import Counter
from collections.abc import Iterable

from kolliergame import Necklace, Rules, best_necklace
from kolliergame.picture.necklace import bench

from .base.markup import Markup, button, quiet, row
from .base.panel import Panel


class NecklaceBuilder(Panel):
    """Lays out the best necklace from some `gems`, says why any is left over, and shows what each
    further gem would add.
    """

    def __init__(
        self, gems: Iterable[str] = ("opal", "opal", "ruby", "jade"), *, rules: Rules | None = None
    ) -> None:
        start = best_necklace(gems, rules=rules)
        self._rules = rules or Rules()
        super().__init__()
        self._held = Counter(start.gems + start.left_over)
        act = self._guarded(self._act)
        self._bench = Markup(on_click=act)
        advice = quiet("Click a gem on the necklace, or one left over, to take it away.")
        self._show(self._bench, Markup(row(button("Clear", "clear"), advice), on_click=act))
        self._redraw()

    @property
    def necklace(self) -> Necklace:
        """The necklace on show."""
        return best_necklace(self._held, rules=self._rules)

    def _do_add(self, name: str) -> None:
        cards = next(gem.cards for gem in self._rules.gems if gem.name == name)
        self._held[name] += self._held[name] < cards
        self._redraw()

    def _do_remove(self, name: str) -> None:
        self._held -= Counter([name])
        self._redraw()

    def _do_clear(self, _: str) -> None:
        self._held.clear()
        self._redraw()

    def _redraw(self) -> None:
        self._bench.draw(bench(self._held, self._rules), "A necklace and a tray of gems")
