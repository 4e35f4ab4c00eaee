"""Writing a log, new or resumed, so that a kill at any moment costs at most the last write."""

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

DEFAULT_FOLDER = Path("pr-logs")

_GZIP_LEVEL = 3  # faster than the usual 6, for a file that is only a little larger
_GZIP_WBITS = 31  # tells zlib to write the gzip container
_FAR_OFFSET_HIGH = 1 << 20  # the upper 32 bits of a place in a file
_LINES_A_MEMBER = 10_000


class LogWriter:
    """An open log. Get one from `create_log`, `create_default_log`, `resume_log` or `HeldLog`."""

    def __init__(self, path: Path, file: FileIO, gzipped: bool, is_new: bool = False) -> None:
        self.path = path
        self._is_new = is_new
        self._file = file
        self._gzipped = gzipped
        self._committed = file.tell() if file.seekable() else 0  # bytes
        self._has_uncommitted = False

    def write(self, lines: str) -> None:
        """Hand whole lines to the system at once; in a gzip log they become one whole member."""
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
        """As `write`, but the lines are on the disk when it returns, and not there if it fails.

        The log is plain, and takes no other writes. Each system call would wait for the GIL, so
        the usual way makes only two.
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
        """Fail as a `commit` of so many bytes would, and leave the log as it is."""
        self.commit(" " * size)
        self._committed -= size
        self._has_uncommitted = True
        with suppress(OSError):
            self._drop_uncommitted()

    def _drop_uncommitted(self) -> None:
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
    """A new log, gzip if its name ends in `.gz`. Missing folders are made; no file is replaced."""
    if path == "-":
        raise InputError("a log needs a file name, not '-'")
    if Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise InputError(f"a log needs a file name, and {path} is a folder")
    log = _create(Path(path))
    if log is None:
        raise InputError(f"{path} exists, and a log is never overwritten; resume it, or rename it")
    return log


def create_default_log(folder: Path = DEFAULT_FOLDER) -> LogWriter:
    """A new log in a folder, numbered after those that are there."""
    numbers = [path.stem.removeprefix("game-") for path in folder.glob("game-*.jsonl")]
    last = max([int(number) for number in numbers if number.isdecimal()], default=0)
    attempts = (_create(folder / f"game-{number:03}.jsonl") for number in count(last + 1))
    return next(filter(None, attempts))


class HeldLog:
    """A log that is to be resumed. No other pr-cli writes to it from now on, so read it now.

    The block ends the hold, unless `resume` has passed it on to a writer.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = Path(path)
        try:
            self._file = _open(self._path, "r+")
        except OSError as error:
            raise file_error("write", path, error) from None
        self._closing = ExitStack()
        self._closing.enter_context(self._file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._closing.close()

    def resume(self, keep_lines: int, *, are_all: bool = False) -> LogWriter:
        """Cut the log off after so many lines, which have been verified, to add to it.

        With `are_all`, nothing but a torn line may follow them.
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
        """A gzip member cannot be cut, nor UTF-16 or a list added to: a new file takes over."""
        from pr_cli.util.whole_files import drafting

        old = self._file
        with drafting(self._path) as draft:
            self._file = self._closing.enter_context(_open(draft, "r+"))
            _copy(self._path, LogWriter(self._path, self._file, gzipped), keep_lines)
            if sys.platform == "win32":  # it renames no open file; the lock is taken again below
                self._closing.close()
        old.close()
        if self._file.closed:
            self._file = self._closing.enter_context(_open(self._path, "r+"))


def resume_log(path: FilePath, lines: int) -> LogWriter:
    """Open a log to add to it, if it still has just the lines that have been read and verified."""
    with HeldLog(path) as held:
        return held.resume(lines, are_all=True)


def _names_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _create(path: Path) -> LogWriter | None:
    """None if the name is taken. A device or a named pipe has nothing to lose, so it will do."""
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        is_stream = path.is_char_device() or path.is_fifo()
        file = FileIO(path, "a") if is_stream else _open(path, "x")
    except FileExistsError:
        return None
    except OSError as error:
        raise file_error("write", path, error) from None
    return LogWriter(path, file, _names_gzip(path), is_new=not is_stream)


def _open(path: Path, mode: str) -> FileIO:
    """Where the system has locks, a second writer is turned away until the file is closed."""
    with ExitStack() as stack:
        file = stack.enter_context(FileIO(path, mode))
        # Between the opening and the lock, another writer may have put a new file in its place.
        if not _lock(file) or not os.path.samestat(os.fstat(file.fileno()), path.stat()):
            raise InputError(f"{path} is being written by another pr-cli")
        stack.pop_all()
    return file


def _lock(file: FileIO) -> bool:
    """False if another has the lock."""
    if sys.platform == "win32":
        import msvcrt

        import win32file
        import winerror

        # A Windows lock keeps readers out too, so it is on a byte that no log reaches.
        try:
            win32file.LockFile(msvcrt.get_osfhandle(file.fileno()), 0, _FAR_OFFSET_HIGH, 1, 0)
        except win32file.error as error:  # Any other is from a file system without locks.
            return bool(error.winerror != winerror.ERROR_LOCK_VIOLATION)
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:
            pass  # a file system without locks
    return True


def _truncate(path: Path, keep_lines: int) -> None:
    size, last = 0, "\n"
    with path.open(encoding="latin-1", newline="") as lines:  # so that a character is a byte
        for last in islice(lines, keep_lines):
            size += len(last)
    with path.open("ab") as file:
        file.truncate(size)
        file.write(b"" if last.endswith("\n") else b"\n")


def _copy(path: Path, log: LogWriter, keep_lines: int) -> None:
    with closing(TextFile(path)) as old:
        lines = islice(lines_in(old), keep_lines)
        as_line = (lambda text: json_line(parse_json(text))) if is_spread(old) else "{}\n".format
        while batch := "".join(map(as_line, islice(lines, _LINES_A_MEMBER))):
            log.write(batch)
