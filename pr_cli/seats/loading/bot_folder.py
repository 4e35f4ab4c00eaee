"""Finding the bot in a folder, which has a `bot.py`, or a `bot.toml` that gives a command.

People also hand in folders with the bot in a subfolder, or in a file with another name. If there is
just one such candidate, that is the bot.
"""

import os
import re
import shlex
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pr_cli.util.errors import InputError
from pr_cli.util.files import MAX_LINE, TextFile
from pr_cli.util.text import listing, safe

SCRIPT, SETTINGS = "bot.py", "bot.toml"
_EXAMPLE = 'command = "node bot.js"'
_SKIPPED_FOLDERS = ("__MACOSX", "__pycache__", "node_modules", "site-packages")
_DEFINES_A_BOT = re.compile(rb"^(\xef\xbb\xbf)?(def choose|class Bot)\b", re.MULTILINE)
_MAX_FILES_SEARCHED = 5_000
_MAX_FILES_NAMED = 5  # in an error message


def bot_file_in(folder: Path) -> Path:
    """Return the file in `folder` that is its bot: a Python file, or a `bot.toml`.

    A `bot.toml` at the top of the folder is preferred, and then a `bot.py` there. Without either,
    the whole folder is searched. If that finds no bot or several, an InputError says what it found.
    """
    for name in (SETTINGS, SCRIPT):
        if (folder / name).is_file():
            return folder / name
    files = list(islice(_files_under(folder), _MAX_FILES_SEARCHED))
    settings = [file for file in files if file.name.lower() == SETTINGS]
    scripts = [file for file in files if file.name.lower() == SCRIPT]
    usual = [*settings, *[it for it in scripts if it.parent not in {s.parent for s in settings}]]
    found = usual or list(filter(_defines_a_bot, files))
    if len(found) == 1:
        return found[0]
    names = [safe(file.relative_to(folder).as_posix()) for file in found or files]
    named = listing([*names[:_MAX_FILES_NAMED], *["more"] * (len(names) > _MAX_FILES_NAMED)])
    if found:
        raise InputError(f"{folder}: it has several bots, {named}; keep one as {SCRIPT} at the top")
    raise InputError(
        f"{folder}: the folder has neither a {SCRIPT} nor a {SETTINGS}, nor another Python file "
        f"with choose(view); it holds {named or 'no file'}"
    )


def _files_under(folder: Path) -> Iterator[Path]:
    """Yield the files at any depth of `folder`, except hidden ones and `_SKIPPED_FOLDERS`."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(it for it in folders if it[0] != "." and it not in _SKIPPED_FOLDERS)
        yield from (Path(parent, name) for name in sorted(files) if name[0] != ".")


def _defines_a_bot(file: Path) -> bool:
    """Return whether `file` is Python with a top-level `def choose` or `class Bot`."""
    with suppress(OSError):
        if file.suffix.lower() == ".py" and file.is_file():
            with file.open("rb") as source:
                return bool(_DEFINES_A_BOT.search(source.read(MAX_LINE)))
    return False


def command_in(path: Path) -> str:
    """Return the command line that the `bot.toml` at `path` gives."""
    if path.stat().st_size > MAX_LINE:
        raise InputError(f"{path}: longer than {MAX_LINE:,} bytes")
    text = "\n".join(TextFile(path))
    try:
        settings = {key.lower(): value for key, value in tomllib.loads(text).items()}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not TOML ({error}); write {_EXAMPLE}, in plain quotes") from None
    match settings.get("command"):
        case str(line) if line.strip():
            return line.strip()
        case [*words] if words and all(isinstance(word, str) for word in words):
            return shlex.join(words)
    raise InputError(f"{path}: it needs a line such as {_EXAMPLE}")
