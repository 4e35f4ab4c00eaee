"""Finding a log's lines in a file, whichever way the file is laid out.

A *line of a log* is one JSON object. We write each on a line of the file, as JSON Lines. But `jq .`
*spreads* each over several lines, and `jq -s .` also puts them all in one list. `lines_in` picks
the class that reads the layout at hand.
"""

import json
import re
from collections.abc import Iterator

from pr_cli.util.errors import InputError
from pr_cli.util.files import MAX_LINE, PADDING, TextFile

_BETWEEN_VALUES = re.compile(f"[][,{PADDING}]*")
_decode = json.JSONDecoder().raw_decode


class JsonLines:
    """The lines of a log in JSON Lines, where blank lines count too. They can be read once."""

    def __init__(self, file: TextFile) -> None:
        self.file = file

    def __iter__(self) -> Iterator[str]:
        return self.file.lines()

    @property
    def unended(self) -> int | None:
        """The number of the log's last line if the file stops within it. Known at the end."""
        return self.file.unended_line

    def place(self, number: int, further: int = 0) -> str:
        """Return "FILE:LINE" for the log's line `number`, which must be the one read last.

        `further` is added to LINE, to point at a later part of a line that is spread.
        """
        return f"{self.file.name}:{number + further}"


class JsonValues(JsonLines):
    """The lines of a log that is spread: JSON values laid out freely, perhaps within one list.

    The file may be too large for memory, so `_text` holds only a window of it. The JSON decoder
    finds where the value at `_start` ends. If it fails, the value may go on beyond the window, so
    more is read and it tries again, until the file ends or the value exceeds MAX_LINE.
    """

    def __init__(self, file: TextFile) -> None:
        super().__init__(file)
        self._blocks = file.blocks()
        self._text = ""
        self._start = 0  # the index in `_text` at which the current value begins
        self._line = 1  # the line of the file on which `_text` begins
        self._unended: int | None = None

    def __iter__(self) -> Iterator[str]:
        number, end = 1, 0
        while self._skip_to_value(end):
            try:
                end = _decode(self._text, self._start)[1]
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or "}" not in self._text[error.pos :]
                if len(self._text) - self._start <= MAX_LINE:
                    if self._read_more():
                        end = 0
                        continue
                    self._unended = number if is_cut else None
                elif is_cut:
                    raise self._too_long() from None
                break
            except (ValueError, RecursionError):
                break
            if end - self._start > MAX_LINE:
                raise self._too_long()
            yield self._text[self._start : end]
            number += 1
        if rest := self._text[self._start :]:
            yield rest  # It is not JSON, and the caller's parser will say why.

    @property
    def unended(self) -> int | None:
        return self._unended

    def place(self, number: int, further: int = 0) -> str:
        return super().place(self._line + self._text.count("\n", 0, self._start), further)

    def _skip_to_value(self, start: int) -> bool:
        """Set `_start` to the next value from the index `start`; return False if there is none."""
        skipped = 0
        while gap := _BETWEEN_VALUES.match(self._text, start):
            self._start, start = gap.end(), 0
            if self._start < len(self._text):
                return True
            if (skipped := skipped + len(gap[0])) > MAX_LINE:
                raise self._too_long()
            if not self._read_more():
                break
        return False

    def _read_more(self) -> bool:
        """Read on in the file, and return whether there was more.

        The text before the current value is dropped, and the rest is at least doubled, so that a
        long value is parsed only a few times.
        """
        self._line += self._text.count("\n", 0, self._start)
        self._text, self._start = self._text[self._start :], 0
        more, size = [], 0
        while size <= len(self._text) and (block := next(self._blocks, "")):
            more.append(block)
            size += len(block)
        self._text += "".join(more)
        return size > 0

    def _too_long(self) -> InputError:
        return InputError(f"{self.place(0)}: a value is longer than {MAX_LINE:,} characters")


def is_spread(file: TextFile) -> bool:
    """Return whether `file` is indented JSON or one list, and so not JSON Lines."""
    return file.first_line == "{" or file.first_line.startswith("[")


def lines_in(file: TextFile) -> JsonLines:
    """Return the lines of the log in `file`."""
    return JsonValues(file) if is_spread(file) else JsonLines(file)
