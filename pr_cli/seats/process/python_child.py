"""A Python process of our own that runs bots and talks to us over its stdin and stdout."""

import atexit
import os
import signal
import sys
from typing import BinaryIO

from pr_cli.seats.python.open_files import close_open_files
from pr_cli.seats.python.prints import STDIN, STDOUT, divert_for_good


def begin_child() -> tuple[BinaryIO, BinaryIO]:
    """The streams from and to the parent."""
    del sys.argv[1:]  # a bot may parse them
    if sys.stderr is None:  # or one of the streams would take its place
        os.open(os.devnull, os.O_RDWR)
    streams = os.fdopen(os.dup(STDIN), "rb"), os.fdopen(os.dup(STDOUT), "wb")
    set_up_for_bots()
    return streams


def set_up_for_bots() -> None:
    """A bot's stdin is empty, its stdout is stderr, and the files that it keeps open are saved."""
    os.dup2(os.open(os.devnull, os.O_RDWR), STDIN)
    divert_for_good()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    atexit.register(close_open_files)  # before the bots' own, so it runs after them
