"""Results as a CSV file that is safe to open in a spreadsheet."""

import csv
from pathlib import Path

import pandas as pd

from gems_and_gold.auctions.bids.spreadsheet_text import protect
from gems_and_gold.common import files


def write_csv(table: pd.DataFrame, target: Path) -> None:
    """Replace `target` whole, or leave it as it was."""
    table = table.copy()
    for column in table.select_dtypes(exclude=["number", "bool"]):
        table[column] = table[column].map(lambda c: protect(c) if isinstance(c, str) else c)
    # Quoted, a name cannot be split at a semicolon into a cell that begins with "=".
    text = table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n")
    files.write(target, "\ufeff" + text)  # Excel needs the mark to see UTF-8
