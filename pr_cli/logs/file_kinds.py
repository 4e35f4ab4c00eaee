"""Files that may hold a position, or either a position or a log."""

import re
from typing import Any

from pr_cli.api.game import Game
from pr_cli.logs.layouts import is_spread
from pr_cli.logs.reader import LogReader, Warn
from pr_cli.util.errors import InputError
from pr_cli.util.files import FilePath, TextFile

# An object that has players, or that goes on in the next line.
_POSITION_START = re.compile(r'\{$|\{.*("players"|[,[{]$)')
_LOG_START = re.compile(r'"type"\s*:\s*"(game|match)"', re.IGNORECASE)


def open_log(path: FilePath, warn: Warn) -> LogReader:
    file = TextFile(path)
    if not _is_log(file) and _POSITION_START.match(file.first_line):
        file.close()
        raise InputError(f"{file.name} is a position, not a log")
    return LogReader(file, warn)


def load_position(path: FilePath) -> dict[str, Any]:
    """The data of a position file, checked: `Game.from_position` will take it."""
    file = TextFile(path)
    if _is_log(file):
        file.close()
        raise InputError(f"{file.name} is a log; `replay --format position` gives a position")
    return _position(file)


def load_log_or_position(path: FilePath, warn: Warn) -> LogReader | dict[str, Any]:
    """The file is read once, so it may be stdin."""
    file = TextFile(path)
    return LogReader(file, warn) if _is_log(file) else _position(file)


def _is_log(file: TextFile) -> bool:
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
