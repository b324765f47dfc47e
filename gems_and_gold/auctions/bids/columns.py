"""Which row is the header, and which of its columns holds the bid, the bidder and so on."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from gems_and_gold.auctions.bids.amounts import is_amount

Cell = str | float
SAMPLE = 60  # how many rows are searched for the header


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, column: int) -> str:
        cell = self.cell(column)
        return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")

    @property
    def filled(self) -> int:
        return sum(cell != "" for cell in self.cells)


class Header(NamedTuple):
    names: list[str]
    body: int  # the position of the first row under it; 0 if the table has no header
    score: int = 0  # how many kinds of column it names
    has_bids: bool = False  # whether it names a bid column, with an amount under it


_ID = "(id|no|nr|number|nummer|code|name)"
_MONEY = "( (in )?(eur|euros?|usd|dollars?|gbp|chf))?"
_YOUR = "(your|my|private[rn]?|ihre?[nr]?|deine?[nr]?|meine?[nr]?)"
# For each role, the headers that name it, best first. They match a header's words.
_PATTERNS = {
    "bid": [
        f"(player )?(bids?|bid ?amount|gebote?|gebots(höhe|betrag)){_MONEY}",
        r".*\b(bids?|bidding|\w*gebote?|biete(n|st)?|offer)\b.*",
        f"(player )?(amount|betrag|price|preis){_MONEY}",
    ],
    "value": [
        f"(player )?(private ?)?(values?|valuation|signal|werte?|wertschätzung){_MONEY}",
        f"(player item value estimate|estimate|schätzung|zahlungsbereitschaft){_MONEY}",
        rf".*\b{_YOUR} (\w+ )?(value|valuation|signal|wert|wertschätzung|zahlungsbereitschaft)\b.*",
        r"(what|which|welchen?|wie)\b.*\b(value|worth|signal|wert)\b.*",
    ],
    "worth": [f"(worth|(true|common) value|wahrer wert){_MONEY}"],
    "bidder": [
        f"participant code|(bidder|bieter(in| in)?) ?{_ID}?",
        r"(.* )?(student ?(id|number|no)|matrikel ?(nummer|nr)|matriculation number)\b.*",
        rf"(.* )?{_YOUR} id\b.*",
        f"(student(in)?|participant|player|teilnehmer(in)?|spieler(in)?) ?{_ID}?",
        rf"(full |nick ?)?name \d|(.* )?{_YOUR} (full )?(nick)?name\b.*|wie heis+(t du|en sie)",
        "(full |nick ?)?name",
        r"(.* )?e ?mail( ?(address|adresse))?|user ?name|nutzername",
        "id",
    ],
    "auction": [f"(auction|auktion|lot|los)s? ?{_ID}?", f"(item|artikel) ?{_ID}?"],
    "session": ["session( code)?|sitzung"],
    "round": [f"(subsession )?(round|runden?|period) ?{_ID}?", r"(which|welche) (round|runde)\b.*"],
    "group": [
        f"group id in subsession|(group|gruppen?) ?{_ID}?",
        rf"(.* )?({_YOUR}|which|welcher?) (group|gruppe)\b.*",
    ],
}
_COMPILED = {role: [re.compile(text) for text in texts] for role, texts in _PATTERNS.items()}
# The marks of a quiz, and oTree's columns about a whole group, repeat the words of real columns.
_NEVER = re.compile(r"(points|punkte|feedback) .+|.+ (score|feedback|punktzahl)")
_ABOUT_A_BID = re.compile(
    r"(group|subsession|session) .*|.*\b(winning|equilibrium|why|warum)\b.*"
    r"|(highest|second|number of|num|n) .*|.* (time|date|id|count|rank)|höchstgebot"
)
_NOBODY = {"", "anonymous", "anonym"}


class ColumnError(ValueError):
    """A column must be named. It carries the choices, so that a widget can offer them."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(f"{message} The columns are: {', '.join(map(repr, columns))}.")
        self.columns = list(columns)


def words(name: str) -> str:
    """``"Bid_Amount (€)"`` as ``"bid amount"``."""
    name = re.sub(r"\(.*?\)", " ", unicodedata.normalize("NFC", name[:500]))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", name.casefold()))


