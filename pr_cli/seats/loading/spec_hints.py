"""Guessing what a user meant by a misspelled seat, from the files that exist."""

import os
from collections.abc import Collection
from pathlib import Path

from pr_cli.util.spelling import quoted, suggestion

_RUNNERS = {".js": "node", ".mjs": "node", ".cjs": "node", ".sh": "sh", ".rb": "ruby"}


def is_file(text: str) -> bool:
    """Return whether `text` names a file, with `~` expanded.

    Unlike `Path.is_file`, this raises no error for a text that is too long to be a path.
    """
    return os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113


def is_folder(text: str) -> bool:
    return os.path.isdir(os.path.expanduser(text))  # noqa: PTH111, PTH112


def is_script(text: str) -> bool:
    """Return whether `text` names an existing `.py` file."""
    return text.endswith(".py") and is_file(text)


def command_for(file: Path) -> str | None:
    """Return the `cmd:` spelling that runs `file` if it is clearly not Python, and else None."""
    import shlex

    if file.suffix in _RUNNERS:
        return f"cmd:{_RUNNERS[file.suffix]} {shlex.quote(str(file))}"
    if file.suffix in ("", ".exe") and os.access(file, os.X_OK | os.R_OK):
        with file.open("rb") as program:
            head = program.readline(200)
        if b"\0" in head or (head.startswith(b"#!") and b"python" not in head):
            return f"cmd:{shlex.quote(str(file) if file.parent.parts else f'./{file}')}"
    return None


def why_unknown(text: str, words: Collection[str]) -> str:
    """Return the error message for the unknown seat `text`. `words` are the one-word seats."""
    script, _, name = text.partition(":")
    if is_file(f"{text}.py"):
        return f"unknown bot {quoted(text)}; did you mean {f'{text}.py'!r}?"
    if is_script(script):
        return f"{text}: seat the file as {script}, or a name in it as {Path(script).stem}:{name}"
    if any(map(is_file, text.split()[1:])):
        return f"{text}: no such bot file; to run it as a command, write {f'cmd:{text}'!r}"
    if "." in text or "/" in text:
        return f"{text}: no such bot file"
    hint = suggestion(text, words) or f" (expected {', '.join(words)}, a file, or cmd:COMMAND)"
    return f"unknown bot {quoted(text)}{hint}"
