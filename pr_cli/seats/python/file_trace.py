"""Noting the files that a Python bot reads while it loads, by an audit hook.

`seats/data_files.py` hashes them. A bot that learns writes to a file that it has read, perhaps only
as it exits, when no log is open any more. So that file gets a mark on disk, which says that its
changes are the bot's own doing.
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

_WRITING = os.O_WRONLY | os.O_RDWR
_LIBRARIES = tuple({f"{home}{os.sep}lib".lower() for home in (sys.prefix, sys.base_prefix)})

_read: set[str] = set()  # by any bot of this process, while it loaded
_written: set[str] = set()  # during the `reading` that is under way
_readings: list[set[str]] = []


def mark_of(file: Path) -> Path:
    """Return the file whose presence says that a bot writes to `file`."""
    return file.parent / "__pycache__" / f"{file.name}.written-by-bot"


@contextmanager
def reading(files: set[str]) -> Iterator[None]:
    """Add to `files` the paths that the block reads or tries to, but those that it also writes."""
    _add_hook()
    _readings.append(files)
    try:
        yield
    finally:
        _readings.pop()
        files -= _written
        if not _readings:
            _written.clear()


def leave_to_the_caller() -> None:
    """Take no more writing for a bot's own until the exit, since no bot runs here before then."""
    if _read:
        atexit.register(_read.update, set(_read))  # The bots' own exit functions come after it.
        _read.clear()


@cache
def _add_hook() -> None:
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        _note_file(arguments[0], is_written=bool(arguments[2] & _WRITING))
    elif event == "os.rename":  # A careful bot writes a draft, and renames it.
        _note_file(arguments[1], is_written=True)


def _note_file(file: Any, is_written: bool) -> None:
    if isinstance(file, int) or not (is_written or _readings):
        return
    with suppress(OSError, ValueError):  # Whatever the hook raised would fail the bot's call.
        path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100
        if is_written:
            _note_writing(path)
        elif not path.lower().startswith(_LIBRARIES):
            _read.add(path := source_from_cache(path) if path.endswith(".pyc") else path)
            for files in _readings:
                files.add(path)


def _note_writing(path: str) -> None:
    if _readings:
        _written.add(path)
    if path in _read:
        _read.remove(path)
        mark_of(Path(path)).parent.mkdir(exist_ok=True)
        mark_of(Path(path)).touch()
