"""Calling a bot's code in our own process. Compiled, since every decision passes through it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any, Final

from pr_cli.api.game import View, set_time_left
from pr_cli.seats.python.tracebacks import blamed
from pr_cli.seats.timer import Timer


class _Debugging:
    """Counts how often `pdb` has started, so that an answer that stopped in it costs no time."""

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
    """The watchdog looks at `task`, and stops the bot with an exception that it puts in `stop`.

    That still counts if the bot catches it and answers after all. Answers are timed here only
    where the watchdog will not do: for a clock, or where it cannot run.
    """

    def __init__(self, timer: Timer, is_timed: bool) -> None:
        self.timer = timer
        self.is_timed = is_timed
        self._move_time = timer.left
        self.choose: Any = None
        self.task: object = None  # what the bot is working on: a view, or else getting ready
        self.stop: BaseException | None = None

    @property
    def limit(self) -> float | None:
        """The seconds for its task."""
        return self.timer.left if isinstance(self.task, View) else self.timer.to_get_ready

    def decide(self, view: View) -> object:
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
        """Work that is no decision."""
        return self._call(lambda _task: task(), object())

    def _call(self, function: Any, task: object) -> object:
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
