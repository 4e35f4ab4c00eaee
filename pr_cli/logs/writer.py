"""Writing a log, new or resumed, so that a kill at any moment costs at most the last write.

Writes are not buffered, and each holds whole lines. In a gzip log each write is a *member*, a gzip
stream of its own, so all earlier writes can be read whatever happens to the last. A writer locks
its file, which keeps a second pr-cli from writing to the same log.
"""

import os
import sys
from contextlib import ExitStack, closing, suppress
from io import FileIO
from itertools import count, islice
from pathlib import Path
from typing import Self

from pr_cli.logs.layouts import is_spread, lines_in
from pr_cli.logs.lines import json_line
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.files import FilePath, TextFile, parse_json
from pr_cli.util.locks import open_locked

DEFAULT_FOLDER = Path("pr-logs")

_GZIP_LEVEL = 3  # faster than the usual 6, for a file that is only a little larger
_GZIP_WBITS = 31  # tells zlib to write the gzip container
_LINES_PER_MEMBER = 10_000


class LogWriter:
    """An open log. Get one from `create_log`, `create_default_log`, `resume_log` or `HeldLog`."""

    def __init__(self, path: Path, file: FileIO, gzipped: bool, is_new: bool = False) -> None:
        """Write to `file`, which is open on `path`, and compress each write if `gzipped`.

        `is_new` says that the file was just created, so it is deleted if the first write fails.
        """
        self.path = path
        self._is_new = is_new
        self._file = file
        self._gzipped = gzipped
        self._committed = file.tell() if file.seekable() else 0  # bytes
        self._has_uncommitted = False

    def write(self, lines: str) -> None:
        """Append `lines`, which are whole, and hand them to the system at once."""
        data = lines.encode()
        if self._gzipped:
            import zlib

            data = zlib.compress(data, _GZIP_LEVEL, _GZIP_WBITS)
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            if self._is_new:  # part of a first line is of no use, and would block the next try
                with suppress(OSError):
                    self.close()
                    self.path.unlink()
            raise file_error("write", self.path, error) from None
        self._is_new = False

    def commit(self, lines: str) -> None:
        """Append `lines` and wait until they are on the disk. If that fails, remove them again.

        The log must not be gzip, nor be written to with `write`. A commit that succeeds makes only
        two system calls, since after each one its thread has to wait for the GIL.
        """
        try:
            self._drop_uncommitted()
            self._has_uncommitted = True
            self.write(lines)
            os.fsync(self._file.fileno())
        except (InputError, OSError) as error:
            with suppress(OSError):
                self._drop_uncommitted()
            if isinstance(error, InputError):
                raise
            raise file_error("write", self.path, error) from None
        self._committed += len(lines.encode())
        self._has_uncommitted = False

    def check_room(self, size: int) -> None:
        """Raise InputError if a `commit` of `size` bytes would fail, and leave the log as it is."""
        self.commit(" " * size)
        self._committed -= size
        self._has_uncommitted = True
        with suppress(OSError):
            self._drop_uncommitted()

    def _drop_uncommitted(self) -> None:
        """Cut off whatever has been written since the last successful commit."""
        if self._has_uncommitted:
            self._file.truncate(self._file.seek(self._committed))
            self._has_uncommitted = False

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def create_log(path: FilePath) -> LogWriter:
    """Create the log `path` and any missing folders. It is gzip if its name ends in `.gz`.

    Raise InputError if the file exists.
    """
    if path == "-":
        raise InputError("a log needs a file name, not '-'")
    if Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise InputError(f"a log needs a file name, and {path} is a folder")
    log = _create(Path(path))
    if log is None:
        raise InputError(f"{path} exists, and a log is never overwritten; resume it, or rename it")
    return log


def create_default_log(folder: Path = DEFAULT_FOLDER) -> LogWriter:
    """Create the log `game-NNN.jsonl` in `folder`, numbered after the highest that is there."""
    numbers = [path.stem.removeprefix("game-") for path in folder.glob("game-*.jsonl")]
    last = max([int(number) for number in numbers if number.isdecimal()], default=0)
    attempts = (_create(folder / f"game-{number:03}.jsonl") for number in count(last + 1))
    return next(filter(None, attempts))


