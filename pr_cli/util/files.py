"""Reading text and JSON as people save them: UTF-8 or UTF-16, any line ends, plain or gzip."""

import codecs
import io
import json
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import cached_property
from itertools import accumulate, chain
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from pr_cli.util.errors import InputError, file_error
from pr_cli.util.json_errors import in_plain_words

FilePath = str | PathLike[str]

MAX_LINE = 1_000_000  # characters; also the limit of a whole JSON file, and of a blank stretch
MAX_NESTING = 32
GZIP_WBITS = 31  # tells zlib to use the gzip container
PADDING = " \t\r\n\ufeff\x00\x1a"  # what editors, `cat` and crashes leave around a line

_GZIP_MAGIC = b"\x1f\x8b"
_CHUNK = 1 << 16


class TextFile:
    """The lines of a file, or of stdin for "-", without their ends. It can be read once.

    A line from a pipe is given as soon as it has come. Every failure is an InputError.
    """

    def __init__(self, path: FilePath, errors: str = "strict") -> None:
        """`errors` says what becomes of bytes that are not text, as it does for `open`."""
        self._errors = errors
        self.path = fspath(path)
        self.name = "stdin" if path == "-" else self.path
        # These are known once the lines that show them have been read.
        self.encoding = "utf-8"
        self.gzipped = False
        self.gzip_is_torn = False
        self.unended_line: int | None = None
        self._source = self._chunks()
        self._texts = self._decoded(self._unpacked(self._source))
        self._peeked: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._batches())

    def pieces(self) -> Iterator[str]:
        """The text as it comes, to be read in place of the lines."""
        blank = 0
        for text in chain(self._peeked, self._texts):
            end = len(text.rstrip(PADDING))
            blank = len(text) - end + (0 if end else blank)
            if blank > MAX_LINE:
                raise InputError(f"{self.name}: more than {MAX_LINE:,} blank characters in a row")
            yield text

    def close(self) -> None:
        """Only a file that has not been read to its end needs this."""
        self._source.close()

    @cached_property
    def first_line(self) -> str:
        """The first line that is not blank, or "". It is still there to be read."""
        line = ""
        for text in self._ahead():
            line += text if line else text.lstrip(PADDING)
            if "\n" in text and "\n" in line:
                break
        return line.partition("\n")[0].strip(PADDING)

    def head(self) -> str:
        """The file's start, as much as a line may hold. It is still there to be read."""
        return "".join(self._ahead())

    def json(self) -> Any:
        """The whole file as one JSON value."""
        lines: list[str] = []
        size = 0
        with closing(self):
            for line in self:
                lines.append(line)
                size += len(line) + 1
                if size > MAX_LINE:
                    raise InputError(f"{self.name}: longer than {MAX_LINE:,} characters")
        text = "\n".join(lines).rstrip(PADDING)
        if not text:
            raise InputError(f"{self.name}: the file is empty")
        try:
            return parse_json(text)
        except json.JSONDecodeError as error:
            raise InputError(f"{self.name}:{error.lineno}: {why_not_json(error)}") from None
        except ValueError as error:
            raise InputError(f"{self.name}: {error}") from None

    def _ahead(self) -> Iterator[str]:
        yield from self._peeked
        size = sum(map(len, self._peeked))
        while size <= MAX_LINE and (text := next(self._texts, None)) is not None:
            self._peeked.append(text)
            size += len(text)
            yield text

    def _batches(self) -> Iterator[list[str]]:
        """Lines come in batches, so that there is no Python step for each of them here."""
        rest, number = "", 1
        for text in self.pieces():
            lines = (rest + text).split("\n")
            if len(lines[0]) > MAX_LINE:
                place = f"{self.name}:{number}"
                raise InputError(f"{place}: the line is longer than {MAX_LINE:,} characters")
            rest = lines.pop()
            number += len(lines)
            yield lines
        if rest:
            self.unended_line = number
            yield [rest]

    def _chunks(self) -> Generator[bytes, None, None]:
        if self.path == "-" and sys.stdin is None:
            raise InputError("cannot read stdin: it is closed")
        try:
            stdin = self.path == "-"
            with nullcontext(sys.stdin.buffer) if stdin else Path(self.path).open("rb") as file:
                while chunk := file.read1(_CHUNK):  # type: ignore[union-attr]
                    yield chunk
        except OSError as error:
            raise file_error("read", self.name, error) from None

    def _unpacked(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        head = next(chunks, b"")
        self.gzipped = head[:2] in (_GZIP_MAGIC, _GZIP_MAGIC[:1])
        yield from self._gunzipped(chain([head], chunks)) if self.gzipped else chain([head], chunks)

    def _gunzipped(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Unlike the gzip module, this gives all that precedes a tear, wherever the tear is."""
        import zlib

        member = zlib.decompressobj(GZIP_WBITS)
        for chunk in chunks:
            packed = chunk
            while packed := packed if self.gzip_is_torn else packed.lstrip(b"\0"):
                try:
                    data = member.decompress(packed, _CHUNK)
                except zlib.error:
                    raise InputError(f"{self.name}: the gzip data is damaged") from None
                self.gzip_is_torn = not member.eof
                packed = member.unused_data if member.eof else member.unconsumed_tail
                if member.eof:
                    member = zlib.decompressobj(GZIP_WBITS)
                if data:
                    yield data

    def _decoded(self, chunks: Iterator[bytes]) -> Iterator[str]:
        head = next(chunks, b"")
        self.encoding = json.detect_encoding(head)
        characters = codecs.getincrementaldecoder(self.encoding)(self._errors)
        decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        line = 1
        try:
            for text in map(decoder.decode, chain([head], chunks)):
                line += text.count("\n")
                yield text
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise InputError(f"{self.name}:{line}: not text in UTF-8 or UTF-16") from None


def parse_json(text: str) -> Any:
    """One JSON value, or a ValueError. A key given twice is refused, not quietly dropped."""
    if text.count("[") + text.count("{") > MAX_NESTING and _depth(text) > MAX_NESTING:
        raise ValueError(f"nested more than {MAX_NESTING} deep")
    try:
        return _DECODER.decode(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise in_plain_words(error) from None


def why_not_json(error: json.JSONDecodeError) -> str:
    """For an error of `parse_json`."""
    return f"not JSON at column {error.colno}: {error.msg}"


def _depth(text: str) -> int:
    brackets = re.sub(r'"(?:[^"\\]|\\.)*+"?|[^][{}"]+', "", text)
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key[:60]!r} is given twice")
            seen.add(key)
    return data


def _integer(text: str) -> int:
    """Return the number that `text` spells. Python has a limit on its digits."""
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"a number of {len(text.lstrip('-')):,} digits is too long") from None


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer)
