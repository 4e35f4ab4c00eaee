"""A Python bot that runs inside our own process."""

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any, TypeVar

from pr_cli.api.game import Game, View, set_time_left
from pr_cli.api.seeds import bot_seed
from pr_cli.seats.base import Fault, Seat
from pr_cli.seats.python.bot_code import BotCode, result_for, scope_for
from pr_cli.seats.python.open_files import flush_open_files
from pr_cli.seats.python.prints import prints_diverted
from pr_cli.seats.python.tracebacks import ResultFailures, fault_of, stack_of
from pr_cli.seats.spec import SeatSpec
from pr_cli.seats.timer import Timer

_T = TypeVar("_T")


class Overtime(BaseException):
    """Raised inside a bot whose time is up. It is no Exception, so that few bots catch it."""


class InlineSeat(Seat):
    """The watchdog looks at `task`, and stops the bot with an exception that it puts in `stop`.

    That still counts if the bot catches it and answers after all.
    """

    def __init__(self, spec: SeatSpec, copy: int, timer: Timer) -> None:
        self.is_trusted = spec.kind == "shipped"
        self.timer = timer
        self.task: object = None  # what the bot is working on: a view, or else getting ready
        self.stop: BaseException | None = None
        self._spec = spec
        self._copy = copy
        self._code: BotCode | None = None
        self._scope = None if self.is_trusted else scope_for(spec)
        self._result_failures = ResultFailures(spec.name)

    @property
    def limit(self) -> float | None:
        """The seconds for its task."""
        return self.timer.left if isinstance(self.task, View) else self.timer.to_get_ready

    def load(self) -> None:
        self.task = self._spec
        try:
            self._code = self._import()
        finally:
            self.task = None

    def start(self, game: Game, seat: int) -> None:
        self.stop, self._seat = None, seat
        self.timer.restart()
        code = self._code = self._code or self._run(self._import)
        if self._scope:
            self._scope.seed(bot_seed(game.seed, seat))
        self._choose, self._on_result = self._run(code.new_bot)

    def decide(self, view: View) -> object:
        """As `_run` does, but without the cost of calling it."""
        if self._scope:
            self._scope.enter()
            set_time_left(view, self.timer.left)
        self.task = view
        try:
            reply = self._choose(view)
        except BaseException as error:
            self.task = None
            raise self._blame(self.stop or error) from None
        self.task = None
        if self.stop is not None:
            raise self._blame(self.stop)
        return reply

    def finish(self, result: dict[str, Any]) -> None:
        if (on_result := self._on_result) and self._scope:
            self._scope.enter()
            with self._result_failures, prints_diverted():
                self._run(lambda: on_result(result_for(self._seat, result)))

    def close(self) -> None:
        """After a fault, its modules and their global variables start afresh too."""
        if self._code and self._scope and self._spec.function is None:
            flush_open_files()
            self._scope = scope_for(self._spec)
        self._code = None

    def _import(self) -> BotCode:
        if self._scope:
            self._scope.seed(0)  # what it draws as it is imported is always the same
        with prints_diverted():
            return BotCode(self._spec, self._copy)

    def _run(self, task: Callable[[], _T]) -> _T:
        self.task = object()
        try:
            return task()
        except BaseException as error:
            self.task = None
            raise self._blame(self.stop or error) from None
        finally:
            self.task = None

    def _blame(self, error: BaseException) -> BaseException:
        if isinstance(error, KeyboardInterrupt):
            return error
        if isinstance(error, Overtime):
            return Fault("timeout", str(error), f"; it was at\n{stack_of(error)}")
        return fault_of(error)


class TimedSeat(InlineSeat):
    """Its answers are timed: for a clock, or where no watchdog can run to stop a late one."""

    def decide(self, view: View) -> object:
        if self._scope:
            self._scope.enter()
        set_time_left(view, self.timer.left)
        asked = perf_counter()
        reply = super().decide(view)
        self.timer.charge(perf_counter() - asked, reply)
        return reply


def users_bots(seats: Iterable[Seat]) -> list[InlineSeat]:
    """The seats that run a user's code in this process."""
    return [seat for seat in seats if isinstance(seat, InlineSeat) and not seat.is_trusted]


def watched_bots(seats: Iterable[Seat]) -> list[InlineSeat]:
    """Those, and the shipped bots that are on a clock."""
    inline = [seat for seat in seats if isinstance(seat, InlineSeat)]
    return [seat for seat in inline if not seat.is_trusted or isinstance(seat, TimedSeat)]
