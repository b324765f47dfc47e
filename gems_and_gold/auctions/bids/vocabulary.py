"""The headers under which people and programs put a bid, a bidder, a value and so on."""

import re
import unicodedata
from functools import lru_cache

_ID = "(id|no|nr|num|number|nummer|code)"
_ID_OR_NAME = f"({_ID}|name)"
_MONEY = "( (in )?(eur|euros?|usd|dollars?|gbp|chf|ecu|points|tokens))?"
_YOUR = "(your|my|own|private[rn]?|ihre?[nr]?|deine?[nr]?|meine?[nr]?)"
_PERSON = (
    "(bidder|bieter(in| in)?|student(in)?|participant|player|subject|subj|sub|teilnehmer(in)?"
    "|spieler(in)?|proband|seller|supplier)"
)
# For each role, the headers that name it, best first. They match a header's words.
_PATTERNS = {
    "bid": [
        f"(player )?(bids?|bid ?amount|gebote?|gebots(höhe|betrag)){_MONEY}",
        r".*\b(bids?|bidding|\w*gebote?|biete(n|st)?|offer|drop ?out price)\b.*",
        f"(player )?(amount|betrag|price|preis|b){_MONEY}",
    ],
    "value": [
        f"(player )?(private ?)?(values?|valuation|signal|werte?|wertschätzung)( \\d+)?{_MONEY}",
        f"(player )?((item )?(value )?estimate|schätzung|zahlungsbereitschaft){_MONEY}",
        rf".*\b{_YOUR} (\w+ )?(value|valuation|signal|wert|wertschätzung|zahlungsbereitschaft)\b.*",
        r"(what|which|welchen?|wie)\b.*\b(value|worth|signal|wert)\b.*",
        "(player )?((item|resale|induced|redemption|assigned|drawn|bidder|buyer|use|priv|my) ?"
        f"(value|val|valuation|signal)|val|v|pv|ipv|sig|wtp|willingness to pay){_MONEY}",
    ],
    "cost": [
        rf"(player )?(private |production )?(costs?|kosten){_MONEY}"
        rf"|.*\b{_YOUR} (\w+ )?(costs?|kosten)\b.*"
    ],
    "worth": [
        f"(group )?(worth|(true|common|actual) ?(value|val|worth)|wahrer wert){_MONEY}",
        f"group (item |prize )?value{_MONEY}",
    ],
    "id": [
        "participant code",
        f"(bidder|bieter(in)?) ?{_ID}",
        rf"(.* )?(student ?{_ID}|matr(ikel)? ?(nummer|nr)|matrikel|matric(ulation)? {_ID})\b.*",
        rf"(.* )?{_YOUR} (\w+ )?id\b.*",
        f"(player )?({_PERSON}|user|candidate|roll|exam|campus|net|sis) ?{_ID}|id (number|nummer)",
        "id|sid|uid|kennung|external (data )?reference",
    ],
    "person": ["bidder|bieter(in| in)?", _PERSON, "participant label"],
    "name": [
        f"{_PERSON} ?name",
        rf"(full |nick ?)?name \d|(.* )?{_YOUR} (full )?(nick)?name\b.*|wie heis+(t du|en sie)",
        "(user full |full |nick ?)?name|vollständiger name",
    ],
    "login": [r"(.* )?e ?mail( ?(address|adresse))?|user ?name|nutzername|anmeldename|login"],
    "auction": [
        f"(auctions?|auktion|auc|lots?|los) ?{_ID_OR_NAME}?",
        f"(items?|artikel) ?{_ID_OR_NAME}?",
    ],
    "role": ["(player )?(role|rolle|type)"],
    "winner": ["(player )?(is |has )?(winner|won|wins?|gewinner|gewonnen)"],
    "session": [f"(session|sitzung) ?{_ID}?"],
    "treatment": [f"treatment ?{_ID}?"],
    "round": [
        f"(subsession )?(round|runden?|periode?) ?{_ID}?",
        r"(which|welche) (round|runde)\b.*",
        f"(rnd|rd|trial) ?{_ID}?",
    ],
    "group": [
        f"group id in subsession|(group|gruppen?) ?{_ID_OR_NAME}?",
        rf"(.* )?({_YOUR}|which|welcher?) (group|gruppe)\b.*",
        f"(grp|gr|gid|market|markt|pair|table|tisch) ?{_ID}?",
    ],
    "attempt": [f"(attempt|versuch|try|submission) ?{_ID}?"],
    "time": [
        "(submitted|submission|completed|completion|recorded|end|finished)( (at|on|time|date))?"
        "|time ?stamp|zeitstempel|fertigstellungszeit|beendet|abgegeben( am)?",
        "(date ?)?time|date|datum|zeit(punkt)?|uhrzeit|created( at)?|start(ed)?( on| time| date)?",
    ],
}
ROLES = tuple(_PATTERNS)
PEOPLE = ("id", "person", "name", "login")  # the roles that say who bid, best first
AUCTION_KEYS = ("session", "treatment", "round", "group", "auction")  # together they name one
_COMPILED = {role: [re.compile(text) for text in texts] for role, texts in _PATTERNS.items()}
# The marks of a quiz repeat the words of its questions.
_MARKS = re.compile(r"(points|punkte|feedback) .+|.+ (score|feedback|punktzahl)")
_ABOUT_A_BID = re.compile(
    r"(group|subsession|session) .*|.*\b(winning|equilibrium|why|warum|confiden\w+|how sure)\b.*"
    r"|(how (many times|often)|have you|did you)\b.*"
    f"|(highest|number of|num|n) .*|.* (time|date|{_ID}|count|rank|order|shading)"
    r"|.*(höchst|gleichgewichts|mindest|durchschnitts)gebot"
)
# These make a label somebody else's bid, or nobody's. A question may use them in passing.
_NOT_MADE = re.compile(
    r"\b(pred|predict\w*|theor\w*|optimal\w*|opt|nash|ne|bne|rnne|rn|eq|eqm|equil|benchmark"
    r"|expected|belief|guess\w*|forecast|prognose|suggested|recommended|highest|high|top|best"
    r"|lowest|win|winner|average|avg|mean|median|others?|rivals?|opponents?|partner"
    r"|computer|previous|prev|lag\w*|min|minimum|reserve|ratio|diff|dev\w*|increment)\b"
)
_ASKS_FOR_A_BID = re.compile(r"\b(your (\w+ )?(bid|offer)|you (\w+ ){0,2}(bid|offer))\b(?! will)")
_COMPUTED = re.compile(r"bid ?(/| - | minus ) ?val|val\w* ?(/| - | minus ) ?bid|bid.{0,5}%", re.I)
_PLAIN = re.compile(
    rf"(({_YOUR}|player|actual|sealed|final|first|second|price|max|maximum|submitted|the|amount|value"
    rf"|of|in|bids?|offer|gebot|betrag|preis|b|drop|out|dropout|round|\d+){_MONEY}( |$))+"
)
_ASKS_FOR_A_BELIEF = re.compile(r"\b(predict\w*|guess|you (think|expect|believe)|theor\w*)\b")
_DESIGN = re.compile(
    r"((\w+ ){0,3}|(which|what|welche\w?) (\w+ ){0,3})(format|treatment|condition|mechanism|variant"
    r"|version|scenario|arm|rule|info(rmation)?|auction type|type of auction|behandlung"
    r"|bedingung|auktions(form|format|typ|art))( \w+| (are|were|did|was|waren|hatten) .*)?"
)
_FORMATS = {
    "first-price": re.compile(r"(sealed (bid )?)?(first|1 st) ?price.*|fp(a|sb)?|erstpreis\w*"),
    "second-price": re.compile(
        r"(sealed (bid )?)?(second|2 nd) ?price.*|sp(a|sb)?|vickrey.*|zweitpreis\w*"
    ),
    "dutch": re.compile(r"(dutch|holländische?)( auction| auktion| clock)?"),
    "english": re.compile(r"(english|englische?)( auction| auktion| clock)?"),
    "all-pay": re.compile(r"all ?pay( auction)?"),
}
_TRAIT = re.compile(
    r"\b(age|alter|gender|sex|geschlecht|year|stud(y|ies)|studien\w+|\w*semester|major|degree|class"
    r"|program(me)?|course|faculty|department|school|college|section|tutor\w*|seminar|cohort|level"
    r"|country|nationality|language|sprache|experience)\b"
)
_OPINION_OR_RESULT = re.compile(
    r"\b(comments?|remarks?|notes?|kommentar|bemerkung|feedback|consent|agree|prefer\w*|why|reason"
    r"|favou?rite|confiden\w+|risk|strategy|profit|payoff|earnings|gain|loss|gewinn|paid|rank"
    r"|position|score|grade|points|result|outcome|status|(over|under)bid\w*|shading|efficient|valid|late)\b"
)
_ADDRESSES_THE_BIDDER = re.compile(r"\b(you|your|sie|ihre?|du|deine?)\b")
_PLACE = re.compile(
    r"^(which|what|your|welche\w?) (team|table|room|pair|market|auction|lot|item)\b"
)


