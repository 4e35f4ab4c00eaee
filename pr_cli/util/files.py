"""Reading text and JSON files, in whichever way their users have saved them.

A file may be UTF-8 or UTF-16, have any line ends, and be plain or gzip whatever its name. Limits
on size turn endless or hostile input into a quick error, before it can fill the memory.
"""

import io
import json
import re
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import accumulate, chain
from os import PathLike, fspath
from pathlib import Path
from typing import Any, cast

from pr_cli.util.errors import InputError, file_error

FilePath = str | PathLike[str]

MAX_LINE = 1_000_000  # characters; also the limit of a whole JSON file, and of a blank stretch
MAX_NESTING = 32
PADDING = " \t\r\n\ufeff\x00\x1a"  # what editors, `cat` and crashes leave around a line

_BLOCK_SIZE = 1 << 16  # how many bytes, or characters, are read at once
_GZIP_FIRST_BYTE = b"\x1f"  # no text begins with it
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")  # what "surrogateescape" makes of a bad byte
_NOT_TEXT = "not text in UTF-8 or UTF-16; save it as UTF-8"
_JSON_HINT = 'check the commas, the brackets, and that all text is in straight double quotes (")'


class _ByteSource(io.RawIOBase):
    """A stream of the bytes that the function `read` returns, which ends at the first empty read.

    Closing this stream leaves open whatever `read` reads from, which may be stdin.
    """

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._has_ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = b"" if self._has_ended else self._read(len(buffer))
        self._has_ended = not data
        buffer[: len(data)] = data
        return len(data)


class TextFile:
    """A text file, or stdin for the path "-", that can be read once.

    Read it in one of four ways: by iterating over it, or with `lines`, `blocks` or `json`.
    `first_line` and `head` look at its start and leave that to be read. Every line end is read
    as "\\n", and every failure is an InputError that names the file.

    A file is *torn* if its writer was stopped in the middle of a write. It is read up to the tear.
    Once it has been read to its end, `gzip_is_torn` says whether its gzip data broke off, and
    `unended_line` is the number of its last line if that has no line end.
    """

    def __init__(self, path: FilePath) -> None:
        self.path = fspath(path)
        self.name = "stdin" if path == "-" else self.path
        self.encoding = "utf-8"  # This and `gzipped` are set by the first read.
        self.gzipped = False
        self.gzip_is_torn = False
        self.unended_line: int | None = None
        self._read_ahead = _BLOCK_SIZE
        self._unread = self._read_blocks()
        self._peeked: list[list[str]] = []

    def __iter__(self) -> Iterator[str]:
        """Return the lines without their ends, each as soon as it has arrived.

        This suits a pipe whose writer waits for an answer to each line.
        """
        self._read_ahead = 0
        return self.lines()

    def lines(self) -> Iterator[str]:
        """Return the lines without their ends. This reads ahead, and is faster than iterating."""
        return chain.from_iterable(self._lines_by_block())

    def blocks(self) -> Iterator[str]:
        """Return the text in blocks of whole lines. Only a line longer than MAX_LINE is split."""
        return map("\n".join, chain(self._peeked, self._unread))

    def json(self, limit: int = MAX_LINE) -> Any:
        """Return the JSON value that the whole file holds, in at most `limit` characters."""
        lines: list[str] = []
        size = 0
        with closing(self):
            for line in self.lines():
                lines.append(line)
                size += len(line) + 1
                if size > limit:
                    raise InputError(f"{self.name}: longer than {limit:,} characters")
        text = "\n".join(lines).rstrip(PADDING)
        if not text:
            raise InputError(f"{self.name}: the file is empty")
        try:
            return parse_json(text)
        except json.JSONDecodeError as error:
            raise InputError(f"{self.name}:{error.lineno}: {why_not_json(error)}") from None
        except ValueError as error:
            raise InputError(f"{self.name}: {error}") from None

    @cached_property
    def first_line(self) -> str:
        """The first line that is not blank, without its padding, or "" if there is none."""
        starts = (block.lstrip(PADDING) for block in self._peek())
        return next(filter(None, starts), "").partition("\n")[0].strip(PADDING)

    def head(self) -> str:
        """Return the file's first MAX_LINE characters or more, or all of a shorter file."""
        return "".join(self._peek())

    def close(self) -> None:
        """Close the file. Reading it to its end does that too."""
        self._unread.close()

    def _peek(self) -> Iterator[str]:
        """Yield the blocks that hold the first MAX_LINE characters, and keep them for `blocks`."""
        blocks = list(map("\n".join, self._peeked))
        yield from blocks
        while sum(map(len, blocks)) <= MAX_LINE and (lines := next(self._unread, None)):
            self._peeked.append(lines)
            blocks.append("\n".join(lines))
            yield blocks[-1]

    def _lines_by_block(self) -> Iterator[list[str]]:
        """Yield a list of lines for each block, so that no Python code runs for each line."""
        number = 1
        for *lines, unended in chain(self._peeked, self._unread):
            number += len(lines)
            if len(unended or lines[-1]) > MAX_LINE:  # Only a block's last line can be long.
                place = f"{self.name}:{number if unended else number - 1}"
                raise InputError(f"{place}: the line is longer than {MAX_LINE:,} characters")
            yield lines
            if unended:
                self.unended_line = number
                yield [unended]

    def _read_blocks(self) -> Generator[list[str], None, None]:
        """Open the file and yield its blocks, each split at its line ends.

        Bytes that are not text, and endless blank stretches, are refused here.
        """
        line, blank = 1, 0
        try:
            with ExitStack() as stack:
                text = self._open(stack)
                while block := text.read(self._read_ahead) + text.readline(MAX_LINE + 1):
                    if not block.isascii() and (bad := _UNDECODED_BYTE.search(block)):
                        line += block.count("\n", 0, bad.start())
                        raise InputError(f"{self.name}:{line}: {_NOT_TEXT}")
                    end = len(block.rstrip(PADDING))
                    blank = len(block) - end + (0 if end else blank)
                    if blank > MAX_LINE:
                        too_many = f"more than {MAX_LINE:,} blank characters in a row"
                        raise InputError(f"{self.name}: {too_many}")
                    lines = block.split("\n")
                    line += len(lines) - 1
                    yield lines
        except UnicodeError:  # Damaged UTF-16 has bytes that "surrogateescape" cannot stand for.
            raise InputError(f"{self.name}: {_NOT_TEXT}") from None
        except OSError as error:
            raise file_error("read", self.name, error) from None

    def _open(self, stack: ExitStack) -> io.TextIOWrapper:
        """Open the file as text, and have `stack` close it."""
        file: io.BufferedIOBase
        if self.path != "-":
            file = stack.enter_context(Path(self.path).open("rb"))  # noqa: SIM115
        elif sys.stdin is None:
            raise InputError("cannot read stdin: it is closed")
        else:
            file = cast(io.BufferedIOBase, sys.stdin.buffer)
        data = io.BufferedReader(_ByteSource(file.read1), _BLOCK_SIZE)
        self.gzipped = data.peek(1).startswith(_GZIP_FIRST_BYTE)
        if self.gzipped:
            data = io.BufferedReader(_ByteSource(self._gunzipper(data, file)), _BLOCK_SIZE)
        self.encoding = json.detect_encoding(data.peek(4))
        # A strict decoder could not say on which line a bad byte is, so we look for those later.
        return io.TextIOWrapper(data, self.encoding, "surrogateescape")

    def _gunzipper(
        self, packed: io.BufferedIOBase, file: io.BufferedIOBase
    ) -> Callable[[int], bytes]:
        """Return a function that reads the gzip data `packed`, which comes from `file`.

        If the data breaks off, the function treats that as its end, and sets `gzip_is_torn`.
        """
        import gzip
        import zlib

        unpacked = gzip.GzipFile(fileobj=packed, mode="rb")

        def read(size: int) -> bytes:
            try:
                return unpacked.read1(size)
            except EOFError:
                pass
            except (gzip.BadGzipFile, zlib.error) as error:
                # `gzip` takes a tear right after the first byte of a member for a bad header.
                if isinstance(error, zlib.error) or _last_byte(file) != _GZIP_FIRST_BYTE:
                    raise InputError(f"{self.name}: the gzip data is damaged") from None
            self.gzip_is_torn = True
            return b""

        return read


