"""What the seats with a process of their own share: its life from game to game, and its faults."""

import time
from collections.abc import Sequence

from pr_cli.logs.lines import json_line
from pr_cli.seats import base
from pr_cli.seats.base import Fault, Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.process.bot_process import BotProcess, deadline_in
from pr_cli.seats.protocol import Message
from pr_cli.seats.spec import SeatSpec
from pr_cli.seats.spec_hints import is_file
from pr_cli.seats.timer import Timer
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.output import warn


class ExternalSeat(Seat):
    """The process serves game after game. After a fault it is ended, and a new one is started."""

    def __init__(self, spec: SeatSpec, command: Sequence[str], conditions: Conditions) -> None:
        self._spec = spec
        self._command = command
        self._conditions = conditions
        self._timer = Timer(conditions.move_time, conditions.clock)
        self._running: BotProcess | None = None
        self._has_failed = self._is_asked = False

    @property
    def _process(self) -> BotProcess:
        assert self._running is not None
        return self._running

    def launch(self) -> None:
        try:
            self._running = BotProcess(self._command, self._spec.folder, self._conditions)
        except OSError as error:
            program = self._command[0]
            failure = file_error("run", program, error)
            is_here = "/" not in program and is_file(f"{self._spec.folder or '.'}/{program}")
            if isinstance(error, FileNotFoundError) and is_here:
                failure = InputError(f"{failure} on the PATH; write ./{program}")
            raise failure from None
        self._has_failed = self._is_asked = False

    def _launch_again(self) -> None:
        """Once games are under way, a program that cannot be started costs only its own."""
        try:
            self.launch()
        except InputError as error:
            raise Fault("crash", str(error)) from None

    def dismiss(self) -> None:
        if self._running is not None:
            self._running.close_input()

    def close(self) -> None:
        process, self._running = self._running, None
        if process is None:
            return
        has_ended = process.close(0 if self._has_failed else base.SAVE_TIME)
        if not (has_ended or self._has_failed or self._conditions.quiet):
            warn(f"{self._spec.name} was killed, {base.SAVE_TIME:g} s after its input had ended")

    def _ask(self, message: Message, limit: float | None, grace: float = 0) -> tuple[bytes, float]:
        """Send a message. Return the line that answers it, and the seconds that it took."""
        line = json_line(message)
        asked, self._is_asked = time.monotonic(), True
        self._process.send(line)
        try:
            answer = self._process.read_line(deadline_in(limit) + grace)
        except TimeoutError:
            fault = Fault("timeout", self._timer.lateness(limit or 0), self._why_silent())
        except Fault as failure:
            fault = failure
        else:
            self._is_asked = False
            return answer, time.monotonic() - asked
        raise self._fail(fault)

    def _why_silent(self) -> str:
        """What can be found out about a process that has not answered."""
        raise NotImplementedError

    def _fail(self, fault: Fault) -> Fault:
        self._has_failed = True
        return self._process.fault(fault)
