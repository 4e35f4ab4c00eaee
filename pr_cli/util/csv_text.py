"""Writing CSV that pandas reads as it is, and in which spreadsheets find no formulas."""

import csv
import io
from collections.abc import Iterable

from pr_cli.util.text import safe

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """Return `rows` as CSV, with no newline after the last. None becomes an empty cell."""
    text = io.StringIO()
    cells = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(cells)
    return text.getvalue().removesuffix("\n")


def _as_text(cell: str) -> str:
    """Return `cell` in a form that a spreadsheet shows as text.

    Control characters are escaped, and a `'` is put in front if the cell starts like a formula.
    """
    cell = safe(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