@lru_cache(maxsize=50_000)
def words(name: str) -> str:
    """``"Bid_Amount (€)"`` as ``"bid amount"``."""
    name = re.sub(r"\(.*?\)", " ", unicodedata.normalize("NFC", name[:500]))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", name.casefold()))


@lru_cache(maxsize=50_000)
def rank(role: str, name: str) -> int | None:
    """How well the header ``name`` fits ``role``: 0 is best, and None is not at all."""
    spellings = _spellings(name)
    if any(_MARKS.fullmatch(text) for text in spellings):
        return None
    if role == "bid" and (any(map(_is_no_bid, spellings)) or _is_glossed_as_no_bid(name)):
        return None
    fits = (
        place
        for text in spellings
        for place, pattern in enumerate(_COMPILED[role])
        if pattern.fullmatch(text)
    )
    return next(fits, None)


def is_plainly_a_bid(name: str) -> bool:
    """Whether a header says no more than "bid". ``bid_shading`` may be anything."""
    return rank("bid", name) == 0 or any(
        _PLAIN.fullmatch(text) or _ASKS_FOR_A_BID.search(text) or re.search(r"\bbiete", text)
        for text in _spellings(name)
    )


def mentions_a_bid(name: str) -> bool:
    """Whether it speaks of anybody's bid at all."""
    return any(_COMPILED["bid"][1].fullmatch(text) for text in _spellings(name))


