"""What the seats with a process of their own share: its life from game to game, and its faults."""

from collections.abc import Sequence

from pr_cli.logs.lines import json_line
from pr_cli.seats import base
from pr_cli.seats.base import Fault, Seat
from pr_cli.seats.process.bot_process import BotProcess, deadline_in
from pr_cli.seats.protocol import Message
from pr_cli.seats.spec_hints import is_file
from pr_cli.util.errors import InputError, file_error


class ExternalSeat(Seat):
    """The process serves game after game. After a fault it is ended, and a new one is started."""

    def __init__(self, command: Sequence[str], move_time: float) -> None:
        self._command = command
        self._move_time = move_time
        self._running: BotProcess | None = None
        self._has_failed = False

    @property
    def _process(self) -> BotProcess:
        assert self._running is not None
        return self._running

    def launch(self) -> None:
        try:
            self._running = BotProcess(self._command)
        except OSError as error:
            program = self._command[0]
            failure = file_error("run", program, error)
            if isinstance(error, FileNotFoundError) and "/" not in program and is_file(program):
                failure = InputError(f"{failure} on the PATH; write ./{program}")
            raise failure from None
        self._has_failed = False

    def close(self) -> None:
        process, self._running = self._running, None
        if process is not None:
            process.close(gently=not self._has_failed)

    def _limit(self, starting: bool) -> float:
        return self._move_time and self._move_time + (base.START_TIME if starting else 0)

    def _ask(self, message: Message, starting: bool = False) -> bytes:
        """Send a message and wait for the line that answers it."""
        limit = self._limit(starting)
        self._process.send(json_line(message))
        try:
            return self._process.read_line(deadline_in(limit))
        except TimeoutError:
            fault = Fault("timeout", f"no answer within {limit:g} s", self._why_silent())
        except Fault as failure:
            fault = failure
        raise self._fail(fault)

    def _why_silent(self) -> str:
        """What can be found out about a process that has not answered."""
        raise NotImplementedError

    def _fail(self, fault: Fault) -> Fault:
        self._has_failed = True
        return self._process.fault(fault)
