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

FilePath = str | PathLike[str]

MAX_LINE = 1_000_000  # characters; also the limit of a whole JSON file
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
        self._lines_read = 0
        self._source = self._chunks()
        self._batches = self._read_batches()
        self._peeked: list[list[str]] = []

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(chain(self._peeked, self._batches))

    def close(self) -> None:
        """Only a file that has not been read to its end needs this."""
        self._source.close()

    @cached_property
    def first_line(self) -> str:
        """The first line that is not blank, or "". It is still there to be read."""
        for batch in self._batches:
            self._peeked.append(batch)
            for line in batch:
                if line.strip(PADDING):
                    return line.strip(PADDING)
            if self._lines_read > MAX_LINE:
                break
        return ""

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

    def _read_batches(self) -> Iterator[list[str]]:
        """Lines come in batches, so that there is no Python step for each of them here."""
        rest = ""
        for text in self._decoded(self._unpacked(self._source)):
            lines = (rest + text).split("\n")
            if len(lines[0]) > MAX_LINE:
                place = f"{self.name}:{self._lines_read + 1}"
                raise InputError(f"{place}: the line is longer than {MAX_LINE:,} characters")
            rest = lines.pop()
            self._lines_read += len(lines)
            yield lines
        if rest:
            self.unended_line = self._lines_read + 1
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
        try:
            yield from map(decoder.decode, chain([head], chunks))
        except UnicodeDecodeError as error:
            line = self._lines_read + 1 + error.object.count(b"\n", 0, error.start)
            raise InputError(f"{self.name}:{line}: not text in UTF-8 or UTF-16") from None


def parse_json(text: str) -> Any:
    """One JSON value, or a ValueError. A key given twice is refused, not quietly dropped."""
    if text.count("[") + text.count("{") > MAX_NESTING and _depth(text) > MAX_NESTING:
        raise ValueError(f"nested more than {MAX_NESTING} deep")
    return _DECODER.decode(text.lstrip("\ufeff"))


def why_not_json(error: json.JSONDecodeError) -> str:
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not JSON: {reason[0].lower()}{reason[1:]} at column {error.colno}"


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


_DECODER = json.JSONDecoder(object_pairs_hook=_object)
