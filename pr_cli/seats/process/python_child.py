"""A Python process of our own that runs bots and talks to us over its stdin and stdout."""

import atexit
import os
import signal
import sys
from pathlib import Path
from typing import BinaryIO

from pr_cli.seats.python.open_files import close_open_files
from pr_cli.seats.python.prints import STDIN, STDOUT, divert_for_good


def command_for(module: str) -> list[str]:
    """It calls the module's `serve`, with our import path: so it runs this very pr_cli."""
    script = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import serve; serve()"
    path = [str(Path(folder).absolute()) for folder in sys.path]
    return [sys.executable, "-P", "-u", "-c", script, *path]


def begin_child() -> tuple[BinaryIO, BinaryIO]:
    """The streams from and to the parent. A bot's stdin is empty, and its stdout is stderr."""
    del sys.argv[1:]  # a bot may parse them
    empty = os.open(os.devnull, os.O_RDWR)  # it is our stderr too if the parent has none
    streams = os.fdopen(os.dup(STDIN), "rb"), os.fdopen(os.dup(STDOUT), "wb")
    os.dup2(empty, STDIN)
    divert_for_good()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    atexit.register(close_open_files)  # the first, so it runs after the bots' own
    return streams
