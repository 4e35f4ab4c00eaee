"""Finding out which files a Python bot reads while it loads, by an audit hook.

`data_files.py` hashes those files, and a changed hash means another version of the bot. But a bot
that learns rewrites a file that it has read, and is still the same bot. It may write only as it
exits, when the log is closed and cannot record that. So when the hook sees a bot write a file that
it read while loading, it leaves a *mark*: an empty file in `__pycache__`. A marked file is not
counted as data. The mark names the hash of the bot's code, so for any other bot, or another version
of this one, the file still counts.

An audit hook cannot be removed, and sees every file that the process opens. It has to be quick, and
must never raise an exception.
"""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from pr_cli.seats.loading.spec import SeatSpec

MAX_FILES = 200  # data files of one bot, since the first line of each game's log lists them

_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR
_LIBRARY_FOLDERS = tuple({f"{home}{os.sep}lib".lower() for home in (sys.prefix, sys.base_prefix)})

# For each file that a bot has read while it loaded: the marks to leave if the file is written.
_read: dict[str, set[str]] = {}
_written: set[str] = set()  # the files written during the open `reading` blocks
_readings: list[tuple[SeatSpec, set[str]]] = []  # the arguments of the open `reading` blocks


def mark_of(file: Path, spec: SeatSpec) -> Path:
    """Return the file whose presence says that the bot of `spec` writes to `file`."""
    return file.parent / "__pycache__" / f"{file.name}.written-by-{spec.code or 'a-bot'}"


@contextmanager
def reading(spec: SeatSpec, files: set[str]) -> Iterator[None]:
    """Add to `files` the paths that the bot of `spec` reads in the block, and does not write."""
    _add_hook()
    _readings.append((spec, files))
    try:
        yield
    finally:
        _readings.pop()
        files -= _written
        if not _readings:
            _written.clear()


def pause_marking_until_exit() -> None:
    """Stop marking the files that bots have read, until the process exits.

    Call this when the bots in our process have played their last game. What is written after that
    is the work of the program that called us, until the bots' exit functions run.
    """
    if _read:
        # Exit functions run in reverse order, so this one runs before those of the bots.
        atexit.register(_read.update, dict(_read))
        _read.clear()


@cache
def _add_hook() -> None:
    """Install the audit hook. The cache makes this happen only once."""
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        _note_file(arguments[0], is_written=bool(arguments[2] & _WRITE_FLAGS))
    elif event == "os.rename":  # A careful bot writes a draft, and renames it.
        _note_file(arguments[1], is_written=True)


def _note_file(file: Any, is_written: bool) -> None:
    """Record that `file` was opened for reading, or for writing if `is_written`."""
    if isinstance(file, int) or not (is_written or _readings):
        return
    with suppress(OSError, ValueError):  # Whatever the hook raised would fail the bot's call.
        path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100
        if is_written:
            _note_writing(path)
        elif not path.lower().startswith(_LIBRARY_FOLDERS):
            path = source_from_cache(path) if path.endswith(".pyc") else path
            for spec, files in _readings:
                _read.setdefault(path, set()).add(str(mark_of(Path(path), spec)))
                files.add(path)


def _note_writing(path: str) -> None:
    """Record that `path` is written, and mark it for each bot that has read it while loading."""
    if _readings:
        _written.add(path)
    for mark in map(Path, _read.pop(path, ())):
        mark.parent.mkdir(exist_ok=True)
        mark.touch()
