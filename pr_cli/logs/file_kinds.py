"""Opening a file as a log or as a position, with a clear error if it is the other kind."""

import re
from typing import Any

from pr_cli.api.game import Game
from pr_cli.logs.layouts import is_spread
from pr_cli.logs.reader import LogReader, Warn
from pr_cli.util.errors import InputError
from pr_cli.util.files import FilePath, TextFile

# A position's first line opens an object that has "players", or that goes on in the next line.
_POSITION_START = re.compile(r'\{$|\{.*("players"|[,[{]$)')
_LOG_START = re.compile(r'"type"\s*:\s*"(game|match)"', re.IGNORECASE)


def open_log(path: FilePath, warn: Warn) -> LogReader:
    """Return a reader of the log at `path`, which tells `warn` of a torn end. Refuse a position."""
    file = TextFile(path)
    if not _is_log(file) and _POSITION_START.match(file.first_line):
        file.close()
        raise InputError(f"{file.name} is a position, not a log")
    return LogReader(file, warn)


def load_position(path: FilePath) -> dict[str, Any]:
    """Return the position in the file `path`, once `Game.from_position` has accepted it."""
    file = TextFile(path)
    if _is_log(file):
        file.close()
        raise InputError(f"{file.name} is a log; `replay --format position` gives a position")
    return _position(file)


def load_log_or_position(path: FilePath, warn: Warn) -> LogReader | dict[str, Any]:
    """Return a reader if `path` holds a log, and otherwise the checked position in it.

    The file is read only once, so it may be stdin.
    """
    file = TextFile(path)
    return LogReader(file, warn) if _is_log(file) else _position(file)


def _is_log(file: TextFile) -> bool:
    """Return whether `file` begins as a log does: only a log's lines have the key "type"."""
    if re.search(r'"type"\s*:', file.first_line, re.IGNORECASE):
        return True
    return is_spread(file) and _LOG_START.search(file.head()) is not None


def _position(file: TextFile) -> dict[str, Any]:
    data: dict[str, Any] = file.json()
    try:
        Game.from_position(data, 0)
    except ValueError as error:
        raise InputError(f"{file.name}: {error}") from None
    return data
