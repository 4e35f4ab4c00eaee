"""A Python bot that runs inside our own process."""

import time

from pr_cli.game import Game
from pr_cli.seats.base import Fault, Seat
from pr_cli.seats.loading import BotCode
from pr_cli.seats.spec import SeatSpec
from pr_cli.seats.tracebacks import fault_of, stack_of
from pr_cli.view import View


class Overtime(BaseException):
    """Raised inside a bot whose time is up. It is no Exception, so that few bots catch it."""


class InlineSeat(Seat):
    """A `Guard` watches `task`, and stops the bot by raising an exception that it puts in `stop`.

    That still counts if the bot catches it and answers after all.
    """

    def __init__(self, spec: SeatSpec, move_time: float) -> None:
        self.is_trusted = spec.kind == "shipped"
        self.move_time = 0 if self.is_trusted else move_time
        self.task: object = None  # what the bot is working on: a view, or else its start
        self.stop: BaseException | None = None
        self._spec = spec
        self._code: BotCode | None = None

    def load(self) -> None:
        self.task = self._spec
        try:
            self._code = BotCode(self._spec)
        finally:
            self.task = None

    def start(self, game: Game, seat: int) -> None:
        self.task, self.stop = game, None
        try:
            self._code = self._code or BotCode(self._spec)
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

    def decide_by_the_clock(self, view: View) -> object:
        """For where there is no timer to stop a bot: a late answer is still a fault."""
        asked = time.monotonic()
        reply = self.decide(view)
        if time.monotonic() - asked > self.move_time:
            raise Fault("timeout", f"no answer within {self.move_time:g} s")
        return reply

    def close(self) -> None:
        self._code = None  # so that after a fault a file's global variables start afresh too

    def _blame(self, error: BaseException) -> BaseException:
        if isinstance(error, KeyboardInterrupt):
            return error
        if isinstance(error, Overtime):
            return Fault("timeout", f"{error}; it was at\n{stack_of(error)}")
        return fault_of(error)
