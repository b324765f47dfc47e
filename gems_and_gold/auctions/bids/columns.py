"""Which column holds the bid, the bidder and so on.

A column is taken if its header makes it the one candidate and its cells fit. Otherwise we ask.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from gems_and_gold.common.amounts import parse_amount

from .ids import is_nobody
from .layout import Layout
from .notes import ChoiceError, Findings, quoted
from .tables import BidTable
from .vocabulary import AUCTION_KEYS, PEOPLE, is_aside, is_plainly_a_bid, mentions_a_bid, words

_LARGEST_GROUP = 15  # a "group" with more students than this is a tutorial, not an auction
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*")
_STUDENT_NUMBER = re.compile(r"[a-z]{1,4}\d{3,}|\d{7,9}", re.I)
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


def choose_columns(layout: Layout, named: Mapping[str, Sequence[str]], findings: Findings) -> None:
    """Fill in ``layout``. ``named`` has the caller's choices, and the other roles are found."""
    table = layout.table
    for role, names in named.items():
        if role != "auction" and names:
            layout.columns[role] = [table.column(role, name) for name in names]
    for name in named.get("auction", ()):
        layout.auction[column := table.column("auction", name)] = name
        if table.rank("round", column) is not None or table.gives_a_design(column):
            layout.round.append(column)
    layout.is_grouped = len(layout.auction) > len(layout.round)
    if "auction" not in named:
        _find_auction(layout, findings)
    finders = {"bidder": _bidder, "value": _value, "worth": _worth, "role": _role, "bid": _bid}
    questions = []
    for role, find in finders.items():
        try:
            if role not in named and (found := find(layout)):
                layout.columns[role] = found
        except ChoiceError as question:
            questions.append(question)
    if questions:
        raise questions[-1]  # the bid first, since its answer may settle the others
    if "bid" not in named and not _is_plain(table, bid := layout.columns["bid"][0]):
        findings.about_file(f"The column {quoted(table.names[bid])} was taken for the bids.")


def _best(layout: Layout, role: str, ranks: dict[int, int], option: str = "") -> list[int]:
    """The one column of the best rank, if any. Two equally good ones are the caller's choice."""
    best = [column for column, place in ranks.items() if place == min(ranks.values())]
    if len(best) > 1:
        names = layout.table.headers(best)
        goes_with_bids = len(best) == len(layout.columns.get("bid", ()))
        likely = [names, *names] if goes_with_bids else names
        problem = f"Several columns could be the {role}."
        raise ChoiceError(problem, option or role, likely, columns=layout.table.names)
    return best


def _find_auction(layout: Layout, findings: Findings) -> None:
    table = layout.table
    for role in AUCTION_KEYS:
        if role == "treatment" and not table.is_lab:
            continue
        ranks = {at: n for at, n in layout.candidates(role).items() if _is_key(table, at, role)}
        for column in _best(layout, role, ranks, option="auction"):
            layout.auction[column] = role
            layout.is_grouped |= role in ("group", "auction")
            if role in ("treatment", "round"):
                layout.round.append(column)
    if not layout.is_grouped or table.is_room:
        return
    last = list(layout.auction)[-1]
    sizes = Counter(layout.keys()).values()
    name = quoted(table.names[last])
    if len(sizes) >= 4 and max(sizes) == 1 and len(layout.columns.get("bid", ())) < 2:
        findings.about_file(f"By the column {name}, each auction would have only one bid.")
        if table.rank("auction", last) != 0:  # "item" may merely count the rows
            del layout.auction[last]
            layout.is_grouped = "group" in layout.auction.values()
    elif layout.auction[last] == "group" and len(sizes) > 1 and median(sizes) > _LARGEST_GROUP:
        layout.is_grouped = table.is_lab
        findings.about_file(
            f"The column {name} gives auctions of about {median(sizes):,.0f} bidders. "
            "It may name classes, not auctions."
        )


def _is_key(table: BidTable, column: int, role: str) -> bool:
    """Whether its cells are labels or whole numbers. "Your group's bid" is no group."""
    if table.rank("bid", column) is not None or (
        role == "auction" and table.gives_a_design(column)
    ):
        return False
    if role in ("session", "treatment"):  # a row of units or a remark is no second session
        rows = (row for row in table.body if row.has_amount)
        return len({row.text(column) for row in rows} - {""}) > 1
    return role == "auction" or not any(map(_FRACTION.fullmatch, set(table.texts(column))))


