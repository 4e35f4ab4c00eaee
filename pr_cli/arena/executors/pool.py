"""Worker processes on this machine. One that dies or hangs is replaced, and no game is lost."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Final, NamedTuple

from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.heartbeat import Heartbeat
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.executors.worker import CLOSING_TIME
from pr_cli.arena.executors.worker_process import WorkerProcess
from pr_cli.arena.schedule import Fixture
from pr_cli.seats.base import START_TIME
from pr_cli.util.errors import InputError, file_error

_GRACE: Final = 2.0  # seconds past a bot's time, in which a worker may still stop its bot itself
_ATTEMPTS: Final = 3


class _Task(NamedTuple):
    batch: list[Fixture]
    isolate: bool = False
    attempt: int = 1


class _Slot:
    """The tasks that one worker owes, and the process that is doing them for now."""

    def __init__(self, settings: RunSettings, forks: bool, news: threading.Event) -> None:
        self._settings = settings
        self._forks = forks
        self._news = news
        self._tasks: deque[_Task] = deque()
        self.process: WorkerProcess | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def give(self, *tasks: _Task) -> None:
        self._tasks.extendleft(reversed(tasks))
        if not self._tasks:
            return
        if self.process is None:
            try:
                self.process = WorkerProcess(self._settings, self._forks, self._news)
            except OSError as error:
                raise file_error("start", "a worker process", error) from None
        self._beats, self._silence, self._looked = -1, 0.0, time.monotonic()
        self.process.play((self._tasks[0].batch, self._tasks[0].isolate))

    def finished(self) -> list[PlayedGame]:
        """The games of the first task if it is done, which starts the next."""
        process = self.process
        if process is None or not self._tasks:
            return []
        if process.replies.empty():
            # A process that a bot has forked may keep the pipe open after the worker's end.
            if process.has_ended or self._is_stuck(process.heartbeat):
                self._recover(process)
            return []
        reply = process.replies.get()
        if reply is None:
            self._recover(process)
            return []
        if isinstance(reply, InputError):
            raise reply
        task = self._tasks.popleft()
        self.give()
        return [played._replace(replayed=True) for played in reply] if task.isolate else reply

    def _is_stuck(self, heartbeat: Heartbeat) -> bool:
        last, self._looked = self._looked, time.monotonic()
        if self._beats != heartbeat.beats or not heartbeat.beats:
            self._beats, self._silence = heartbeat.beats, 0.0
        else:  # a long gap between two looks is our own doing, or Ctrl-Z
            self._silence += min(self._looked - last, 2 * TICK)
        conditions = self._settings.conditions
        limit = max(conditions.move_time, heartbeat.limit) + (
            _GRACE if heartbeat.game else START_TIME
        )
        return bool(conditions.move_time or conditions.clock) and self._silence > limit

    def _recover(self, process: WorkerProcess) -> None:
        """Isolate only the game in play, so that batches change nothing."""
        task, number = self._tasks.popleft(), process.heartbeat.game
        self.process = None
        process.close()
        if task.attempt == _ATTEMPTS:
            doing = f"at game {task.batch[0].number}" if task.batch else "loading the bots"
            raise InputError(
                f"a worker process died or hung {_ATTEMPTS} times {doing}, perhaps through a bot "
                "that cannot be isolated"
            )
        if not task.batch and not task.isolate:  # loaded in isolation, the bot at fault is named
            self.give(_Task([], isolate=True), task._replace(attempt=task.attempt + 1))
        elif number and not task.isolate:
            at = number - task.batch[0].number
            before, culprit, after = task.batch[:at], task.batch[at : at + 1], task.batch[at + 1 :]
            parts = (_Task(culprit, isolate=True), _Task(before), _Task(after))
            self.give(*[part for part in parts if part.batch])
        else:
            self.give(task._replace(attempt=task.attempt + 1))


class PoolExecutor:
    """An `Executor` of worker processes."""

    batch_seconds = 0.2
    largest_batch = 100

    def __init__(self, settings: RunSettings, jobs: int, forks: bool) -> None:
        self._news = threading.Event()
        self._slots = [_Slot(settings, forks, self._news) for _ in range(jobs)]
        self.size = jobs

    @property
    def has_room(self) -> bool:
        return not all(slot.is_busy for slot in self._slots)

    def submit(self, batch: list[Fixture]) -> None:
        next(slot for slot in self._slots if not slot.is_busy).give(_Task(batch))

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        self._news.wait(timeout)
        self._news.clear()
        return [run for slot in self._slots if (run := slot.finished())]

    def load_bots(self) -> None:
        for _ in self._slots:
            self.submit([])
        while any(slot.is_busy for slot in self._slots):
            self.collect(TICK)

    def close(self) -> None:
        """The workers end together, and their bots have time to save. Ctrl-C cuts that short."""
        processes = [slot.process for slot in self._slots if slot.process]
        with ExitStack() as stack:
            for process in processes:
                stack.callback(process.close)
                process.stop()
            deadline = time.monotonic() + CLOSING_TIME
            for process in processes:
                process.close(deadline - time.monotonic())


@contextmanager
def open_pool(settings: RunSettings, jobs: int, forks: bool = False) -> Iterator[PoolExecutor]:
    """Workers that have loaded the bots. An InputError says why a bot cannot play."""
    with closing(PoolExecutor(settings, jobs, forks)) as pool:
        pool.load_bots()
        yield pool
