"""Stopping a bot in our own process when it is out of time, or when the user presses Ctrl-C.

Such a bot cannot be killed, and setting an alarm for each decision would cost more than a quick bot
takes to decide. So one interval timer sends SIGALRM several times per move time, for as long as the
seats are open. A `Caller` only notes in `task` what its bot is working on. If the ticks find a bot
at the same task for as long as its limit, the handler raises `Overtime` inside the bot.

A bot may thus be stopped up to a tick or two late. It may catch the exception, so the handler
also stores that in `Caller.stop`, and the caller raises it when the bot returns. Ctrl-C is stored
in the same way. Python runs signal handlers only on the main thread, and Windows has no SIGALRM:
there the caller times each answer, and a bot that never answers cannot be stopped.
"""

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

_TICKS_PER_MOVE = 10
# With a clock, the ticks come as for a move time of at most this many seconds. They only have to
# catch a bot that hangs, since `Caller` times each answer exactly.
_MOVE_TIME_WITH_CLOCK = 1.0
_MIN_TICK_SECONDS, _MAX_TICK_SECONDS = 0.001, 1.0


def can_watch() -> bool:
    """Return whether the timer's signal can be used on this system and in this thread."""
    return sys.platform != "win32" and is_main_thread()


@contextmanager
def watching(bots: Sequence[Caller], conditions: Conditions) -> Iterator[None]:
    """Stop any of `bots` that runs out of time in the block, and let none swallow a Ctrl-C."""
    with ExitStack() as stack:
        if bots:
            stack.enter_context(intercepting_endings(partial(_interrupt, bots)))
        move_time = min(
            conditions.move_time or inf, _MOVE_TIME_WITH_CLOCK if conditions.clock else inf
        )
        if sys.platform != "win32" and bots and move_time < inf and can_watch():
            ticker = _Ticker(bots, move_time)
            stack.enter_context(handling(signal.SIGALRM, ticker.tick))
            earlier = signal.setitimer(signal.ITIMER_REAL, ticker.period, ticker.period)
            stack.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)
        yield


def _interrupt(
    bots: Sequence[Caller], usual: Handler, number: int, frame: FrameType | None
) -> None:
    """Run the `usual` handler of a signal, and store its KeyboardInterrupt in the running bot."""
    try:
        usual(number, frame)
    except KeyboardInterrupt as interrupt:
        for bot in bots:
            if bot.task is not None:
                bot.stop = interrupt
        raise


def _in_debugger(frame: FrameType | None) -> bool:
    """Return whether `frame` or one of its callers belongs to Python's debugger."""
    while frame and frame.f_globals.get("__name__") != "bdb":
        frame = frame.f_back
    return frame is not None


class _Ticker:
    """The handler of SIGALRM, which adds up how long a bot has been at one task.

    It counts ticks and does not read the wall clock, so time suspended by Ctrl-Z costs nothing.
    """

    def __init__(self, bots: Sequence[Caller], move_time: float) -> None:
        self.period = min(max(move_time / _TICKS_PER_MOVE, _MIN_TICK_SECONDS), _MAX_TICK_SECONDS)
        self._bots = bots
        self._task: object = None
        self._spent = 0.0
        self._cpu_time = time.thread_time()

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        """Count one tick for the running bot, and raise `Overtime` in it at its limit."""
        # No tick is handled during a long call into C, so that time is counted as CPU time used.
        last, self._cpu_time = self._cpu_time, time.thread_time()
        elapsed = max(self.period, self._cpu_time - last)
        bot = next((bot for bot in self._bots if bot.task is not None), None)
        if bot is None or _in_debugger(frame):
            self._task = None
            return
        if bot.task is not self._task:
            # The task may have only just begun, so the period before this tick does not count.
            self._task, self._spent = bot.task, -self.period
        self._spent += elapsed
        if (limit := bot.limit) is not None and self._spent >= limit:
            bot.stop = bot.stop or Overtime(bot.timer.lateness(limit))
            raise bot.stop