def _bidder(layout: Layout) -> list[int]:
    """An id, or else a name, or else a login."""
    table = layout.table
    ranks: dict[int, int] = {}
    for tier, role in enumerate(PEOPLE):
        ranks = {at: 100 * tier + n for at, n in layout.candidates(role).items()} | ranks
    for column in layout.free:  # emails and student numbers are known under any header
        texts = table.texts(column)
        if table.has_role(column) or len(set(texts)) < max(2, len(texts) * 2 / 3):
            continue
        if all(map(_EMAIL.fullmatch, texts)):
            ranks[column] = 100 * len(PEOPLE) + column
        elif all(map(_STUDENT_NUMBER.fullmatch, texts)) and ranks:
            ranks[column] = 99
    if len(ranks) > 1:
        given = {at: [text for text in table.texts(at) if not is_nobody(text)] for at in ranks}
        # An id that few have filled in says less than a name that all have.
        half = max(map(len, given.values())) / 2
        ranks = {at: place for at, place in ranks.items() if len(given[at]) >= half}
        if any(len(set(texts)) < len(texts) for texts in given.values()):  # somebody came back
            ranks = {at: place for at, place in ranks.items() if not _counts_rows(table, at)}
    return _best(layout, "bidder", ranks)


def _counts_rows(table: BidTable, column: int) -> bool:
    texts = table.texts(column)
    counts = ([str(first + k) for k in range(len(texts))] for first in (0, 1))
    return words(table.names[column]) == "id" and texts in counts


def _value(layout: Layout) -> list[int]:
    table, bids = layout.table, layout.columns.get("bid", [])
    ranks = layout.candidates("value") or layout.candidates("cost")
    ranks = {at: place for at, place in ranks.items() if table.has_amounts(at)}
    asked = _bid_candidates(layout)
    if not bids and len(asked) == 1:  # "Given your value, what is your bid?" is the bid
        ranks.pop(asked[0], None)
    numbered = {_number_in(table.names[at]): at for at in ranks}
    partners = [_number_in(table.names[at]) for at in bids]
    if partners and len(numbered) == len(ranks) and all(n and n in numbered for n in partners):
        return [numbered[number] for number in partners]  # signal2 goes with bid2
    if len(ranks) > 1:  # beside a signal, the lot's one value is its worth
        ranks = {at: place for at, place in ranks.items() if not layout.is_shared(at)} or ranks
    return _best(layout, "value", ranks)


def _number_in(name: str) -> str:
    return "".join(filter(str.isdigit, words(name)))


def _worth(layout: Layout) -> list[int]:
    others = layout.candidates("value") if "value" in layout.columns else {}
    shared = [at for at in others if layout.is_shared(at)]
    ranks = layout.candidates("worth") or dict.fromkeys(shared, 0)
    return _best(
        layout, "worth", {at: n for at, n in ranks.items() if layout.table.has_amounts(at)}
    )


def _role(layout: Layout) -> list[int]:
    """A column that makes each row a bidder or the auctioneer, or else bidder A or bidder B."""
    for column in layout.candidates("role"):
        texts = {text.casefold() for text in layout.table.texts(column)} - {""}
        if texts in ({"bidder", "auctioneer"}, {"a", "b"}) and not layout.table.is_room:
            return [column]
    return []


def _bid(layout: Layout) -> list[int]:
    table, names = layout.table, layout.table.names
    found = _bid_candidates(layout)
    if len(found) > 1:
        raise ChoiceError(
            "Several columns could be the bid.",
            "bid",
            _ways_to_read(layout, found),
            columns=names,
            hint="A list is for bidders side by side, or for one question asked in two branches.",
        )
    doubt = _doubt(layout, found[0]) if found else ""
    if found and not doubt:
        return found
    if names == ["column 1"] and table.has_amounts(0):
        return [0]
    for column, name in enumerate(names):
        if not found and table.rank("bid", column) is not None and not table.has_amounts(column):
            raise ChoiceError(
                f"Nothing in the column {quoted(name)} is a bid.", "bid", columns=names
            )
    why = f" {quoted(names[found[0]])} {doubt}." if found else ""
    others = _unexplained(layout)
    likely: list[object] = [*table.headers(others[:3] + found)]
    if len(others) > 1 and layout.auction and len(set(layout.keys())) == len(table.body):
        likely.insert(0, table.headers(others[:12]))  # a row for each auction, so side by side
    hint = "" if why else "If the cells were split in the wrong places, give sep=."
    problem = f"No column looks like the bids.{why}"
    raise ChoiceError(problem, "bid", likely, columns=names, hint=hint)