def _same(name: str, other: str) -> bool:
    return " ".join(name.casefold().split()) == " ".join(other.casefold().split())


def _rank(role: str, name: str) -> int | None:
    """How well ``name`` fits ``role``: 0 is best, and None is not at all."""
    split = words(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))  # camelCase
    for text in (words(name), split):
        if _NEVER.fullmatch(text) or (role == "bid" and _ABOUT_A_BID.fullmatch(text)):
            return None
        for rank, pattern in enumerate(_COMPILED[role]):
            if pattern.fullmatch(text):
                return rank
    return None


def find_header(rows: Sequence[Row], bid: str | None) -> Header:
    """The row that names most kinds of column. Titles above it are narrower or name fewer."""
    rows = rows[:SAMPLE]
    if not rows:
        return Header([], 0)
    usual_width = median_high(row.filled for row in rows)
    best = Header([], 0)
    for position, row in enumerate(rows):
        has_amount = any(is_amount(cell) for cell in row.cells)
        if has_amount and best.has_bids and row.filled >= usual_width / 2:
            break
        header = _as_header(rows, position, bid)
        wide = row.filled > usual_width / 2
        if header.has_bids and (wide or header.score > 1):
            if not best.has_bids or header.score >= best.score:
                best = header
        elif wide and not (has_amount or best.has_bids):
            best = header if not best.names or header.score > best.score else best
    above = rows[: max(best.body - 1, 0)]
    if not best.names or (not best.score and any(is_amount(c) for r in above for c in r.cells)):
        width = max(len(row.cells) for row in rows)
        return Header([f"column {index + 1}" for index in range(width)], 0)
    return best


def _as_header(rows: Sequence[Row], position: int, bid: str | None) -> Header:
    row = rows[position]
    texts = [" ".join(row.text(index).split()) for index in range(len(row.cells))]
    names: list[str] = []
    for index, text in enumerate(texts):
        names.append(f"{text} (column {index + 1})" if text in names else text)
        names[-1] = names[-1] if text else f"column {index + 1}"
    bids = [
        index
        for index, name in enumerate(names)
        if (_same(name, bid) and texts[index] if bid else _rank("bid", name) is not None)
    ]
    others = [name for index, name in enumerate(names) if index not in bids]
    score = sum(any(_rank(role, name) is not None for name in others) for role in _PATTERNS)
    below = rows[position + 1 :]
    has_bids = any(is_amount(row.cell(index)) for index in bids for row in below)
    return Header(names, position + 1, score + bool(bids), has_bids)


def named_column(option: str, name: str, names: list[str]) -> int:
    """The column that the caller means by ``option=name``."""
    if name in names:
        return names.index(name)
    for index, candidate in enumerate(names):
        if _same(candidate, str(name)):
            return index
    raise ColumnError(f"There is no column {name!r} for {option}=.", names)


def guess_column(role: str, names: list[str], body: list[Row], taken: set[int]) -> int | None:
    """The one column that best fits ``role``. Two equally good ones are the caller's choice."""
    is_microsoft_form = not {"start time", "startzeit"}.isdisjoint(map(words, names))
    ranks = {
        index: rank
        for index, name in enumerate(names)
        if index not in taken
        and not (is_microsoft_form and words(name) == "id")  # which only counts the answers
        and (rank := _rank(role, name)) is not None
        and (role == "bid" or any(row.text(index).casefold() not in _NOBODY for row in body))
    }
    best = [index for index, rank in ranks.items() if rank == min(ranks.values())]
    if len(best) > 1 and role in ("bid", "value"):
        # "How did you choose your bid?" is answered in words.
        best = [index for index in best if any(is_amount(row.cell(index)) for row in body)] or best
    if len(best) > 1 and role != "worth":
        option = role if role in ("bid", "bidder", "value") else "auction"
        choices = " or ".join(f"{option}={names[index]!r}" for index in best)
        raise ColumnError(f"Several columns could be the {role}. Choose with {choices}.", names)
    return best[0] if best else None
