"""Undoing what a word processor does to a list of moves. `canonical` sees to its dashes."""

import codecs
import re
import unicodedata

from pr_cli.util.files import PADDING
from pr_cli.util.spelling import canonical

# A value for `errors`: Word saves plain text in Windows-1252 unless it is told otherwise.
AS_WINDOWS_TEXT = "pr_cli.windows-1252"

_QUOTES = re.compile("[\"'`\u2018-\u201f\u00ab\u00bb]")
# Word's own bullets are letters of its symbol fonts, or an "o" before a tab.
_BULLET = re.compile(
    r"^\s*(?:[-*+\u00b7\u2010-\u2015\u2022\u2023\u2043\u25a0-\u25ff\uf020-\uf0ff]|o\t)"
)
_NUMBER = re.compile(r"\(?[0-9]{1,9}(\)|\.\)?(?![0-9]))\s*(?=[^\s;])")


def _decode_as_windows_text(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(AS_WINDOWS_TEXT, _decode_as_windows_text)


def undecorated(line: str) -> str:
    """Without its bullet, its quotes and a full stop after a word; empty if nothing is left."""
    line = unicodedata.normalize("NFC", line)
    line = _QUOTES.sub("", _BULLET.sub("", line.strip(PADDING))).strip()
    line = re.sub(r"(?<=[^\W\d_])\.$|(?<=[^\W\d_]\s[0-9])\.$", "", line)
    return line if canonical(line) else ""


class Numbering:
    """Takes the numbers off the lines of a list, as in `1. role mayor`."""

    def __init__(self) -> None:
        self._is_list = False

    def removed(self, line: str, is_placing: bool) -> str:
        """In placing, `1. corn` is move 1 and then corn, unless an earlier line was numbered."""
        number = _NUMBER.match(line)
        if not number or (is_placing and number[1] == "." and not (self._is_list or ":" in line)):
            return line
        self._is_list = True
        return line[number.end() :]
