"""Stopping users' bots in our own process, at no cost for each decision."""

import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from types import FrameType

from pr_cli.api.game import View
from pr_cli.seats import base
from pr_cli.seats.python.inline import InlineSeat, Overtime
from pr_cli.util.signals import Handler, handling, intercepting_endings, is_main_thread

_TICKS_A_MOVE = 10
_SHORTEST_TICK, _LONGEST_TICK = 0.001, 1.0  # seconds


def can_watch() -> bool:
    return hasattr(signal, "setitimer") and is_main_thread()


@contextmanager
def watching(bots: Sequence[InlineSeat], move_time: float) -> Iterator[None]:
    """Stop a bot that is out of time, and see to it that none can swallow a Ctrl-C."""
    with ExitStack() as stack:
        if bots:
            stack.enter_context(intercepting_endings(partial(_interrupt, bots)))
        if bots and move_time and can_watch():
            timer = _Timer(bots, move_time)
            stack.enter_context(handling(signal.SIGALRM, timer.tick))
            earlier = signal.setitimer(signal.ITIMER_REAL, timer.period, timer.period)
            stack.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)
        yield


def _interrupt(
    bots: Sequence[InlineSeat], usual: Handler, number: int, frame: FrameType | None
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


class _Timer:
    """It ticks a few times within the move time, and stops a bot found at one task for that long.

    Counting ticks, and not the clock, leaves out a spell after Ctrl-Z.
    """

    def __init__(self, bots: Sequence[InlineSeat], move_time: float) -> None:
        self.period = min(max(move_time / _TICKS_A_MOVE, _SHORTEST_TICK), _LONGEST_TICK)
        self._bots = bots
        self._move_time = move_time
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
        limit = self._move_time + (0 if isinstance(bot.task, View) else base.START_TIME)
        if self._spent >= limit:
            bot.stop = bot.stop or Overtime(f"no answer within {limit:g} s")
            raise bot.stop
