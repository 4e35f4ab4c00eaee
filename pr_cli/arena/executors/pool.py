"""Worker processes on this machine. One that dies or hangs is replaced, and no game is lost."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Final, NamedTuple

from pebble import ProcessExpired

from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.executors.worker import Heartbeat
from pr_cli.arena.executors.worker_process import WorkerProcess
from pr_cli.arena.schedule import Fixture
from pr_cli.seats.base import START_TIME
from pr_cli.util.errors import InputError

_GRACE: Final = 2.0  # seconds past the move time, in which a worker may still stop its bot itself
_ATTEMPTS: Final = 3


class _Task(NamedTuple):
    batch: list[Fixture]
    isolate: bool = False
    attempt: int = 1


class _Slot:
    """The tasks that one worker owes, and the process that is doing them for now."""

    def __init__(self, settings: RunSettings, closing: list[threading.Thread]) -> None:
        self._settings = settings
        self._closing = closing
        self._tasks: deque[_Task] = deque()
        self._process: WorkerProcess | None = None
        self.future: Future[list[PlayedGame]] | None = None

    def give(self, *tasks: _Task) -> None:
        self._tasks.extendleft(reversed(tasks))
        self.future = None
        if not self._tasks:
            return
        if self._process is None:
            self._process = WorkerProcess(self._settings)
        self._beats, self._silence, self._looked = -1, 0.0, time.monotonic()
        self.future = self._process.play(self._tasks[0].batch, self._tasks[0].isolate)

    def finished(self) -> list[PlayedGame]:
        """The games of the first task if it is done, which starts the next."""
        if self.future is None or self._process is None:
            return []
        heartbeat = self._process.heartbeat
        if not self.future.done():
            if self._is_stuck(heartbeat):
                self._process.kill()
                self._recover(heartbeat.game)
            return []
        try:
            run = self.future.result()
        except (ProcessExpired, BrokenProcessPool):
            self._recover(heartbeat.game)
            return []
        task = self._tasks.popleft()
        self.give()
        return [played._replace(replayed=True) for played in run] if task.isolate else run

    def retire(self) -> None:
        if self._process:
            self._closing[:] = [thread for thread in self._closing if thread.is_alive()]
            self._closing.append(self._process.retire())
            self._process = None

    def _is_stuck(self, heartbeat: Heartbeat) -> bool:
        last, self._looked = self._looked, time.monotonic()
        if self._beats != heartbeat.beats or not heartbeat.pid:
            self._beats, self._silence = heartbeat.beats, 0.0
        else:  # a long gap between two looks is our own doing, or Ctrl-Z
            self._silence += min(self._looked - last, 2 * TICK)
        move_time = self._settings.move_time
        return 0 < move_time < self._silence - (_GRACE if heartbeat.game else START_TIME)

    def _recover(self, number: int) -> None:
        """Isolate only the game in play, which has this number, so that batches change nothing."""
        task = self._tasks.popleft()
        self.retire()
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

    def __init__(self, slots: list[_Slot]) -> None:
        self._slots = slots
        self.size = len(slots)

    @property
    def has_room(self) -> bool:
        return any(slot.future is None for slot in self._slots)

    def submit(self, batch: list[Fixture]) -> None:
        next(slot for slot in self._slots if slot.future is None).give(_Task(batch))

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        wait([slot.future for slot in self._slots if slot.future], timeout, FIRST_COMPLETED)
        return [run for slot in self._slots if (run := slot.finished())]


@contextmanager
def open_pool(settings: RunSettings, jobs: int) -> Iterator[PoolExecutor]:
    """Workers that have loaded the bots. An InputError says why a bot cannot play."""
    closing: list[threading.Thread] = []
    slots = [_Slot(settings, closing) for _ in range(jobs)]
    try:
        pool = PoolExecutor(slots)
        for _ in slots:
            pool.submit([])
        while any(slot.future for slot in slots):
            pool.collect(TICK)
        yield pool
    finally:
        for slot in slots:
            slot.retire()
        for thread in closing:
            thread.join()
