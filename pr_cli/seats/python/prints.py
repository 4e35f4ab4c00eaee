"""Keeping what a bot prints out of our stdout, which holds results and the protocol."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from pr_cli.api.game import View
from pr_cli.seats.base import Choose
from pr_cli.util.signals import is_main_thread

STDIN, STDOUT, STDERR = 0, 1, 2

# A bot may wrap its stdout anew, to set the encoding. Dropping that wrapper would close our stderr.
_bots_own_streams: list[object] = []


@contextmanager
def _python_prints_diverted() -> Iterator[None]:
    with redirect_stdout(sys.stderr) as diverted:
        try:
            yield
        finally:
            if sys.stdout is not diverted:
                _bots_own_streams.append(sys.stdout)


@contextmanager
def prints_diverted() -> Iterator[None]:
    """Send to stderr what Python code prints, and what a library or a child process does."""
    if not (is_main_thread() and sys.__stdout__ and sys.__stderr__):
        with _python_prints_diverted():
            yield
        return
    sys.__stdout__.flush()
    stdout = os.dup(STDOUT)
    try:
        os.dup2(STDERR, STDOUT)
        with _python_prints_diverted():
            yield
    finally:
        sys.__stdout__.flush()
        os.dup2(stdout, STDOUT)
        os.close(stdout)


def diverting(decide: Choose) -> Choose:
    """For a game in which we print between the decisions."""

    def diverted(view: View) -> object:
        with prints_diverted():
            return decide(view)

    return diverted
