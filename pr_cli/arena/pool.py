"""Worker processes on this machine. One that dies or hangs is replaced, and no game is lost."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any, Final, NamedTuple

from pebble import ProcessExpired, ProcessPool

from pr_cli.arena import worker
from pr_cli.arena.batches import TICK
from pr_cli.arena.dealer import Orders, Played
from pr_cli.arena.schedule import Fixture
from pr_cli.errors import InputError
from pr_cli.seats.base import START_TIME

# A forked worker starts at once, and does not run the user's script again as a spawned one does.
_CONTEXT: Final[Any] = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_KILL: Final = getattr(signal, "SIGKILL", signal.SIGTERM)
_GRACE: Final = 2.0  # seconds past the move time, in which a worker may still stop its bot itself
_CLOSING_TIME: Final = 10.0
_ATTEMPTS: Final = 3


class _Task(NamedTuple):
    batch: list[Fixture]
    isolate: bool = False
    attempt: int = 1


class _Lane:
    """One worker and the tasks that it owes.

    Each has a pool of its own, because the workers of one pool share a pipe and its lock, and one
    that is killed while it writes there would block the rest.
    """

    def __init__(self, orders: Orders, closing: list[threading.Thread]) -> None:
        self._orders = orders
        self._closing = closing
        self._tasks: deque[_Task] = deque()
        self._pool: ProcessPool | None = None
        self.future: Future[list[Played]] | None = None

    def give(self, *tasks: _Task) -> None:
        self._tasks.extendleft(reversed(tasks))
        self.future = None
        if not self._tasks:
            return
        if self._pool is None:
            self._pulse = _CONTEXT.RawValue(worker.Pulse)
            arguments = (self._orders, self._pulse)
            self._pool = ProcessPool(1, 0, worker.begin, arguments, _CONTEXT)
        self._beats, self._silence, self._looked = -1, 0.0, time.monotonic()
        try:
            task = self._tasks[0]
            self.future = self._pool.schedule(worker.play, (task.batch, task.isolate))
        except RuntimeError as error:  # the worker died while it had nothing to do
            self.future = Future()
            self.future.set_exception(BrokenProcessPool(error))

    def finished(self) -> list[Played]:
        """The games of the first task if it is done, which starts the next."""
        if self.future is None:
            return []
        if not self.future.done():
            if self._is_stuck():
                with suppress(OSError):
                    os.kill(self._pulse.pid, _KILL)
                self._recover()
            return []
        try:
            run = self.future.result()
        except (ProcessExpired, BrokenProcessPool):
            self._recover()
            return []
        task = self._tasks.popleft()
        self.give()
        return [played._replace(replayed=True) for played in run] if task.isolate else run

    def retire(self) -> None:
        """Pebble takes a few ticks to close a pool, and for ever if a message was cut short."""
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._closing[:] = [thread for thread in self._closing if thread.is_alive()]
            self._closing.append(threading.Thread(target=self._pool.join, daemon=True))
            self._closing[-1].start()
            self._pool = None

    def _is_stuck(self) -> bool:
        last, self._looked = self._looked, time.monotonic()
        if self._beats != self._pulse.beats or not self._pulse.pid:
            self._beats, self._silence = self._pulse.beats, 0.0
        else:  # a long gap between two looks is our own doing, or Ctrl-Z
            self._silence += min(self._looked - last, 2 * TICK)
        move_time = self._orders.move_time
        return 0 < move_time < self._silence - (_GRACE if self._pulse.game else START_TIME)

    def _recover(self) -> None:
        """Isolate only the game that was in play, so that no result depends on the batches."""
        task, number = self._tasks.popleft(), self._pulse.game
        self.retire()
        if task.attempt == _ATTEMPTS:
            doing = f"at game {task.batch[0].number}" if task.batch else "loading the bots"
            raise InputError(f"a worker process died or hung {_ATTEMPTS} times {doing}")
        if not task.batch and not task.isolate:  # loaded in isolation, the bot at fault is named
            self.give(_Task([], isolate=True), task._replace(attempt=task.attempt + 1))
        elif number and not task.isolate:
            at = number - task.batch[0].number
            before, culprit, after = task.batch[:at], task.batch[at : at + 1], task.batch[at + 1 :]
            parts = (_Task(culprit, isolate=True), _Task(before), _Task(after))
            self.give(*[part for part in parts if part.batch])
        else:
            self.give(task._replace(attempt=task.attempt + 1))


class Pool:
    """A `Crew` of worker processes."""

    batch_seconds = 0.2
    largest_batch = 100

    def __init__(self, lanes: list[_Lane]) -> None:
        self._lanes = lanes
        self.size = len(lanes)

    @property
    def has_room(self) -> bool:
        return any(lane.future is None for lane in self._lanes)

    def submit(self, batch: list[Fixture]) -> None:
        next(lane for lane in self._lanes if lane.future is None).give(_Task(batch))

    def collect(self, timeout: float) -> list[list[Played]]:
        wait([lane.future for lane in self._lanes if lane.future], timeout, FIRST_COMPLETED)
        return [run for lane in self._lanes if (run := lane.finished())]


@contextmanager
def open_pool(orders: Orders, jobs: int) -> Iterator[Pool]:
    """Workers that have loaded the bots. An InputError says why a bot cannot play."""
    closing: list[threading.Thread] = []
    lanes = [_Lane(orders, closing) for _ in range(jobs)]
    try:
        pool = Pool(lanes)
        for _ in lanes:
            pool.submit([])
        while any(lane.future for lane in lanes):
            pool.collect(TICK)
        yield pool
    finally:
        for lane in lanes:
            lane.retire()
        deadline = time.monotonic() + _CLOSING_TIME
        for thread in closing:
            thread.join(deadline - time.monotonic())
