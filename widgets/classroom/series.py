"""Several rounds on the projector: which format earned more, and what the class learnt."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from gems_and_gold.auctions.bids import SeriesDebrief
from gems_and_gold.auctions.bids.notes import ChoiceError, Note
from gems_and_gold.auctions.bids.seating import rounds_of
from gems_and_gold.auctions.bids.terms import UNRECORDED, likely_terms
from gems_and_gold.auctions.playable_models import Model
from gems_and_gold.common.svg import tag

from ..base.html_table import table
from ..base.markup import button, upload_button
from ..base.panel import Panel
from .debrief import money
from .mismatch import MismatchNotice, without_warning
from .parts import Text, line, paragraphs, reveal, warnings_box
from .reading_options import MOST_UPLOADED, check_upload, read_quietly
from .series_charts import FormatsChart, LearningChart

_PAGES = ("Formats", "Learning")
_PAIRS_IN_SIGHT = 6  # the rest are reached by scrolling


class SeriesPages(Panel):
    """It shows no name. An earlier class's export can be uploaded, and is laid over the charts."""

    def __init__(self) -> None:
        super().__init__()
        self.series: SeriesDebrief | None = None
        self.earlier: SeriesDebrief | None = None
        self._page = _PAGES[0]
        self._tabs = Text(on_click=self._guarded(self._go), layout={"flex": "1 0 auto"})
        self._upload = Text(
            upload_button("Lay an earlier class over it", MOST_UPLOADED),
            on_upload=self._guarded(self._uploaded),
        )
        self._warnings, self._results = Text(), Text()
        self._mismatch = MismatchNotice(self._guarded(self._trust))
        self._all_pages = ipywidgets.VBox(
            [line(self._tabs, self._upload), self._warnings, self._results]
        )
        reveal(self._all_pages, False)
        self._show(self._mismatch, self._all_pages)

    @cached_property
    def _charts(self) -> tuple[FormatsChart, LearningChart]:
        """Built when first needed, since most classes are debriefed one round at a time."""
        charts = FormatsChart(), LearningChart()
        *above, results = self._all_pages.children
        self._all_pages.children = [*above, *charts, results]
        return charts

    def load(
        self,
        bids: pd.DataFrame,
        auction: Model | Mapping[Any, Model] | None = None,
        *,
        seed: int = 0,
    ) -> None:
        """Raises ValueError, and keeps what it showed, if these bids cannot be debriefed."""
        with self._lock, without_warning():
            trust = self._mismatch.trusts(bids)
            self.series = SeriesDebrief(bids, auction, seed=seed, trust_values=trust)
            self._given = bids, auction, seed
            self._mismatch.show(self.series.mismatch)
            reveal(self._all_pages, self.series.mismatch is None)
            if self.series.mismatch is None:
                self._draw()

    def reset(self) -> None:
        self.earlier, self._page = None, _PAGES[0]

    def _trust(self, _action: str) -> None:
        bids, auction, seed = self._given
        self._mismatch.trust(bids)
        self.load(bids, auction, seed=seed)

    def _go(self, place: str) -> None:
        if place in _PAGES:
            self._page = place
        else:
            self.earlier = None
        self._draw()

    def _uploaded(self, _name: str, content: bytes) -> None:
        try:
            with without_warning():
                self.earlier = self._earlier_class(read_quietly(check_upload(content)))
        except ValueError as error:
            self._say(error.problem if isinstance(error, ChoiceError) else str(error))
        self._draw()

    def _earlier_class(self, bids: pd.DataFrame) -> SeriesDebrief:
        """A file that does not say its terms is taken to have had this class's."""
        assert self.series is not None
        if "terms" in bids:
            return SeriesDebrief(bids)
        models = {number: each.auction for number, each in self.series.debriefs.items()}
        terms = {}
        for number, rows in bids.groupby(rounds_of(bids).to_numpy()):
            if (model := likely_terms(rows, models.values()) or models.get(number)) is not None:
                terms[number] = model
        if not terms:
            raise ValueError("That file has no rounds like these. Upload a live room's export.")
        earlier = SeriesDebrief(bids[rounds_of(bids).isin(list(terms))], terms)
        assumed = "The file does not say its terms, so they were taken to be this class's."
        earlier.notes.insert(0, UNRECORDED if "kind" in bids else Note(assumed, "warning"))
        return earlier

    def _draw(self) -> None:
        series, earlier = self.series, self.earlier
        assert series is not None
        tabs = [button(page, page, chosen=page == self._page) for page in _PAGES]
        tabs += [button("Take the earlier class off", "off")] if earlier else []
        self._tabs.html = tag("div", *tabs, class_="gg-row")
        beside = series.beside(earlier) if earlier else pd.DataFrame()
        notes = list(series.notes)
        if earlier:
            unlike = ["None of its rounds had the same terms."] if beside.empty else []
            notes += [
                Note(f"Earlier class: {note}", "warning") for note in [*unlike, *earlier.notes]
            ]
        self._warnings.html = warnings_box(notes)
        for page, chart in zip(_PAGES, self._charts, strict=True):
            reveal(chart, page == self._page)
        draw = self._draw_formats if self._page == _PAGES[0] else self._draw_learning
        self._results.html = draw(series, beside)

    def _draw_formats(self, series: SeriesDebrief, beside: pd.DataFrame) -> str:
        then = beside.reindex(series.formats.index, columns=["earlier_revenue"])
        is_bought = {series.is_procurement(name) for name in series.formats.index}
        takings = " or ".join("price" if bought else "revenue" for bought in sorted(is_bought))
        takings = takings.capitalize()
        self._charts[0].draw(series.formats, then["earlier_revenue"].to_numpy(float), takings)
        pairs: Any = series.differences.itertuples()
        rows = [
            [
                f"{pair.first} minus {_mid_sentence(pair.second)}",
                _about(pair.difference, pair.difference_margin),
                money(pair.equilibrium),
                _about(pair.excess, pair.excess_margin),
                _verdict(pair.excess, pair.excess_margin, "More than theory", "Less than theory"),
            ]
            for pair in pairs
        ]
        years: Any = beside.itertuples()
        rows += [
            [
                f"{year.Index}: this class minus the earlier",
                money(year.revenue - year.earlier_revenue),
                money(year.revenue - year.earlier_revenue - year.change),
                _about(year.change, year.change_margin),
                _verdict(year.change, year.change_margin, "Higher in this class", "Lower in it"),
            ]
            for year in years
        ]
        apart = " A procurement's price is no revenue, so the two are not compared."
        apart = apart if len(is_bought) > 1 else ""
        if not rows:
            return paragraphs([Note(f"Play a round in another format to compare the two.{apart}")])
        heads = [takings, "The class", "Theory, same values", "The rest", ""]
        note = "± is half a 95 % interval. The rest is due to the bids, not to the values dealt."
        if len(rows) > _PAIRS_IN_SIGHT:
            note += f" Scroll the table for all {len(rows)} pairs."
        return _table(heads, rows, note + apart)

    def _draw_learning(self, series: SeriesDebrief, beside: pd.DataFrame) -> str:
        """The earlier class's first round in a format lies over this one's first, and so on."""
        then = pd.Series(np.nan, index=series.rounds.index)
        for name, theirs in beside.get("earlier_rounds", pd.Series()).items():
            assert self.earlier is not None
            for ours, other in zip(series.formats["rounds"][str(name)], theirs, strict=False):
                then.loc[ours] = self.earlier.rounds["distance"].loc[other]
        self._charts[1].draw(series.rounds, then.to_numpy())
        formats: Any = series.formats.itertuples()
        rows = [
            [
                each.Index,
                _about(each.gap, each.gap_margin),
                *(money(series.rounds["distance"].loc[each.rounds[at]]) for at in (0, -1)),
                _about(each.learning, each.learning_margin),
                _verdict(each.learning, each.learning_margin, "Came closer", "Moved away"),
            ]
            for each in formats
        ]
        heads = ["Format", "Bid minus theory", "Distance at first", "At last", "Fall", ""]
        note = "Distance is how far a bid is from the equilibrium, either way, on average."
        return _table(heads, rows, note)


def _mid_sentence(name: str) -> str:
    return name if name.startswith(("English", "Dutch")) else name[0].lower() + name[1:]


def _about(amount: float, margin: float) -> str:
    return money(amount) if math.isnan(margin) else f"{money(amount)} ± {money(margin)}"


def _verdict(amount: float, margin: float, above: str, below: str) -> str:
    if math.isnan(margin):
        return "Too few to tell"
    if abs(amount) <= margin or round(amount, 2) == 0:
        return "Could be chance"
    return above if amount > 0 else below


def _table(heads: Iterable[str], rows: Iterable[Iterable[str]], note: str) -> str:
    results = table(heads, rows, class_="gg-table gg-results")
    return tag("div", results, class_="gg-pairs", tabindex=0) + paragraphs([Note(note)])
