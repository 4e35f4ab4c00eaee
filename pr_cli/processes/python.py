"""Starting a Python child that runs pr-cli's own code: its command line, and its first step."""

import io
import os
import sys
from pathlib import Path
from typing import BinaryIO

STDIN, STDOUT, STDERR = 0, 1, 2

_PACKAGE_PARENT = Path(__file__).absolute().parents[2]
# The child imports pr_cli from the very folder that we did. A plain `import` would not do, since
# our import path may by now lead to another pr_cli first, such as a checkout's source.
_BOOTSTRAP = """\
import sys
from importlib import machinery, util
home, *sys.path[:] = sys.argv[1:]
spec = machinery.PathFinder.find_spec("pr_cli", [home])
sys.modules["pr_cli"] = package = util.module_from_spec(spec)
spec.loader.exec_module(package)
from {module} import serve
serve()"""


def command_for(module: str) -> list[str]:
    """Return the command line of a new Python that calls the function `serve` of `module`.

    The child gets the same pr_cli and the same import path as we have. Unlike `multiprocessing`, it
    never imports the caller's script, so that script needs no `if __name__ == "__main__"`.
    """
    path = [str(Path(folder).absolute()) for folder in sys.path]
    return [
        sys.executable,
        "-P",
        "-u",
        "-c",
        _BOOTSTRAP.format(module=module),
        str(_PACKAGE_PARENT),
        *path,
    ]


def streams_to_parent(breakpoint_needs: str) -> tuple[BinaryIO, BinaryIO]:
    """Return this child's streams from and to its parent, and keep other output out of them.

    They are duplicates of stdin and stdout. From here on stdin itself is empty and stdout goes to
    stderr, so a bot's `input` or `print` cannot disturb them. Since there is no terminal to debug
    at, `breakpoint()` only prints that it needs the options in `breakpoint_needs`.
    """
    if sys.platform == "win32":
        from pr_cli.processes.windows import listen_to_parent
    else:
        from pr_cli.processes.posix import listen_to_parent

    def skip_breakpoint(*_arguments: object, **_keywords: object) -> None:
        print(f"pr-cli: breakpoint() is skipped; it needs {breakpoint_needs}", file=sys.stderr)

    del sys.argv[1:]  # a bot may parse its arguments, and must not find ours
    if sys.stderr is None:  # Fill descriptor 2, or one of the duplicates below would get it.
        os.open(os.devnull, os.O_RDWR)
        sys.stderr = os.fdopen(STDERR, "w", closefd=False)
    # Python must not close these: the parent takes their closing to mean that we have exited.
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