class HeldLog:
    """A lock on a log that is to be resumed, as a context manager.

    Take it before reading the log, so that no other pr-cli can write between the reading and
    `resume`. The lock ends with the `with` block, unless `resume` has passed it on to a writer.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = Path(path)
        try:
            self._file = open_locked(self._path, "r+")
        except OSError as error:
            raise file_error("write", path, error) from None
        self._closing = ExitStack()
        self._closing.enter_context(self._file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._closing.close()

    def resume(self, keep_lines: int, *, are_all: bool = False) -> LogWriter:
        """Cut the log off after its first `keep_lines` lines, and return a writer that adds to it.

        The caller has verified those lines. With `are_all`, raise InputError if anything but a torn
        line follows them.
        """
        text = TextFile(self._path)
        lines = lines_in(text)
        found = sum(1 for _ in lines)
        if are_all and keep_lines not in (found, found - bool(lines.unended)):
            raise InputError(f"{self._path} has changed since it was read; try again")
        gzipped = text.gzipped or (found == 0 and _names_gzip(self._path))
        is_ours = text.encoding.startswith("utf-8") and not is_spread(text)
        is_whole = found == keep_lines and not lines.unended and not text.gzip_is_torn
        try:
            if not is_ours or (gzipped and not is_whole):
                self._rewrite(keep_lines, gzipped)
            elif not is_whole:
                _truncate(self._path, keep_lines)
            self._file.seek(0, os.SEEK_END)
        except OSError as error:
            raise file_error("write", self._path, error) from None
        self._closing.pop_all()
        return LogWriter(self._path, self._file, gzipped)

    def _rewrite(self, keep_lines: int, gzipped: bool) -> None:
        """Replace the file by a new one with its first `keep_lines` lines, as JSON Lines in UTF-8.

        The new file is compressed if `gzipped`. A log has to be rewritten if the cut would fall
        inside a gzip member, if it is in UTF-16, or if it does not have one JSON object a line.
        """
        from pr_cli.util.whole_files import drafting

        old = self._file
        with drafting(self._path) as draft:
            self._file = self._closing.enter_context(open_locked(draft, "r+"))
            _copy(self._path, LogWriter(self._path, self._file, gzipped), keep_lines)
            if sys.platform == "win32":  # Windows renames no open file. We lock it again below.
                self._closing.close()
        old.close()
        if self._file.closed:
            self._file = self._closing.enter_context(open_locked(self._path, "r+"))


def resume_log(path: FilePath, lines: int) -> LogWriter:
    """Return a writer that adds to the log `path`, of which `lines` lines were read and verified.

    Raise InputError if the log has gained or lost lines since.
    """
    with HeldLog(path) as held:
        return held.resume(lines, are_all=True)


def _names_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _create(path: Path) -> LogWriter | None:
    """Create the log `path`, or return None if that exists.

    An existing device or named pipe is opened, since it has no content to lose.
    """
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        is_stream = path.is_char_device() or path.is_fifo()
        file = FileIO(path, "a") if is_stream else open_locked(path, "x")
    except FileExistsError:
        return None
    except OSError as error:
        raise file_error("write", path, error) from None
    return LogWriter(path, file, _names_gzip(path), is_new=not is_stream)


def _truncate(path: Path, keep_lines: int) -> None:
    """Cut the plain file `path` off after `keep_lines` lines, and end it with a newline."""
    size, last = 0, "\n"
    with path.open(encoding="latin-1", newline="") as lines:  # so that a character is a byte
        for last in islice(lines, keep_lines):
            size += len(last)
    with path.open("ab") as file:
        file.truncate(size)
        file.write(b"" if last.endswith("\n") else b"\n")


def _copy(path: Path, log: LogWriter, keep_lines: int) -> None:
    """Write the first `keep_lines` lines of the log `path` to `log`, as JSON Lines."""
    with closing(TextFile(path)) as old:
        lines = islice(lines_in(old), keep_lines)
        as_line = (lambda text: json_line(parse_json(text))) if is_spread(old) else "{}\n".format
        while batch := "".join(map(as_line, islice(lines, _LINES_PER_MEMBER))):
            log.write(batch)
