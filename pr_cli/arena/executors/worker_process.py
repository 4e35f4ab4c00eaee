"""Starting and ending a worker process, with whatever its bots start. `worker.py` runs inside."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO
from weakref import WeakSet

from pr_cli.arena.executors.fork import Fork
from pr_cli.arena.executors.heartbeat import heartbeat_in
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.executors.worker import Task, work
from pr_cli.seats.process.process_group import start_group_leader
from pr_cli.util.errors import InputError
from pr_cli.util.python_command import command_for

_READERS_TIME = 0.5  # seconds; a process that a bot has started may keep its pipe open
OPEN_FILES_A_WORKER = 4  # its two pipes, its group's, and its heartbeat

Reply = list[PlayedGame] | InputError | None  # None once the worker can say no more


# A pipe that a fork kept open would not close when we end, and the worker or group would live on.
_pipes: WeakSet[IO[bytes]] = WeakSet()


class WorkerProcess:
    """A fork or a new Python. Its process group ends with us, even if we are killed."""

    def __init__(self, settings: RunSettings, forks: bool, news: threading.Event) -> None:
        """`news` is set whenever a reply has come. An OSError says why there is no worker."""
        self.replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        self._process: subprocess.Popen[bytes] | Fork
        with ExitStack() as stack:
            with tempfile.NamedTemporaryFile(prefix="pr-cli-", delete=forks) as file:
                stack.callback(_remove, Path(file.name))
                self.heartbeat = heartbeat_in(file.file)  # type: ignore[arg-type]
            self._group = None
            if sys.platform != "win32":
                leader = stack.enter_context(start_group_leader())
                self._group = leader.pid
                _pipes.update(filter(None, [leader.stdin]))
            if forks and self._group:
                ours = [pipe.fileno() for pipe in _pipes if not pipe.closed]
                self._process = Fork(partial(work, settings, self.heartbeat), self._group, ours)
            else:
                self._process = subprocess.Popen(
                    command_for("pr_cli.arena.executors.worker"),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    process_group=self._group,
                )
            stack.callback(self._kill)
            _pipes.update(filter(None, [self._process.stdin]))
            arguments = (self._process.stdout, news)
            self._reader = threading.Thread(target=self._read, args=arguments, daemon=True)
            self._reader.start()
            if not forks:
                self._send((settings, file.name))
            self._cleanup = stack.pop_all()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def play(self, task: Task) -> None:
        self._send(task)

    def stop(self) -> None:
        """Tell it to end in good order."""
        self._send(None)

    def close(self, seconds: float = 0) -> None:
        """Wait so long for it to end, and then end it and all that is left of its group."""
        with self._cleanup, suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, seconds))
        self._reader.join(_READERS_TIME)  # a thread that is left would rule out the next fork

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # its end will be noticed
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _read(self, replies: BinaryIO, news: threading.Event) -> None:
        with replies, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self.replies.put(pickle.load(replies))
                news.set()
        self.replies.put(None)
        news.set()

    def _kill(self) -> None:
        if self._group and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._group, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
