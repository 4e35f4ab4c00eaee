"""Laying out tables of text for a terminal of 80 columns."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from pr_cli.util.text import WIDTH, width_of, wrapped

_GAP = 2  # between the columns of a table


def room_for(column: int, rows: Sequence[Sequence[str]]) -> int:
    """Return how wide `column` of the table `rows` may be, for the table to fit in 80 columns."""
    widths = [max(map(width_of, cells)) for cells in zip(*rows, strict=True)]
    return WIDTH - sum(widths) + widths[column] - _GAP * (len(widths) - 1)


def fitted(rows: Sequence[Sequence[str]], headers: Sequence[str] = ()) -> list[list[str]]:
    """Return `rows` with their last column wrapped, so that the table with `headers` fits.

    That column has to be plain text, with no escape codes.
    """
    room = room_for(-1, [headers, *rows] if headers else rows)
    return [[*cells, wrapped(last, room)] for *cells, last in rows]


def table(
    rows: Iterable[Sequence[object]],
    headers: Sequence[str] = (),
    align: str = "",
    is_ruled: bool = True,
) -> str:
    """Return `rows` as a table under `headers`, which are underlined if `is_ruled` is true.

    `align` has "l" (left) or "r" (right) for each column. By default the first is to the left and
    the others are to the right. A cell may have several lines. Cells are shown as they are, so pass
    users' text through `safe`.
    """
    from tabulate import tabulate

    cells = [[str(cell) for cell in row] for row in ([headers, *rows] if headers else rows)]
    columns = len(cells[0]) if cells else 0
    sides = ["left" if side == "l" else "right" for side in (align or "l").ljust(columns, "r")]
    # tabulate makes a column two wider than its header, which 80 columns cannot spare. So the
    # headers go in as a row, and the rule that it draws above them is moved below.
    text = tabulate(
        cells, colalign=sides[:columns], disable_numparse=True, preserve_whitespace=True
    )
    lines = [line.rstrip() for line in text.split("\n")]
    rule, body = lines[0], lines[1:-1]
    if headers and is_ruled:
        body.insert(1 + max(header.count("\n") for header in headers), rule)
    return "\n".join(body)


def side_by_side(rows: Sequence[Sequence[object]]) -> list[list[object]]:
    """Return `rows` on half as many lines, with the second half to the right of the first."""
    half = (len(rows) + 1) // 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=[""] * len(rows[0]))
    return [[*left, *right] for left, right in pairs]
