"""Saving what bots have written to files that they keep open.

Python's collector may close a file beneath its buffer, which loses the buffer, and a module's
global variables always end in the collector.
"""

import gc
import io
import sys
import weakref
from contextlib import suppress


def _open_files() -> list[io.IOBase]:
    """Each before those that it may be writing to."""
    inner = (io.BufferedWriter, io.BufferedRandom)
    objects = gc.get_objects()
    kinds = set(filter(_is_writer, set(map(type, objects))))
    files = [each for each in objects if type(each) in kinds]
    return sorted(files, key=lambda f: (isinstance(f, inner), not isinstance(f, io.TextIOBase)))


def _is_writer(kind: type) -> bool:
    return issubclass(kind, io.TextIOWrapper | io.BufferedIOBase) and kind is not io.BufferedReader


def plain_open_files() -> list[io.IOBase]:
    """Those that two processes can write to in turn, as they cannot to a gzip file."""
    plain = (io.BufferedWriter, io.BufferedRandom)
    return [file for file in _open_files() if isinstance(getattr(file, "buffer", file), plain)]


def keep_files_from_collector(owner: object) -> None:
    """The files among its attributes outlive it, and so close in order even if it is in a cycle."""
    files = [each for each in getattr(owner, "__dict__", {}).values() if _is_writer(type(each))]
    if files:
        with suppress(TypeError):  # it takes no weak reference
            weakref.finalize(owner, files.clear)


def flush_open_files() -> None:
    flush_all(_open_files())


def flush_all(files: list[io.IOBase]) -> None:
    for file in files:
        with suppress(Exception):  # closed, or not for writing
            file.flush()


def close_open_files() -> None:
    """For the very end of a process of ours. A gzip file is whole only once it is closed."""
    standard = [sys.stdin, sys.stdout, sys.stderr, sys.__stdin__, sys.__stdout__, sys.__stderr__]
    standard += [getattr(stream, "buffer", None) for stream in standard]
    for file in _open_files():
        with suppress(Exception):
            is_standard = file in standard or getattr(file, "buffer", file) in standard
            file.flush() if is_standard else file.close()
