"""Stopping users' bots in our own process, at no cost for each decision."""

import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from math import inf
from types import FrameType

from pr_cli.seats.conditions import Conditions
from pr_cli.seats.python.caller import Caller
from pr_cli.seats.python.tracebacks import Overtime
from pr_cli.util.signals import Handler, handling, intercepting_endings, is_main_thread

_TICKS_A_MOVE = 10
_CLOCKED_MOVE = 1.0  # seconds that set the pace of the ticks; a clock itself is read exactly
_SHORTEST_TICK, _LONGEST_TICK = 0.001, 1.0  # seconds


def can_watch() -> bool:
    return sys.platform != "win32" and is_main_thread()


@contextmanager
def watching(bots: Sequence[Caller], conditions: Conditions) -> Iterator[None]:
    """Stop a bot that is out of time, and see to it that none can swallow a Ctrl-C."""
    with ExitStack() as stack:
        if bots:
            stack.enter_context(intercepting_endings(partial(_interrupt, bots)))
        move_time = min(conditions.move_time or inf, _CLOCKED_MOVE if conditions.clock else inf)
        if sys.platform != "win32" and bots and move_time < inf and can_watch():
            ticker = _Ticker(bots, move_time)
            stack.enter_context(handling(signal.SIGALRM, ticker.tick))
            earlier = signal.setitimer(signal.ITIMER_REAL, ticker.period, ticker.period)
            stack.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)
        yield


def _interrupt(
    bots: Sequence[Caller], usual: Handler, number: int, frame: FrameType | None
) -> None:
    try:
        usual(number, frame)
    except KeyboardInterrupt as interrupt:
        for bot in bots:
            if bot.task is not None:
                bot.stop = interrupt
        raise


def _in_debugger(frame: FrameType | None) -> bool:
    while frame and frame.f_globals.get("__name__") != "bdb":
        frame = frame.f_back
    return frame is not None


class _Ticker:
    """It ticks a few times within the move time, and stops a bot found at one task for that long.

    Counting ticks, and not the clock, leaves out a spell after Ctrl-Z.
    """

    def __init__(self, bots: Sequence[Caller], move_time: float) -> None:
        self.period = min(max(move_time / _TICKS_A_MOVE, _SHORTEST_TICK), _LONGEST_TICK)
        self._bots = bots
        self._task: object = None
        self._spent = 0.0
        self._cpu_time = time.thread_time()

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        # A long call into C holds the ticks back, and shows as CPU time.
        last, self._cpu_time = self._cpu_time, time.thread_time()
        elapsed = max(self.period, self._cpu_time - last)
        bot = next((bot for bot in self._bots if bot.task is not None), None)
        if bot is None or _in_debugger(frame):
            self._task = None
            return
        if bot.task is not self._task:
            self._task, self._spent = bot.task, -self.period
        self._spent += elapsed
        if (limit := bot.limit) is not None and self._spent >= limit:
            bot.stop = bot.stop or Overtime(bot.timer.lateness(limit))
            raise bot.stop