def _ways_to_read(layout: Layout, columns: list[int]) -> list[object]:
    """Several bid columns all together or one at a time, the likeliest way first."""
    table = layout.table
    together, alone = table.headers(columns), table.headers(columns[:4])
    if all(sum(row.cell(at) != "" for at in columns) <= 1 for row in table.body):
        return [together]  # branches, of which one alone would lose the other's bids
    if "value" in layout.columns and "bidder" in layout.columns:
        return [*alone]  # a row is one bidder, with one value
    has_names = layout.is_headed("bidder", "name") or table.is_form
    are_alike = all(any(map(mentions_a_bid, table.wordings(at))) for at in columns)
    return [together, *alone] if are_alike and not has_names else [*alone, together]


def _bid_candidates(layout: Layout) -> list[int]:
    """The columns of amounts that are headed as bids, or else as an amount or a price."""
    table = layout.table
    ranks = {at: n for at, n in layout.candidates("bid").items() if table.has_amounts(at)}
    found = [at for at in ranks if ranks[at] < 2] or list(ranks)
    if len(found) > 1:  # "How did you choose your bid?" is answered in words, or by yes or no
        found = [at for at in found if table.holds_amounts(at) and not table.is_flag(at)] or found
        found = [at for at in found if _is_plain(table, at) or not layout.is_shared(at)] or found
    if len(found) == 1 and _may_have_rivals(table, found[0]):
        alike = (at for at in layout.free if any(map(mentions_a_bid, table.wordings(at))))
        others = sorted({*alike, *ranks} - {*found})
        found += [at for at in others if table.holds_amounts(at) and not layout.is_shared(at)]
    return found


def _may_have_rivals(table: BidTable, column: int) -> bool:
    """A "Bid against people" may stand beside one against the computer, and "Bids" may count."""
    return not _is_plain(table, column) or words(table.names[column]) == "bids"


def _is_plain(table: BidTable, column: int) -> bool:
    return table.names == ["column 1"] or any(map(is_plainly_a_bid, table.wordings(column)))


def _doubt(layout: Layout, column: int) -> str:
    """What in the data speaks against this column being each bidder's own bid."""
    table, values = layout.table, layout.columns.get("value", [])
    if table.is_room or table.is_form:
        return ""
    if layout.is_shared(column) and not any(map(layout.is_shared, values)):
        return "is the same for everyone in each auction, like a price"
    if table.rank("bid", column) == 0:
        return ""
    if table.is_flag(column):
        return "holds only 0 and 1, like a yes or no"
    if table.rank("bid", column) == 2 and not table.is_lab and _unexplained(layout):
        return "may be a result, and there are other amounts"
    if values and not _is_plain(table, column):
        rows = [(row.cell(column), row.cell(values[0])) for row in table.body[:1000]]
        pairs = {(parse_amount(bid).number(), parse_amount(value).number()) for bid, value in rows}
        shares = [bid / value for bid, value in pairs if bid and value]
        if len(shares) >= 4 and max(shares) - min(shares) < 1e-3 and shares[0] < 0.999:
            return "is one fixed share of the value, like a prediction"
    return ""


def _unexplained(layout: Layout) -> list[int]:
    """The free columns of amounts whose headers do not say that they are something else."""
    table = layout.table
    return [
        at
        for at in layout.free
        if table.holds_amounts(at) and not table.is_flag(at) and not table.has_role(at)
        if not any(is_aside(text) or mentions_a_bid(text) for text in table.wordings(at))
        if not _only_counts(table, at)
    ]


def _only_counts(table: BidTable, column: int) -> bool:
    """Whether it holds 1, 2, 3 and so on with none missing, as labels do and amounts do not."""
    texts = set(table.texts(column))
    return texts == {str(number + 1) for number in range(len(texts))}
