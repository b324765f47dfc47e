"""The rows of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .notes import ChoiceError, quoted
from .tables import SAMPLE, Cell, Row, find_header, same

SAVE_AGAIN = "Save it as .xlsx or .csv, or copy its cells and paste them."
MAX_CELLS = 10_000_000  # Calamine takes 32 bytes for each one up to the last, even if it is empty
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br=["\']([A-Z]{1,3})([0-9]+)["\'][^>]*(?<!/)>')
_ODS_PART = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(\s[^>]*|/|)>")
_ODS_REPEATS = re.compile(rb'-repeated=["\']([0-9]+)')


def read_workbook(data: bytes, sheet: str | None, bid: str | None) -> tuple[list[Row], list[str]]:
    """The filled rows of ``sheet``, or of the one sheet with bids; and the names of all sheets."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
        names = [page.name for page in pages]
        shown = [page.name for page in pages if page.visible == SheetVisibleEnum.Visible]
        if sheet is not None:
            if not (likely := [name for name in names if same(name, str(sheet))][:1]):
                raise ChoiceError(f"There is no sheet {quoted(sheet)}.", "sheet", sheets=names)
        elif len(likely := names) > 1:
            starts = {n: list(islice(_rows(book, n), SAMPLE)) for n in names}
            filled = [name for name in names if starts[name]] or names[:1]
            likely = [name for name in filled if name in shown] or filled
            likely = [name for name in likely if find_header(starts[name], bid).has_bids] or likely
        if len(likely) > 1:
            raise ChoiceError("Several sheets could hold the bids.", "sheet", likely, sheets=names)
        return list(_rows(book, likely[0])), names
    except ChoiceError:
        raise
    except Exception as error:  # each format's parser has errors of its own
        what = "workbook" if data.startswith(b"PK") else "old .xls workbook"
        raise ValueError(f"This {what} is damaged or has a password. {SAVE_AGAIN}") from error


def check_cells(workbook: zipfile.ZipFile) -> None:
    """Refuse an xlsx or ods that would take gigabytes, as one stray cell in a far corner does."""
    sizes = []
    for name in workbook.namelist():
        if name == "content.xml":
            sizes += _ods_sizes(workbook.read(name))
        elif "worksheets/" in name and (cells := _XLSX_CELL.findall(workbook.read(name))):
            last = max({letters for letters, _ in cells}, key=lambda word: (len(word), word))
            width = sum((letter - 64) * 26**power for power, letter in enumerate(last[::-1]))
            sizes.append((max(int(number) for _, number in cells), width))
    if sum(rows * columns for rows, columns in sizes) > MAX_CELLS:
        rows, columns = max(sizes, key=lambda size: size[0] * size[1])
        raise ValueError(
            f"A sheet reaches to row {rows:,} and column {columns:,}, and a workbook's limit is "
            f"{MAX_CELLS:,} cells, empty ones included. Delete any stray cell out there, or copy "
            "the bids and paste them."
        )


def _ods_sizes(content: bytes) -> list[tuple[int, int]]:
    """Each sheet's last filled row and column. A run of like rows or cells is one element."""
    sizes = [(0, 0)]
    row = column = 0
    for part, attributes in _ODS_PART.findall(content):
        count = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if part == b"-row":
            row, column = row + count, 0
        elif part == b"-cell":
            column += count
            if b"office:" in attributes or not attributes.endswith(b"/"):
                sizes[-1] = (row, max(column, sizes[-1][1]))
        else:
            sizes.append((row := 0, 0))
    return sizes


def _rows(book: CalamineWorkbook, sheet: str) -> Iterator[Row]:
    page = book.get_sheet_by_name(sheet, load_merged_cells=False)
    if page.start is None:
        return
    for number, values in enumerate(page.iter_rows(), start=1):
        if values.count("") < len(values):
            cells = [""] * page.start[1] + ["" if v == "" else _cell(v) for v in values]
            if cells.count("") < len(cells):
                yield Row(number, cells)


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 2**53:
        return float(value)
    return str(value).strip()
