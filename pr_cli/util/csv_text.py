"""CSV that pandas reads as it is, and in which no name becomes a spreadsheet's formula."""

import csv
import io
from collections.abc import Iterable

from pr_cli.util.text import safe

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """Without the last line's end. None is an empty cell."""
    text = io.StringIO()
    cells = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(cells)
    return text.getvalue().removesuffix("\n")


def _as_text(cell: str) -> str:
    cell = safe(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
