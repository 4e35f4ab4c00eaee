"""A worker that is a copy of this process, and so has all that the caller has set up."""

# ruff: noqa: SLF001 (Python has no public way to end a fork, and `multiprocessing` uses these too)

import atexit
import gc
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

from pr_cli.seats.process.python_child import set_up_for_bots
from pr_cli.seats.python.open_files import flush_all, plain_open_files

Serve = Callable[[BinaryIO, BinaryIO], object]

_POLL = 0.002  # seconds
_THREADS = Path("/proc/self/task")


def can_fork() -> bool:
    """Not beside another thread, such as PyTorch's: the copy would inherit the locks that it holds.

    Some libraries, such as NumPy's, end their threads for a fork, so they are counted after one.
    """
    if sys.platform != "linux" or threading.active_count() > 1:
        return False
    with suppress(OSError):
        if _is_alone():
            return True
        if (trial := _fork()) == 0:
            os._exit(0)
        os.kill(trial, signal.SIGKILL)
        os.waitpid(trial, 0)
        time.sleep(5 * _POLL)  # a thread that has ended is listed for a moment longer
        return _is_alone()
    return False


def _is_alone() -> bool:
    return len(list(_THREADS.iterdir())) == 1


def _fork() -> int:
    """Python warns of any thread, even those of ours that only wait for a worker's reply."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return os.fork()


class Fork:
    """As much of a `subprocess.Popen` as a worker needs."""

    def __init__(self, serve: Serve, process_group: int, not_for_it: Iterable[int]) -> None:
        """`serve` gets the other ends of `stdin` and `stdout`. The last are file descriptors."""
        self._has_ended = False
        files = plain_open_files()
        flush_all(files)  # or both processes would write what is in their buffers
        (requests, stdin), (stdout, replies) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")
        with os.fdopen(requests, "rb") as its_requests, os.fdopen(replies, "wb") as its_replies:
            self._pid = _fork()
            if self._pid == 0:
                _live(
                    lambda: serve(its_requests, its_replies),
                    process_group,
                    [*not_for_it, stdin, stdout],
                    lambda: flush_all(files),
                )

    def poll(self) -> int | None:
        try:
            self._has_ended = self._has_ended or os.waitpid(self._pid, os.WNOHANG)[0] != 0
        except ChildProcessError:  # the caller ignores SIGCHLD
            self._has_ended = True
        return 0 if self._has_ended else None

    def wait(self, timeout: float = float("inf")) -> None:
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() >= deadline:
                raise subprocess.TimeoutExpired("a worker", timeout)
            time.sleep(_POLL)

    def kill(self) -> None:
        if self.poll() is None:
            os.kill(self._pid, signal.SIGKILL)


def _live(
    work: Callable[[], object], group: int, not_for_it: list[int], flush: Callable[[], object]
) -> NoReturn:
    """End as a Python does, but for what is the parent's: its exit functions and its files."""
    try:
        os.setpgid(0, group)
        with Path(os.devnull).open("r+b") as nothing:
            for descriptor in not_for_it:
                os.dup2(nothing.fileno(), descriptor, inheritable=False)
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
            signal.signal(number, signal.SIG_DFL)
        signal.set_wakeup_fd(-1)
        gc.freeze()  # which hides the parent's files from `close_open_files`
        atexit._clear()
        atexit.register(flush)
        sys.stdin, sys.stderr = Path(os.devnull).open(), sys.__stderr__  # noqa: SIM115
        set_up_for_bots()
        work()
        threading._shutdown()  # type: ignore[attr-defined]
        atexit._run_exitfuncs()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)
