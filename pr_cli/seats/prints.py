"""Keeping what a bot prints out of our stdout, which holds results and the protocol."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from pr_cli.seats.shorthands import Choose
from pr_cli.view import View

_STDOUT, _STDERR = 1, 2


@contextmanager
def prints_diverted() -> Iterator[None]:
    """Send to stderr what Python code prints, and what a library or a child process does."""
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and sys.__stdout__ and sys.__stderr__):
        with redirect_stdout(sys.stderr):
            yield
        return
    sys.__stdout__.flush()
    stdout = os.dup(_STDOUT)
    try:
        os.dup2(_STDERR, _STDOUT)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.__stdout__.flush()
        os.dup2(stdout, _STDOUT)
        os.close(stdout)


def diverting(decide: Choose) -> Choose:
    """For a game in which we print between the decisions."""

    def diverted(view: View) -> object:
        with prints_diverted():
            return decide(view)

    return diverted
