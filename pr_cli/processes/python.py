"""A Python child of our own: the command that starts it, and the first thing that it does."""

import io
import os
import sys
from pathlib import Path
from typing import BinaryIO

STDIN, STDOUT, STDERR = 0, 1, 2

_HOME = Path(__file__).absolute().parents[2]
# By now our import path may lead to another pr_cli first, such as a checkout's source.
_START = """\
import sys
from importlib import machinery, util
home, *sys.path[:] = sys.argv[1:]
spec = machinery.PathFinder.find_spec("pr_cli", [home])
sys.modules["pr_cli"] = package = util.module_from_spec(spec)
spec.loader.exec_module(package)
from {module} import serve
serve()"""


def command_for(module: str) -> list[str]:
    """Return the command that calls `serve` of `module`, in this pr_cli with our import path.

    Unlike `multiprocessing`, it never imports the caller's script, which so needs no guard.
    """
    path = [str(Path(folder).absolute()) for folder in sys.path]
    return [sys.executable, "-P", "-u", "-c", _START.format(module=module), str(_HOME), *path]


def streams_to_parent(breakpoint_needs: str) -> tuple[BinaryIO, BinaryIO]:
    """Return this child's streams from and to its parent, and keep all other code off them.

    From here on stdin is empty and stdout is stderr. With no terminal to debug at, `breakpoint()`
    only says that it needs the options `breakpoint_needs`.
    """
    if sys.platform == "win32":
        from pr_cli.processes.windows import listen_to_parent
    else:
        from pr_cli.processes.posix import listen_to_parent

    def skip_breakpoint(*_arguments: object, **_keywords: object) -> None:
        print(f"pr-cli: breakpoint() is skipped; it needs {breakpoint_needs}", file=sys.stderr)

    del sys.argv[1:]  # a bot may parse them
    if sys.stderr is None:  # or one of the streams would take its descriptor
        os.open(os.devnull, os.O_RDWR)
        sys.stderr = os.fdopen(STDERR, "w", closefd=False)
    # The system closes these as we exit, so that the parent sees their end only then.
    requests = os.fdopen(os.dup(STDIN), "rb", closefd=False)
    replies = os.fdopen(os.dup(STDOUT), "wb", closefd=False)
    os.dup2(os.open(os.devnull, os.O_RDWR), STDIN)
    os.dup2(STDERR, STDOUT)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.breakpointhook = skip_breakpoint
    listen_to_parent()
    return requests, replies
