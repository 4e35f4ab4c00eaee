"""What runs inside a worker process. `worker_process.py` is the other side."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import ExitStack
from ctypes import Structure, c_int64
from typing import ClassVar, NoReturn

import attrs

from pr_cli.api.game import View
from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.runner import GameRunner, PlayedGame, RunSettings, open_runner
from pr_cli.arena.schedule import Fixture
from pr_cli.seats.base import START_TIME
from pr_cli.seats.python.inline import InlineSeat, users_bots
from pr_cli.seats.python.prints import prints_diverted


class Heartbeat(Structure):
    """Shared memory, which tells the match of a worker that can no longer say anything.

    `game` is the number of the game in play, or 0. `beats` stands still while the worker is stuck.
    """

    _fields_: ClassVar = [("pid", c_int64), ("game", c_int64), ("beats", c_int64)]


class _Worker:
    def __init__(self, settings: RunSettings, heartbeat: Heartbeat) -> None:
        self._settings = settings
        self._heartbeat = heartbeat
        self._stack = ExitStack()
        self._isolated_stack = ExitStack()
        self._runner: GameRunner | None = None
        self._users_bots: list[InlineSeat] = []
        self._stack.enter_context(prints_diverted())

    def play(self, batch: list[Fixture], isolate: bool) -> list[PlayedGame]:
        if isolate:
            with self._isolated_stack:
                settings = attrs.evolve(self._settings, isolate=True)
                return self._play(self._isolated_stack.enter_context(open_runner(settings)), batch)
        if self._runner is None:
            self._runner = self._stack.enter_context(open_runner(self._settings))
        return self._play(self._runner, batch)

    def _play(self, runner: GameRunner, batch: list[Fixture]) -> list[PlayedGame]:
        self._users_bots = users_bots(runner.seats)
        run = []
        for fixture in batch:
            self._heartbeat.game = fixture.number
            run.append(runner.play(fixture))
        self._heartbeat.game = 0
        return run

    def beat(self) -> None:
        """Beat while the games move on, and end the worker once the match has gone."""
        if sys.platform != "win32":  # signals are for the thread that runs the bots
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        match = multiprocessing.parent_process()
        last_task, ticks = None, 0
        while match and match.is_alive():
            task = next((seat.task for seat in self._users_bots if seat.task is not None), None)
            last_task, ticks = task, (ticks + 1 if task is last_task else 0)
            if task is None or ticks * TICK <= (0 if isinstance(task, View) else START_TIME):
                self._heartbeat.beats += 1
            time.sleep(TICK)
        os._exit(1)

    def end(self, *_signal: object) -> NoReturn:
        """It raises nothing, since a bot might catch that."""
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        try:
            # A process that a bot has forked has this handler too, and must not end the seats.
            if os.getpid() == self._heartbeat.pid:
                with self._stack, self._isolated_stack:
                    sys.stderr.flush()
        finally:
            os._exit(1)


_worker: _Worker


def begin(settings: RunSettings, heartbeat: Heartbeat, group: int) -> None:
    global _worker  # noqa: PLW0603 (a pool's tasks are plain functions)
    _worker = _Worker(settings, heartbeat)
    del sys.argv[1:]  # a bot may parse them
    signal.signal(signal.SIGTERM, _worker.end)
    if sys.platform != "win32":
        os.setpgid(0, group)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # its bots may still print to the terminal
    heartbeat.pid = os.getpid()
    # It is no daemon, so the process stays until `end` has stopped the bots.
    threading.Thread(target=_worker.beat, daemon=False).start()


def play(batch: list[Fixture], isolate: bool) -> list[PlayedGame]:
    """Load the bots if need be, and play. With `isolate` they are isolated for this batch."""
    try:
        return _worker.play(batch, isolate)
    except KeyboardInterrupt:  # a bot's own, since Ctrl-C does not reach a worker
        _worker.end()
