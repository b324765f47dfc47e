"""A file, an upload or pasted text as rows of cells, numbered as a spreadsheet numbers them."""

import csv
import io
import os
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

import clevercsv

from gems_and_gold.common.amounts import is_amount
from gems_and_gold.common.files import to_text

from .notes import ChoiceError
from .tables import Row, kinds_named
from .workbooks import SAVE_AGAIN, check_cells, read_workbook

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any]

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_ROWS = 1_000_000
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
_NO_SEPARATOR = "\x1f"
_SNIFFED = 10_000  # characters
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Sheet(NamedTuple):
    rows: list[Row]  # without the empty ones
    encoding: str = "utf-8"
    sep: str = ""
    sheets: Sequence[str] = ()  # all that the workbook has


def read_sheet(
    source: Source,
    bid: str | None,
    sheet: str | None = None,
    sep: str | None = None,
    encoding: str | None = None,
) -> Sheet:
    """Read ``source`` by its content, whatever it is called. ``bid`` helps to find the header."""
    data = content_of(source)
    if isinstance(data, bytes) and data.startswith(_ZIP):
        data = _unzipped(data)
    if isinstance(data, bytes) and data.startswith((_ZIP, _OLD_OFFICE)):
        rows, sheets = read_workbook(data, sheet, bid)
        _refuse_above(MAX_ROWS, len(rows) - 1, "rows")
        return Sheet(rows, sheets=sheets)
    text, used = _decoded(data, encoding) if isinstance(data, bytes) else (data, "utf-8")
    if "\0" in text or text.lstrip()[:9].lower().startswith(
        ("%pdf", "<!doctype", "<html", "<?xml")
    ):
        problem = f"This file is not a table of text, or has an unusual encoding. {SAVE_AGAIN}"
        raise ChoiceError(problem, "encoding")
    _refuse_above(MAX_ROWS, max(text.count("\n"), text.count("\r")) - 1, "rows")
    lines = io.StringIO(text.replace("\ufeff", "").rstrip("\x1a"), newline=None).readlines()
    if lines and (hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE)):
        sep, lines = sep or hint[1], lines[1:]  # Excel obeys this line, and does not show it
    if sep is not None and (len(sep) != 1 or sep in '"\r\n'):
        raise ValueError(f"sep must be one character, such as ';' or '\\t', not {sep!r}.")
    sep = sep or _separator(lines[:100])
    split = _split(lines, sep or _NO_SEPARATOR)
    if len(split) < len(lines):  # a cell of several lines, or else a stray quotation mark
        split = _split(lines, sep or _NO_SEPARATOR, strict=True)
    return Sheet([Row(at, cells) for at, cells in enumerate(split, 1) if any(cells)], used, sep)


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    try:
        return (data.decode(encoding), encoding) if encoding else to_text(data)
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is unknown. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeError:
        raise ChoiceError(f"The file is not valid {encoding} text.", "encoding") from None


def _refuse_above(limit: int, size: int, unit: str) -> None:
    if size > limit:
        raise ValueError(f"The file is too large: the limit is {limit:,} {unit}. Split it up.")


def content_of(source: Source) -> bytes | str:
    """The bytes of a file, or pasted text as it is."""
    data: bytes | str
    if isinstance(source, str) and (not source.strip() or re.search("[\n\r\t]", source)):
        data = source
    elif isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not os.path.exists(path):
            raise FileNotFoundError(f"There is no file {str(source)!r}, looking from {Path.cwd()}.")
        if path.is_dir():
            raise ValueError(f"{str(source)!r} is a folder. Name the file of bids inside it.")
        _refuse_above(MAX_BYTES, path.stat().st_size, "bytes")
        data = path.read_bytes()
    elif isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif hasattr(source, "read"):
        data = source.read(MAX_BYTES + 1)
    else:
        raise ValueError(f"Give a path, pasted cells or bytes, not {type(source).__name__}.")
    _refuse_above(MAX_BYTES, len(data), "bytes")
    return data


def _unzipped(data: bytes) -> bytes:
    """A workbook as it is, or the one CSV file in a zip, which is how Google Forms downloads."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            _refuse_above(MAX_UNPACKED_BYTES, size, "bytes when unpacked")
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
            if "[Content_Types].xml" in names or "mimetype" in names:  # xlsx, ods
                check_cells(archive)
                return data
            tables = [name for name in names if name.lower().endswith((".csv", ".tsv"))]
            if len(tables) != 1:
                raise ValueError(f"This is neither a workbook nor one zipped CSV. {SAVE_AGAIN}")
            _refuse_above(MAX_BYTES, archive.getinfo(tables[0]).file_size, "bytes")
            return archive.read(tables[0])
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(f"The file is damaged or locked. {SAVE_AGAIN}") from error


def _separator(lines: list[str]) -> str:
    """What stands between the cells, or "" for a single column."""
    # A title's punctuation says nothing about the table, so the sample starts at the header.
    scores = [kinds_named(re.split("[,;\t|]", line)) for line in lines]
    start = scores.index(max(scores)) if scores else 0
    is_within_quotes = "".join(lines[:start]).count('"') % 2 == 1
    sample = lines if is_within_quotes else lines[start:]
    text = "".join(sample)[:_SNIFFED]
    worded = "".join(line for line in sample if not is_amount(line))  # "12,5" is one amount
    candidates = [sep for sep in SEPARATORS.values() if sep in worded]
    if not candidates and any(map(is_amount, sample)):
        return ""
    dialect = clevercsv.Sniffer().sniff(text, delimiters=candidates or [" "])
    if dialect is None and candidates:
        raise ChoiceError("It is not clear what separates the cells.", "sep", candidates)
    return dialect.delimiter or "" if dialect else ""


def _split(lines: list[str], sep: str, *, strict: bool = False) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = []
    try:
        for cells in csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict):
            rows.append(tuple(map(str.strip, cells)))
    except csv.Error:
        raise ValueError(
            f"Row {len(rows) + 1} has a quotation mark that is not properly closed, which would "
            "swallow the rows after it. Close it or remove it."
        ) from None
    return rows
