"""Finding a log's lines in a file: JSON Lines, or what `jq .` and `jq -s .` make of them."""

import json
import re
from collections.abc import Iterator

from pr_cli.util.errors import InputError
from pr_cli.util.files import MAX_LINE, PADDING, TextFile

_BETWEEN_VALUES = re.compile(f"[][,{PADDING}]*")
_decode = json.JSONDecoder().raw_decode


class JsonLines:
    """Each line of the file is a line of the log, or blank. They can be read once."""

    def __init__(self, file: TextFile) -> None:
        self.file = file

    def __iter__(self) -> Iterator[str]:
        return self.file.lines()

    @property
    def unended(self) -> int | None:
        """The number of the last line, once it is read, if the file stops within it."""
        return self.file.unended_line

    def place(self, number: int, further: int = 0) -> str:
        """Where the line that was read last begins in the file, or so many lines further on."""
        return f"{self.file.name}:{number + further}"


class JsonValues(JsonLines):
    """Each line of the log is a value that is laid out freely, perhaps within a list."""

    def __init__(self, file: TextFile) -> None:
        super().__init__(file)
        self._blocks = file.blocks()
        self._text = ""
        self._start = 0  # of the value in the text
        self._line = 1  # of the text in the file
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
            yield rest  # whoever parses it will say what is wrong

    @property
    def unended(self) -> int | None:
        return self._unended

    def place(self, number: int, further: int = 0) -> str:
        return super().place(self._line + self._text.count("\n", 0, self._start), further)

    def _skip_to_value(self, start: int) -> bool:
        """False if there is none."""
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
        """Drop what precedes the value, and double the rest, so that it is seldom parsed again."""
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
    return file.first_line == "{" or file.first_line.startswith("[")


def lines_in(file: TextFile) -> JsonLines:
    return JsonValues(file) if is_spread(file) else JsonLines(file)
