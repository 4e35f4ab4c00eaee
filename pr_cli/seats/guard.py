"""Keeping users' bots in our own process from spoiling a game, at no cost for each decision."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout
from functools import partial
from types import FrameType

from pr_cli.game import Game
from pr_cli.seats import base
from pr_cli.seats.base import Seat
from pr_cli.seats.inline import InlineSeat, Overtime
from pr_cli.seats.shorthands import Choose
from pr_cli.view import View

_STDOUT, _STDERR = 1, 2
_TICKS_A_MOVE = 10
_TICK_RANGE = (0.001, 1.0)  # seconds


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _has_timer() -> bool:
    return hasattr(signal, "setitimer") and _is_main_thread()


@contextmanager
def prints_diverted() -> Iterator[None]:
    """Send to stderr what Python code prints, and what a library or a child process does."""
    if not (_is_main_thread() and sys.__stdout__ and sys.__stderr__):
        with redirect_stdout(sys.stderr):
            yield
        return
    sys.__stdout__.flush()
    stdout = os.dup(_STDOUT)
    try:
        os.dup2(_STDERR, _STDOUT)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.__stdout__.flush()
        os.dup2(stdout, _STDOUT)
        os.close(stdout)


def _in_debugger(frame: FrameType | None) -> bool:
    while frame and frame.f_globals.get("__name__") != "bdb":
        frame = frame.f_back
    return frame is not None


class Guard:
    """Minds the users' bots among some seats: their time, their prints, and Ctrl-C.

    A timer ticks a few times within the move time, and a bot that is found at one task for that
    long is stopped. Counting ticks, and not the clock, leaves out a spell after Ctrl-Z.
    """

    def __init__(self, seats: Iterable[Seat], stdout_in_use: bool = False) -> None:
        """If we print between decisions, a bot's prints are diverted for each call by itself."""
        self._stdout_in_use = stdout_in_use
        self.bots = [each for each in seats if isinstance(each, InlineSeat) and not each.is_trusted]
        self._move_time = max((bot.move_time for bot in self.bots), default=0)
        self._period = min(max(self._move_time / _TICKS_A_MOVE, _TICK_RANGE[0]), _TICK_RANGE[1])
        self._task: object = None
        self._spent = 0.0
        self._cpu_time = 0.0

    def start(self, seat: Seat, game: Game, number: int) -> None:
        with prints_diverted() if self._stdout_in_use and seat in self.bots else nullcontext():
            seat.start(game, number)

    def decider(self, seat: Seat) -> Choose:
        """What to call for a seat's decisions."""
        if not isinstance(seat, InlineSeat) or seat.is_trusted:
            return seat.decide
        decide = seat.decide_by_the_clock if seat.move_time and not _has_timer() else seat.decide
        return partial(_decide_diverted, decide) if self._stdout_in_use else decide

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as stack:
            if self.bots and not self._stdout_in_use:
                stack.enter_context(prints_diverted())
            if self.bots and _is_main_thread():
                self._catch_signals(stack)
            yield

    def _catch_signals(self, stack: ExitStack) -> None:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, self._ctrl_c))
        if self._move_time and _has_timer():
            self._cpu_time = time.thread_time()
            stack.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, self._tick))
            earlier = signal.setitimer(signal.ITIMER_REAL, self._period, self._period)
            stack.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)

    def _ctrl_c(self, _signal: int, _frame: FrameType | None) -> None:
        for bot in self.bots:
            bot.stop = KeyboardInterrupt()
        raise KeyboardInterrupt

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        # A long call into C holds the ticks back, and shows as CPU time.
        last, self._cpu_time = self._cpu_time, time.thread_time()
        elapsed = max(self._period, self._cpu_time - last)
        bot = next((bot for bot in self.bots if bot.task is not None), None)
        if bot is None or _in_debugger(frame):
            self._task = None
            return
        if bot.task is not self._task:
            self._task, self._spent = bot.task, -self._period
        self._spent += elapsed
        limit = self._move_time + (0 if isinstance(bot.task, View) else base.START_TIME)
        if self._spent >= limit:
            bot.stop = bot.stop or Overtime(f"no answer within {limit:g} s")
            raise bot.stop


def _decide_diverted(decide: Choose, view: View) -> object:
    with prints_diverted():
        return decide(view)
