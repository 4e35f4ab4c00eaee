"""Locks that keep two pr-cli from writing to one file. A lock ends when its process does."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

from pr_cli.util.errors import InputError, file_error

_LOCK_OFFSET_HIGH = 1 << 20  # the upper 32 bits of the offset of the byte locked on Windows
_SECONDS_TO_WAIT = 30
_SECONDS_BETWEEN_TRIES = 0.02


class LockedError(InputError):
    """Another pr-cli holds the lock on the file `path`."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is being written by another pr-cli")


def open_locked(path: Path, mode: str) -> FileIO:
    """Open `path` in `mode` and lock it until it is closed. Raise LockedError if it is locked."""
    with ExitStack() as stack:
        file = stack.enter_context(FileIO(path, mode))
        # Between the opening and the lock, another writer may have put a new file in its place.
        if not _lock(file) or not os.path.samestat(os.fstat(file.fileno()), path.stat()):
            raise LockedError(path)
        stack.pop_all()
    return file


def _lock(file: FileIO) -> bool:
    """Lock `file`, and return False if another writer has the lock.

    On a file system that has no locks, return True.
    """
    if sys.platform == "win32":
        import msvcrt

        import win32file
        import winerror

        # A Windows lock keeps readers out too, so it is on a byte that no file reaches.
        try:
            win32file.LockFile(msvcrt.get_osfhandle(file.fileno()), 0, _LOCK_OFFSET_HIGH, 1, 0)
        except win32file.error as error:  # Other errors mean that there are no locks here.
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


@contextmanager
def lock_beside(path: Path) -> Iterator[None]:
    """Hold the lock for the file `path` during the block, after waiting for any other holder.

    The lock is on a hidden file beside `path`, so the block may create or replace `path` itself.
    Raise InputError if the wait is too long, or if the folder cannot be written to.
    """
    target = Path(os.path.realpath(path))
    beside = target.parent / f".{target.name}.lock"
    try:
        file = _wait_for_lock(beside)
    except OSError as error:
        raise file_error("write", path, error) from None
    if file is None:
        raise LockedError(path)
    with file:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows deletes no open file, so there it stays.
                beside.unlink()


def _wait_for_lock(path: Path) -> FileIO | None:
    """Create and lock the file `path` with its folders. Return None if the wait is too long."""
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    path.parent.mkdir(parents=True, exist_ok=True)
    while time.monotonic() < deadline:
        # The holder deletes the file as it lets go, perhaps just after we have opened it.
        with suppress(LockedError, FileNotFoundError):
            return open_locked(path, "a")
        time.sleep(_SECONDS_BETWEEN_TRIES)
    return None
