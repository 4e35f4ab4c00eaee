"""A Python bot that runs inside our own process."""

import time
from collections.abc import Iterable

from pr_cli.api.game import Game, View
from pr_cli.seats.base import Fault, Seat
from pr_cli.seats.python.bot_code import BotCode
from pr_cli.seats.python.global_random import random_fixed_for_loading
from pr_cli.seats.python.prints import prints_diverted
from pr_cli.seats.python.tracebacks import fault_of, stack_of
from pr_cli.seats.spec import SeatSpec


class Overtime(BaseException):
    """Raised inside a bot whose time is up. It is no Exception, so that few bots catch it."""


class InlineSeat(Seat):
    """The watchdog looks at `task`, and stops the bot with an exception that it puts in `stop`.

    That still counts if the bot catches it and answers after all.
    """

    def __init__(self, spec: SeatSpec, copy: int = 0) -> None:
        self.is_trusted = spec.kind == "shipped"
        self.task: object = None  # what the bot is working on: a view, or else getting ready
        self.stop: BaseException | None = None
        self._spec = spec
        self._copy = copy
        self._code: BotCode | None = None

    def load(self) -> None:
        self.task = self._spec
        try:
            self._code = self._import()
        finally:
            self.task = None

    def start(self, game: Game, seat: int) -> None:
        self.task, self.stop = game, None
        try:
            self._code = self._code or self._import()
            self._choose = self._code.new_bot()
        except BaseException as error:
            self.task = None
            raise self._blame(self.stop or error) from None
        self.task = None

    def decide(self, view: View) -> object:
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

    def close(self) -> None:
        self._code = None  # so that after a fault a file's global variables start afresh too

    def _import(self) -> BotCode:
        with prints_diverted(), random_fixed_for_loading():
            return BotCode(self._spec, self._copy)

    def _blame(self, error: BaseException) -> BaseException:
        if isinstance(error, KeyboardInterrupt):
            return error
        if isinstance(error, Overtime):
            return Fault("timeout", f"{error}; it was at\n{stack_of(error)}")
        return fault_of(error)


class ClockedSeat(InlineSeat):
    """For where no watchdog can run: the bot is not stopped, but a late answer is a fault."""

    def __init__(self, spec: SeatSpec, copy: int, move_time: float) -> None:
        super().__init__(spec, copy)
        self._move_time = move_time

    def decide(self, view: View) -> object:
        asked = time.monotonic()
        reply = super().decide(view)
        if time.monotonic() - asked > self._move_time:
            raise Fault("timeout", f"no answer within {self._move_time:g} s")
        return reply


def users_bots(seats: Iterable[Seat]) -> list[InlineSeat]:
    """The seats that run a user's code in this process."""
    return [seat for seat in seats if isinstance(seat, InlineSeat) and not seat.is_trusted]
