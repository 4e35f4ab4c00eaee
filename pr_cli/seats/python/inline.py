"""A Python bot that runs inside our own process."""

from collections.abc import Iterable
from typing import Any

from pr_cli.api.game import Game, View
from pr_cli.api.seeds import bot_seed
from pr_cli.seats.base import Choose, Seat
from pr_cli.seats.python.bot_code import BotCode, result_for, scope_for
from pr_cli.seats.python.caller import Caller
from pr_cli.seats.python.open_files import flush_open_files
from pr_cli.seats.python.prints import prints_diverted
from pr_cli.seats.python.tracebacks import ResultFailures
from pr_cli.seats.spec import SeatSpec


class InlineSeat(Seat):
    def __init__(self, spec: SeatSpec, copy: int, caller: Caller) -> None:
        self.is_trusted = spec.kind == "shipped"
        self.caller = caller
        self._spec = spec
        self._copy = copy
        self._code: BotCode | None = None
        self._result_failures = ResultFailures(spec.name)
        caller.scope = None if self.is_trusted else scope_for(spec)

    def load(self) -> None:
        self.caller.task = self._spec
        try:
            self._code = self._import()
        finally:
            self.caller.task = None

    def start(self, game: Game, seat: int) -> None:
        caller = self.caller
        caller.stop, self._seat = None, seat
        caller.timer.restart()
        code = self._code = self._code or caller.run(self._import)
        if caller.scope:
            caller.scope.seed(bot_seed(game.seed, seat))
        caller.choose, self._on_result = caller.run(code.new_bot)

    def decide(self, view: View) -> object:
        return self.caller.decide(view)

    def decider(self) -> Choose:
        return self.caller.decide

    def finish(self, result: dict[str, Any]) -> None:
        if on_result := self._on_result:
            with self._result_failures, prints_diverted():
                self.caller.run(lambda: on_result(result_for(self._seat, result)))

    def close(self) -> None:
        """After a fault, its modules and their global variables start afresh too."""
        if self._code and self.caller.scope and self._spec.function is None:
            flush_open_files()
            self.caller.scope = scope_for(self._spec)
        self._code = None

    def _import(self) -> BotCode:
        if self.caller.scope:
            self.caller.scope.seed(0)  # what it draws as it is imported is always the same
        with prints_diverted():
            return BotCode(self._spec, self._copy)


def users_bots(seats: Iterable[Seat]) -> list[InlineSeat]:
    """The seats that run a user's code in this process."""
    return [seat for seat in seats if isinstance(seat, InlineSeat) and not seat.is_trusted]


def watched_bots(seats: Iterable[Seat]) -> list[Caller]:
    """The callers of those, and of the shipped bots that are on a clock."""
    inline = [seat for seat in seats if isinstance(seat, InlineSeat)]
    return [seat.caller for seat in inline if not seat.is_trusted or seat.caller.is_timed]