def may_hold_a_name(name: str) -> bool:
    """Whether a header has words that no kind of column explains, as "Bid Ada" has."""
    if is_design(name) or is_aside(name) or _PLAIN.fullmatch(words(name)):
        return False
    return not any(
        pattern.fullmatch(words(name))
        for role in ROLES
        if role != "bid"
        for pattern in _COMPILED[role]
    )


def is_design(name: str) -> bool:
    """Whether it asks under which format or treatment a bid was made."""
    return any(_DESIGN.fullmatch(text) for text in _spellings(name)) and not is_aside(name)


@lru_cache(maxsize=1000)
def format_named(text: str) -> str:
    """The format that a cell such as "First price" or "SPA" names, or else ""."""
    return next((name for name, form in _FORMATS.items() if form.fullmatch(words(text))), "")


def is_aside(name: str) -> bool:
    """Whether it is a fact about a student, such as "Year of study", an opinion or a result."""
    return is_trait(name) or any(map(_OPINION_OR_RESULT.search, _spellings(name)))


def is_trait(name: str) -> bool:
    return any(map(_TRAIT.search, _spellings(name)))


def is_a_question(name: str) -> bool:
    return "?" in name or _ADDRESSES_THE_BIDDER.search(words(name)) is not None


def asks_for_a_place(name: str) -> bool:
    """Whether it is like "Which table are you at?"."""
    return _PLACE.search(words(name)) is not None and not is_aside(name)


def _spellings(name: str) -> tuple[str, str]:
    return words(name), words(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))  # camelCase


def _is_no_bid(text: str) -> bool:
    if _ABOUT_A_BID.fullmatch(text):
        return True
    if asked := _ASKS_FOR_A_BID.search(text):
        return bool(_ASKS_FOR_A_BELIEF.search(asked[0]))
    return bool((_NOT_MADE if len(text.split()) <= 5 else _ASKS_FOR_A_BELIEF).search(text))


def _is_glossed_as_no_bid(name: str) -> bool:
    """Whether it is like ``Bid (predicted)`` or ``Bid/Value``, whose signs ``words`` would drop."""
    if _COMPUTED.search(name[:500]):
        return True
    gloss = re.search(r"\(([^\W\d]+)\)", name[:500])
    return gloss is not None and _is_no_bid(f"{gloss[1].casefold()} bid")
