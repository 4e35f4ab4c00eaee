"""Copying a starter bot to a user's file."""

import shlex
import sys
from importlib.resources import files
from pathlib import Path

from pr_cli.util.errors import InputError
from pr_cli.util.paths import expanded
from pr_cli.util.whole_files import write_whole

_STARTERS = {".py": "starter.py", ".js": "starter.js", ".mjs": "starter.js", ".cjs": "starter.js"}


def write_starter(file: str) -> tuple[Path, str]:
    """Write a starter bot to `file`, in the language that its suffix names.

    Return the path written, and the seat's spelling that plays the bot. No file is overwritten.
    """
    path = _path_for(file)
    starter = _STARTERS[path.suffix.lower()]
    code = files("pr_cli.seats.starters").joinpath(starter).read_bytes()
    try:
        write_whole(path, code, replace=False)
    except FileExistsError:
        raise InputError(f"{path} exists, and is left as it is; choose another name") from None
    word = f"./{path}" if str(path).startswith("-") else str(path)
    return path, word if starter.endswith(".py") else f"cmd:node {shlex.quote(word)}"


def _path_for(file: str) -> Path:
    """Return the path for `file`, adding `.py` if it has no suffix. Raise InputError if unfit."""
    path = expanded(file)
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file, such as {path / 'my_bot.py'}")
    if not path.suffix:
        path = path.with_suffix(".py")
    if path.suffix.lower() not in _STARTERS:
        raise InputError(f"{path}: there are starters for .py and .js files")
    if path.suffix == ".py" and path.stem in {*sys.stdlib_module_names, *sys.modules}:
        raise InputError(f"{path} would hide the Python module {path.stem}; try my_{path.name}")
    return path
