"""A file's headers and first rows on the projector, without anybody's name."""

from gems_and_gold.auctions.bids.layout import Layout
from gems_and_gold.auctions.bids.notes import quoted
from gems_and_gold.auctions.bids.tables import is_moment
from gems_and_gold.auctions.bids.vocabulary import (
    PEOPLE,
    format_named,
    may_hold_a_name,
    mentions_a_bid,
    words,
)
from gems_and_gold.common.amounts import is_amount
from gems_and_gold.common.svg import tag

from ..base.html_table import table as html_table

_ROWS, _COLUMNS = 5, 60
_ID_DIGITS = 6  # a whole number this long, under an unknown header, may be a student's


def hidden_headers(layout: Layout | None) -> dict[str, str]:
    """What to show in place of each header that may be a name, as with bidders side by side."""
    if layout is None or layout.table.is_lab or layout.table.is_room:
        return {}
    table = layout.table
    unknown = [at for at, name in enumerate(table.names) if may_hold_a_name(name)]
    unknown = [at for at in unknown if table.wordings(at) and "?" not in table.names[at]]
    amounts = [at for at in unknown if table.holds_amounts(at)]
    has_rivals = len(amounts) > 1 and not table.is_form and not layout.is_headed("bidder", "name")
    hidden = [at for at in amounts if has_rivals or mentions_a_bid(table.names[at])]
    names = {word for at in hidden for word in words(table.names[at]).split()} - {"bid", "column"}
    hidden += [at for at in unknown if names & set(words(table.names[at]).split())]
    return {table.names[at]: f"column {at + 1}" for at in hidden}


def hide(text: str, headers: dict[str, str]) -> str:
    """A note or a question, with these headers replaced wherever it quotes them."""
    for header, shown in headers.items():
        text = text.replace(quoted(header), quoted(shown))
    return text


def first_rows(layout: Layout, *, shows_names: bool) -> str:
    """A table in which each text is "text 1", "text 2" and so on, unless names are shown."""
    table = layout.table
    headers = {} if shows_names else hidden_headers(layout)
    columns, texts = list(table.filled_columns)[:_COLUMNS], dict[str, str]()

    def shown(text: str, column: int) -> str:
        is_person = column in layout.columns.get("bidder", ())
        is_person |= any(table.rank(role, column) is not None for role in PEOPLE)
        is_person |= text.isdigit() and len(text) >= _ID_DIGITS and not table.has_role(column)
        is_harmless = (
            is_amount(text) or format_named(text) or (is_moment(text) and text[0].isdigit())
        )
        if shows_names or not text or (is_harmless and not is_person):
            return text[:30]
        return texts.setdefault(text, f"text {len(texts) + 1}")

    heads = [headers.get(name, name)[:40] for name in table.headers(columns)]
    rows = [[shown(row.text(at), at) for at in columns] for row in table.body[:_ROWS]]
    return tag("div", html_table(heads, rows), class_="gg-rows")
