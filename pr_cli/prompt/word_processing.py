"""Removing the bullets, numbers and quotes that a word processor adds to a list of moves.

Its dashes need no work here, since `canonical` treats all dashes alike.
"""

import re
import unicodedata

from pr_cli.util.files import PADDING
from pr_cli.util.spelling import canonical

_QUOTES = re.compile("[\"'`\u2018-\u201f\u00ab\u00bb]")
# Word's own bullets are letters of its symbol fonts, or an "o" before a tab.
_BULLET = re.compile(
    r"^\s*(?:[-*+\u00b7\u2010-\u2015\u2022\u2023\u2043\u25a0-\u25ff\uf020-\uf0ff]|o\t)"
)
_NUMBER = re.compile(r"\(?[0-9]{1,9}(\)|\.\)?(?![0-9]))\s*(?=[^\s;])")


def undecorated(line: str) -> str:
    """Return `line` without its bullet, its quotes and a full stop that ends it after a word.

    The result is empty if nothing but spaces and dashes is left.
    """
    line = unicodedata.normalize("NFC", line)
    line = _QUOTES.sub("", _BULLET.sub("", line.strip(PADDING))).strip()
    line = re.sub(r"(?<=[^\W\d_])\.$|(?<=[^\W\d_]\s[0-9])\.$", "", line)
    return line if canonical(line) else ""


class Numbering:
    """A filter that takes the numbers off the lines of a numbered list, as in `1. role mayor`.

    It remembers whether an earlier line was numbered.
    """

    def __init__(self) -> None:
        self._is_list = False

    def removed(self, line: str, is_placing: bool) -> str:
        """Return `line` without the list number at its start, if it has one.

        While colonists are placed (`is_placing`), `1. corn` can also mean move 1 and then corn. The
        number then stays, unless an earlier line was numbered or this one names its seat.
        """
        number = _NUMBER.match(line)
        if not number or (is_placing and number[1] == "." and not (self._is_list or ":" in line)):
            return line
        self._is_list = True
        return line[number.end() :]
