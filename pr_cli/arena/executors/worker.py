"""What runs inside a worker process. `processes.py` is the other side."""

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

from pr_cli.api.view import View
from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.runner import Dealer, Orders, Played, open_dealer
from pr_cli.arena.schedule import Fixture
from pr_cli.seats.base import START_TIME
from pr_cli.seats.python.inline import InlineSeat, users_bots
from pr_cli.seats.python.prints import prints_diverted


class Pulse(Structure):
    """Shared memory, which tells the match of a worker that can no longer say anything.

    `game` is the number of the game in play, or 0. `beats` stands still while the worker is stuck.
    """

    _fields_: ClassVar = [("pid", c_int64), ("game", c_int64), ("beats", c_int64)]


class _Worker:
    def __init__(self, orders: Orders, pulse: Pulse) -> None:
        self._orders = orders
        self._pulse = pulse
        self._held = ExitStack()
        self._held_apart = ExitStack()
        self._dealer: Dealer | None = None
        self._guests: list[InlineSeat] = []
        self._held.enter_context(prints_diverted())

    def play(self, batch: list[Fixture], isolate: bool) -> list[Played]:
        if isolate:
            with self._held_apart:
                orders = attrs.evolve(self._orders, isolate=True)
                return self._play(self._held_apart.enter_context(open_dealer(orders)), batch)
        if self._dealer is None:
            self._dealer = self._held.enter_context(open_dealer(self._orders))
        return self._play(self._dealer, batch)

    def _play(self, dealer: Dealer, batch: list[Fixture]) -> list[Played]:
        self._guests = users_bots(dealer.seats)
        run = []
        for fixture in batch:
            self._pulse.game = fixture.number
            run.append(dealer.play(fixture))
        self._pulse.game = 0
        return run

    def beat(self) -> None:
        """Beat while the games move on, and end the worker once the match has gone."""
        if sys.platform != "win32":  # signals are for the thread that runs the bots
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        match = multiprocessing.parent_process()
        last_task, ticks = None, 0
        while match and match.is_alive():
            task = next((seat.task for seat in self._guests if seat.task is not None), None)
            last_task, ticks = task, (ticks + 1 if task is last_task else 0)
            if task is None or ticks * TICK <= (0 if isinstance(task, View) else START_TIME):
                self._pulse.beats += 1
            time.sleep(TICK)
        os._exit(1)

    def end(self, *_signal: object) -> NoReturn:
        """It raises nothing, since a bot might catch that."""
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        try:
            # A process that a bot has forked has this handler too, and must not end the seats.
            if os.getpid() == self._pulse.pid:
                with self._held, self._held_apart:
                    sys.stderr.flush()
        finally:
            os._exit(1)


_worker: _Worker


def begin(orders: Orders, pulse: Pulse, group: int) -> None:
    global _worker  # noqa: PLW0603 (a pool's tasks are plain functions)
    _worker = _Worker(orders, pulse)
    del sys.argv[1:]  # a bot may parse them
    signal.signal(signal.SIGTERM, _worker.end)
    if sys.platform != "win32":
        os.setpgid(0, group)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # its bots may still print to the terminal
    pulse.pid = os.getpid()
    # It is no daemon, so the process stays until `end` has stopped the bots.
    threading.Thread(target=_worker.beat, daemon=False).start()


def play(batch: list[Fixture], isolate: bool) -> list[Played]:
    """Load the bots if need be, and play. With `isolate` they are isolated for this batch."""
    try:
        return _worker.play(batch, isolate)
    except KeyboardInterrupt:  # a bot's own, since Ctrl-C does not reach a worker
        _worker.end()
