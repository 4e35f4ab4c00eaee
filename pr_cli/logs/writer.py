"""Writing a log, new or resumed, so that a kill at any moment costs at most the last write."""

import os
import sys
from contextlib import closing
from io import FileIO
from itertools import count, islice
from pathlib import Path
from typing import Self

from pr_cli.util.errors import InputError, file_error
from pr_cli.util.files import GZIP_WBITS, FilePath, TextFile

DEFAULT_FOLDER = Path("pr-logs")

_GZIP_LEVEL = 3  # faster than the usual 6, for a file that is only a little larger
_LINES_A_MEMBER = 10_000


class LogWriter:
    """An open log. Get one from `create_log`, `create_default_log` or `resume_log`."""

    def __init__(self, path: Path, file: FileIO, gzipped: bool) -> None:
        self.path = path
        self._file = file
        self._gzipped = gzipped

    def write(self, lines: str) -> None:
        """Hand whole lines to the system at once; in a gzip log they become one whole member."""
        data = lines.encode()
        if self._gzipped:
            import zlib

            data = zlib.compress(data, _GZIP_LEVEL, GZIP_WBITS)
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise file_error("write", self.path, error) from None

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


def create_default_log() -> LogWriter:
    """A new log in the default folder, numbered after those that are there."""
    numbers = [path.stem.removeprefix("game-") for path in DEFAULT_FOLDER.glob("game-*.jsonl")]
    last = max([int(number) for number in numbers if number.isdecimal()], default=0)
    attempts = (_create(DEFAULT_FOLDER / f"game-{number:03}.jsonl") for number in count(last + 1))
    return next(filter(None, attempts))


def resume_log(path: FilePath, keep_lines: int) -> LogWriter:
    """Open a log that has been read and verified, cut off after so many lines, to add to it."""
    path = Path(path)
    text = TextFile(path)
    lines = sum(1 for _ in text)
    gzipped = text.gzipped or (lines == 0 and _names_gzip(path))
    is_utf8 = text.encoding.startswith("utf-8")
    is_whole = lines == keep_lines and not text.unended_line and not text.gzip_is_torn
    try:
        _open(path, "a").close()  # nothing is cut from under another writer
        if not is_utf8 or (gzipped and not is_whole):
            _rewrite(path, keep_lines, gzipped)
        elif not is_whole:
            _truncate(path, keep_lines)
        return LogWriter(path, _open(path, "a"), gzipped)
    except OSError as error:
        raise file_error("write", path, error) from None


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
    return LogWriter(path, file, _names_gzip(path))


def _open(path: Path, mode: str) -> FileIO:
    """Where the system has locks, a second writer is turned away until the file is closed."""
    file = FileIO(path, mode)
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise InputError(f"{path} is being written by another pr-cli") from None
        except OSError:
            pass  # a file system without locks
    return file


def _truncate(path: Path, keep_lines: int) -> None:
    size, last = 0, "\n"
    with path.open(encoding="latin-1", newline="") as lines:  # so that a character is a byte
        for last in islice(lines, keep_lines):
            size += len(last)
    with path.open("ab") as file:
        file.truncate(size)
        file.write(b"" if last.endswith("\n") else b"\n")


def _rewrite(path: Path, keep_lines: int, gzipped: bool) -> None:
    """A gzip member cannot be cut, nor UTF-16 added to. A new file takes the place of the old."""
    path = path.resolve()
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with closing(TextFile(path)) as old, LogWriter(path, FileIO(draft, "w"), gzipped) as log:
            lines = islice(old, keep_lines)
            while batch := list(islice(lines, _LINES_A_MEMBER)):
                log.write("\n".join(batch) + "\n")
        draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
