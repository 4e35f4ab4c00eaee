"""Calling a bot's code in our own process.

This module is compiled, since every decision passes through it.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any, Final

from pr_cli.api.game import View, set_time_left
from pr_cli.seats.python.tracebacks import blamed
from pr_cli.seats.timer import Timer


class _Debugging:
    """A count of how often `pdb` has started. An answer during which it did is charged no time."""

    def __init__(self) -> None:
        self.sessions = 0
        self._is_counting = False

    def begin_counting(self) -> None:
        if not self._is_counting:
            self._is_counting = True
            sys.addaudithook(self._note)

    def _note(self, event: str, _arguments: object) -> None:
        if event == "pdb.Pdb":
            self.sessions += 1


debugging: Final = _Debugging()


class Caller:
    """Calls one bot's code, and turns its exceptions and late answers into faults.

    `choose` is the bot's function for the current game. Two fields are shared with `watchdog.py`:

    - `task` is what the bot is working on: the view for a decision, another object for other work,
      or None while the bot is not running.
    - `stop` is the exception that was raised inside the bot to stop it. It takes effect even if the
      bot catches it and answers after all.

    Reading the time for each decision is slow, so the move time is usually left to the watchdog.
    `is_timed` is true where that is not enough: the bot has a clock, or the watchdog cannot run.
    """

    def __init__(self, timer: Timer, is_timed: bool) -> None:
        self.timer = timer
        self.is_timed = is_timed
        self._move_time = timer.left
        self.choose: Any = None
        self.task: object = None
        self.stop: BaseException | None = None

    @property
    def limit(self) -> float | None:
        """Return the seconds that the current `task` may take, or None if there is no limit."""
        return self.timer.left if isinstance(self.task, View) else self.timer.to_get_ready

    def decide(self, view: View) -> object:
        """Return the bot's reply to `view`. Raise Fault if the bot fails or is late."""
        if not self.is_timed:
            set_time_left(view, self._move_time)
            return self._call(self.choose, view)
        set_time_left(view, self.timer.left)
        asked = perf_counter()
        debugged = debugging.sessions
        reply = self._call(self.choose, view)
        self.timer.charge(perf_counter() - asked if debugging.sessions == debugged else 0.0, reply)
        return reply

    def run(self, task: Callable[[], object]) -> Any:
        """Return `task()`, which runs the bot's code for something other than a decision."""
        return self._call(lambda _task: task(), object())

    def _call(self, function: Any, task: object) -> object:
        """Return `function(task)`, with `task` shown to the watchdog while it runs."""
        self.task = task
        try:
            answer = function(task)
        except BaseException as error:
            self.task = None
            raise blamed(self.stop or error) from None
        self.task = None
        if self.stop is not None:
            raise blamed(self.stop)
        return answer
