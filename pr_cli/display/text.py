"""What all output shares: safe names, colour, wrapping and the one style of table."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

import click

WIDTH = 80
NAME_WIDTH = 16
WHOLE_NAME = 32  # where a name has a line to itself

_LINE_BREAKS = ("\t", "\n")
_GAP = 2  # between the columns of a table
_TIE = "\N{NO-BREAK SPACE}"


def safe(text: str, multiline: bool = False) -> str:
    """The text with its control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    kept = _LINE_BREAKS if multiline else ()
    return "".join([c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text])


def width_of(text: str) -> int:
    """The columns that one line takes on a terminal."""
    text = click.unstyle(text)
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def clipped(text: str, width: int = NAME_WIDTH) -> str:
    """A user's text made safe, and cut in the middle if need be: names often differ at the end."""
    text = safe(text)
    shown, kept = text, min(len(text), width)
    while width_of(shown) > width:
        kept -= 1
        shown = f"{text[: kept - kept // 2]}~{text[len(text) - kept // 2 :]}"
    return shown


def seat_label(seat: int, name: str, width: int = NAME_WIDTH) -> str:
    """For example "P2 greedy"."""
    return f"P{seat + 1} {clipped(name, width)}".rstrip()


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listing(items: Iterable[str]) -> str:
    """For example "a, b and c"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def command_line(*arguments: object) -> str:
    """A pr-cli command that can be pasted into a shell."""
    import shlex

    return shlex.join(["pr-cli", *map(str, arguments)])


def wrapped(text: str, width: int = WIDTH, indent: str = "") -> str:
    """Plain text folded at spaces, but not within "2 corn". `indent` goes before later lines."""
    if len(text) <= width:
        return text
    import textwrap

    tied = re.sub(r"(?<=\b\d) | (?=x\d)", _TIE, text)
    lines = textwrap.fill(tied, width, subsequent_indent=indent, break_on_hyphens=False)
    return lines.replace(_TIE, " ")


def folded(items: Sequence[str], width: int, mark: str = ",") -> str:
    """Plain items joined with a mark, on lines that break between items where they can."""
    lines: list[str] = []
    for item in [*(item + mark for item in items[:-1]), *items[-1:]]:
        if lines and len(lines[-1]) + 1 + len(item) <= width:
            lines[-1] += f" {item}"
        else:
            lines += wrapped(item, width).split("\n")
    return "\n".join(lines)


def room_for(column: int, rows: Sequence[Sequence[str]]) -> int:
    """The width that the other columns of a table leave to this one."""
    widths = [max(map(width_of, cells)) for cells in zip(*rows, strict=True)]
    return WIDTH - sum(widths) + widths[column] - _GAP * (len(widths) - 1)


def fitted(rows: Sequence[Sequence[str]], headers: Sequence[str] = ()) -> list[list[str]]:
    """The rows, with their last column of plain text wrapped so that their table fits."""
    room = room_for(-1, [headers, *rows] if headers else rows)
    return [[*cells, wrapped(last, room)] for *cells, last in rows]


def table(rows: Iterable[Sequence[object]], headers: Sequence[str] = (), align: str = "") -> str:
    """`align` has an "l" or "r" for each column; by default only the first is to the left.

    Cells are shown as they are, so pass users' text through `safe`. A cell may have several lines.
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
    if headers:
        body.insert(1 + max(header.count("\n") for header in headers), rule)
    return "\n".join(body)


def paint(text: str, **style: Any) -> str:
    """Text in one of `click.style`'s styles. `show` takes it out again where it is not wanted."""
    return "\n".join([click.style(line, **style) for line in text.split("\n")]) if text else ""


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(text: str = "", err: bool = False) -> None:
    """Print and flush, in colour on a terminal only."""
    stream = sys.stderr if err else sys.stdout
    if stream is not None:
        click.echo(text, err=err, color=wants_colour(stream))


def tell(message: str) -> None:
    """Print to stderr what is not a result. The message may hold users' text."""
    show(safe(message, multiline=True), err=True)


def warn(message: str) -> None:
    tell(f"warning: {message}")
