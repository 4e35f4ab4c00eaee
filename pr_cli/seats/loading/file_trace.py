"""Noting the files that a Python bot reads while it loads, by an audit hook.

`data_files.py` hashes them. A bot that learns writes to a file that it has read, perhaps only
as it exits, when no log is open any more. So that file gets a mark on disk, which says that its
changes are the doing of this version of this bot. For any other it is still data.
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

_WRITING = os.O_WRONLY | os.O_RDWR
_LIBRARIES = tuple({f"{home}{os.sep}lib".lower() for home in (sys.prefix, sys.base_prefix)})

_read: dict[str, set[str]] = {}  # each file that a bot has read while it loaded, with its marks
_written: set[str] = set()  # during the `reading` that is under way
_readings: list[tuple[SeatSpec, set[str]]] = []


def mark_of(file: Path, spec: SeatSpec) -> Path:
    """Return the file whose presence says that the bot of `spec` writes to `file`."""
    return file.parent / "__pycache__" / f"{file.name}.written-by-{spec.code or 'a-bot'}"


@contextmanager
def reading(spec: SeatSpec, files: set[str]) -> Iterator[None]:
    """Add to `files` the paths that the bot of `spec` opens in the block, only to read."""
    _add_hook()
    _readings.append((spec, files))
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
        atexit.register(_read.update, dict(_read))  # The bots' own exit functions come after it.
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
            path = source_from_cache(path) if path.endswith(".pyc") else path
            for spec, files in _readings:
                _read.setdefault(path, set()).add(str(mark_of(Path(path), spec)))
                files.add(path)


def _note_writing(path: str) -> None:
    if _readings:
        _written.add(path)
    for mark in map(Path, _read.pop(path, ())):
        mark.parent.mkdir(exist_ok=True)
        mark.touch()
