"""Keeping what a bot prints out of our stdout, which holds results and the protocol."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TextIO

from pr_cli.api.game import View
from pr_cli.processes.python import STDERR, STDOUT
from pr_cli.seats.base import Choose
from pr_cli.util.signals import is_main_thread


class _Diversion:
    """A context manager that points `sys.stdout` at stderr.

    Matches in several threads may use it at once, so only the last to leave restores stdout.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._users = 0
        # A bot may replace `sys.stdout` with its own wrapper around it. We keep such wrappers
        # alive, since collecting one would close the stream inside it, which is our stderr.
        self._bots_own_streams: list[TextIO] = []

    def __enter__(self) -> None:
        with self._lock:
            if self._users == 0:
                self._stdout, sys.stdout = sys.stdout, sys.stderr
            self._users += 1

    def __exit__(self, *_exception: object) -> None:
        with self._lock:
            self._users -= 1
            if self._users == 0:
                if sys.stdout is not sys.stderr:
                    self._bots_own_streams.append(sys.stdout)
                sys.stdout = self._stdout


_python_prints_diverted = _Diversion()


def prints_diverted() -> AbstractContextManager[None]:
    """Return a context in which all that is printed to stdout goes to stderr.

    Where it is safe, that includes the output of C libraries and child processes.
    """
    if not (is_main_thread() and sys.__stdout__ and sys.__stderr__):
        return _python_prints_diverted
    # Replacing the descriptor would close the handle with which click writes to a Windows console.
    if sys.platform == "win32" and sys.__stdout__.isatty():
        return _python_prints_diverted
    return _all_prints_diverted(sys.__stdout__)


@contextmanager
def _all_prints_diverted(stream: TextIO) -> Iterator[None]:
    """Point both `sys.stdout` and descriptor 1 at stderr. `stream` is the real stdout, to flush."""
    stream.flush()
    stdout = os.dup(STDOUT)
    try:
        os.dup2(STDERR, STDOUT)
        with _python_prints_diverted:
            yield
    finally:
        stream.flush()
        os.dup2(stdout, STDOUT)
        os.close(stdout)


def diverting(decide: Choose) -> Choose:
    """Return a function that calls `decide` with its prints sent to stderr.

    This is for a game in which we print between the decisions, and so cannot divert all of it.
    """

    def diverted(view: View) -> object:
        with prints_diverted():
            return decide(view)

    return diverted
