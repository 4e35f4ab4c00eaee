"""Explaining why a program cannot be started, where the system's own error would not help."""

import os
import shutil
import sys
from pathlib import Path

from pr_cli.seats.loading.spec_hints import is_file

# The first bytes of the executables of systems other than Linux.
_FOREIGN_MAGIC = {b"MZ": "Windows", b"\xcf\xfa\xed\xfe": "macOS", b"\xca\xfe\xba\xbe": "macOS"}


def why_not_runnable(program: str, folder: str | None) -> str | None:
    """Return why `program` cannot be run from `folder`, or None if we find no reason."""
    if sys.platform == "win32":
        return None
    path = Path(folder or ".", program)
    if "/" not in program:
        if shutil.which(program):
            return None
        hint = f"; write ./{program}" if is_file(str(path)) else ""
        return f"no such program is on the PATH{hint}"
    if not is_file(str(path)):
        return "no such file"
    if not os.access(path, os.R_OK):
        return None
    with path.open("rb") as file:
        head = file.readline(256)
    for magic, system in _FOREIGN_MAGIC.items() if sys.platform == "linux" else ():
        if head.startswith(magic):
            return f"it was built for {system}"
    if not os.access(path, os.X_OK):
        return f"it is not executable; run chmod +x {program}"
    return _why_no_interpreter(head, folder) if head.startswith(b"#!") else None


def _why_no_interpreter(first_line: bytes, folder: str | None) -> str | None:
    """Return why the interpreter in a script's `#!` line, `first_line`, cannot be run.

    Return None if we find no reason. A relative path is looked up from `folder`.
    """
    if first_line.endswith(b"\r\n"):
        return "its #! line has a Windows line end; save it with LF line ends"
    interpreter, *arguments = os.fsdecode(first_line[2:]).split() or [""]
    if not shutil.which(str(Path(folder or ".", interpreter).absolute())):
        return f"its #! line names {interpreter}, which is not installed"
    named = arguments[0] if Path(interpreter).name == "env" and arguments else "-"
    if not named.startswith("-") and "=" not in named and not shutil.which(named):
        return f"its #! line names {named}, which is not installed"
    return None
