"""The three styles in which text can be laid out: plain, in colour, and compact.

A function that words a board, a menu or standings takes a `Style`, which is `PLAIN` by default.
Only code that prints to a terminal passes `COLOUR`, so no other caller has escape codes to remove.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from pr_cli.util.output import paint
from pr_cli.util.tables import table
from pr_cli.util.text import WIDTH, folded

Fact = tuple[str, list[str]]  # a topic with its items, such as ("Holds", ["3 doubloons", "1 corn"])

_MIN_TOPIC_WIDTH = 15


class Style:
    """Plain text, aligned in 80 columns. The other styles are subclasses."""

    def paint(self, text: str, **looks: Any) -> str:
        """Return `text` painted if this style has colour. `looks` are keywords of `click.style`."""
        return text

    def table(
        self,
        rows: Iterable[Sequence[object]],
        headers: Sequence[str] = (),
        align: str = "",
        is_ruled: bool = True,
    ) -> str:
        """Return `rows` as a table under `headers`. `tables.table` explains the options."""
        return table(rows, headers, align, is_ruled)

    def facts(self, facts: Iterable[Fact]) -> str:
        """Return `facts` in two columns: each topic on the left, and its items on the right."""
        facts = list(facts)
        width = max([_MIN_TOPIC_WIDTH, *(len(topic) + 2 for topic, _items in facts)])
        indent = "\n" + " " * width
        return "\n".join(
            self.paint(topic.ljust(width), dim=True)
            + folded(items, WIDTH - width).replace("\n", indent)
            for topic, items in facts
        )

    def paragraphs(self, paragraphs: Iterable[str]) -> str:
        """Return `paragraphs` joined, with a blank line between each two."""
        return "\n\n".join(paragraphs)


class _Colour(Style):
    """The plain layout with escape codes, which `print_line` leaves out in a file or a pipe."""

    def paint(self, text: str, **looks: Any) -> str:
        return paint(text, **looks)


class _Compact(Style):
    """A style with no padding, ruled lines or blank lines, to save a language model's tokens."""

    def table(
        self,
        rows: Iterable[Sequence[object]],
        headers: Sequence[str] = (),
        align: str = "",
        is_ruled: bool = True,
    ) -> str:
        cells = [[str(cell).replace("\n", " ") for cell in row] for row in (headers, *rows) if row]
        return "\n".join(["  ".join(filter(None, row)) for row in cells])

    def facts(self, facts: Iterable[Fact]) -> str:
        return self.table([(topic, ", ".join(items)) for topic, items in facts])

    def paragraphs(self, paragraphs: Iterable[str]) -> str:
        return "\n".join(paragraphs)


PLAIN, COLOUR, COMPACT = Style(), _Colour(), _Compact()
