"""A bot that is a folder: it has a `bot.py`, or a `bot.toml` that gives a command."""

import shlex
import tomllib
from pathlib import Path

from pr_cli.util.errors import InputError
from pr_cli.util.files import MAX_LINE, TextFile

SCRIPT, SETTINGS = "bot.py", "bot.toml"
_EXAMPLE = 'command = "node bot.js"'


def command_in(folder: Path) -> str | None:
    """The command line that its `bot.toml` gives, or None if it has no such file."""
    path = folder / SETTINGS
    if not path.is_file():
        return None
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
