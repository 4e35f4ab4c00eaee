"""Starting and ending a worker process, with whatever its bots start. `worker.py` runs inside."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from subprocess import Popen
from typing import Any, Final

from pebble import ProcessPool

from pr_cli.arena.executors import worker
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.schedule import Fixture
from pr_cli.seats.process.process_group import start_group_leader

# A forked worker starts at once, and does not run the user's script again as a spawned one does.
FORKS: Final = sys.platform == "linux"
_CONTEXT: Final[Any] = multiprocessing.get_context("fork" if FORKS else "spawn")
_KILL: Final = getattr(signal, "SIGKILL", signal.SIGTERM)
_CLOSING_TIME: Final = 4.0  # seconds; Pebble gives a worker three to end by itself

_leaders: set[Popen[bytes]] = set()
# Pebble forks from threads of its own. A child forked while a leader starts would hold its pipes.
_no_forking = threading.Lock()


def _release_leaders() -> None:
    """A group leader acts once no process holds its stdin, so a forked child must not."""
    _no_forking.release()
    while _leaders:
        if stdin := _leaders.pop().stdin:
            stdin.close()


if sys.platform != "win32":
    os.register_at_fork(
        before=_no_forking.acquire,
        after_in_parent=_no_forking.release,
        after_in_child=_release_leaders,
    )


class WorkerProcess:
    """It joins a process group that ends with us, even if it is stuck and we are killed.

    Each has a Pebble pool of its own, because the workers of one pool share a pipe and its lock,
    and one that is killed while it writes there would block the rest.
    """

    def __init__(self, settings: RunSettings) -> None:
        self.heartbeat = _CONTEXT.RawValue(worker.Heartbeat)
        self._leader = None
        if sys.platform != "win32":
            with _no_forking:
                self._leader = start_group_leader()
                _leaders.add(self._leader)
        arguments = (settings, self.heartbeat, self._leader and self._leader.pid)
        self._pool = ProcessPool(1, 0, worker.begin, arguments, _CONTEXT)

    def play(self, batch: list[Fixture], isolate: bool) -> Future[list[PlayedGame]]:
        """If the process is lost, the future raises ProcessExpired or BrokenProcessPool."""
        try:
            return self._pool.schedule(worker.play, (batch, isolate))
        except RuntimeError as error:  # it died while it had nothing to do
            lost: Future[list[PlayedGame]] = Future()
            lost.set_exception(BrokenProcessPool(error))
            return lost

    def kill(self) -> None:
        with suppress(OSError):
            os.kill(self.heartbeat.pid, _KILL)

    def retire(self) -> threading.Thread:
        """This takes a few ticks, so it is left to the thread that is returned."""
        self._pool.stop()  # type: ignore[no-untyped-call]
        closing = threading.Thread(target=self._close, daemon=True)
        closing.start()
        return closing

    def _close(self) -> None:
        # Pebble waits for ever for the rest of a message that was cut short.
        joining = threading.Thread(target=self._pool.join, daemon=True)
        joining.start()
        joining.join(_CLOSING_TIME)
        if self._leader:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader.pid, _KILL)
            _leaders.discard(self._leader)
            self._leader.communicate()