def _last_byte(file: io.BufferedIOBase) -> bytes:
    """Return the last byte of `file`, or empty bytes if it cannot seek, as with a pipe."""
    if not file.seekable():
        return b""
    file.seek(-1, io.SEEK_END)
    return file.read()


def parse_json(text: str) -> Any:
    """Return the JSON value in `text`, or raise ValueError.

    Unlike `json.loads`, this refuses a key that is given twice, and nesting beyond MAX_NESTING.
    """
    if text.count("[") + text.count("{") > MAX_NESTING and _nesting_depth(text) > MAX_NESTING:
        raise ValueError(f"nested more than {MAX_NESTING} deep")
    return _DECODER.decode(text.lstrip("\ufeff"))


def why_not_json(error: json.JSONDecodeError) -> str:
    """Return the message for `error`: its column, and a hint. The caller adds file and line."""
    return f"not JSON at column {error.colno}; {_JSON_HINT}"


def _nesting_depth(text: str) -> int:
    """Return how deep the brackets of the JSON `text` nest. Those within strings do not count."""
    brackets = re.sub(r'"(?:[^"\\]|\\.)*+"?|[^][{}"]+', "", text)
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _dict_of_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the `pairs` of a JSON object as a dict. Raise ValueError if a key occurs twice."""
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key[:60]!r} is given twice")
            seen.add(key)
    return data


def _integer(text: str) -> int:
    """Return `text` as an int, or raise a plain ValueError if it has too many digits for Python."""
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"a number of {len(text.lstrip('-')):,} digits is too long") from None


_DECODER = json.JSONDecoder(object_pairs_hook=_dict_of_unique_keys, parse_int=_integer)
