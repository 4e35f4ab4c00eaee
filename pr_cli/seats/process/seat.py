"""The base class of the seats that have a process: starting it, ending it, and its faults."""

from collections.abc import Sequence
from math import inf

from pr_cli.seats import base
from pr_cli.seats.base import Fault, Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.process.bot_process import BotProcess
from pr_cli.seats.process.starting import why_not_runnable
from pr_cli.seats.timer import Timer
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.output import warn
from pr_cli.util.text import safe


class ExternalSeat(Seat):
    """A seat whose bot runs in a process of its own, which serves game after game.

    After a fault the process is ended, and the next game gets a new one.
    """

    def __init__(self, spec: SeatSpec, command: Sequence[str], conditions: Conditions) -> None:
        self._spec = spec
        self._command = command
        self._conditions = conditions
        self._timer = Timer(conditions.move_time, conditions.clock)
        self._process: BotProcess  # the latest process, which may have been closed
        self._has_failed = False  # if true, `close` kills the process with no time to save

    def launch(self) -> None:
        if self.has_process:
            return
        program, folder, entry = self._command[0], self._spec.folder, self._spec.entry
        if reason := why_not_runnable(program, folder):
            raise InputError(safe(f"cannot run {program}: {reason}"))
        sandbox, hidden = [], self._conditions.sandbox
        if entry and folder and hidden is not None:
            from pr_cli.seats.process.sandbox import sandbox_for

            sandbox = sandbox_for(program, entry, folder, hidden)
        try:
            self._process = BotProcess(self._command, folder, self._conditions, sandbox)
        except OSError as error:
            raise file_error("run", program, error) from None
        self.has_process, self._has_failed = True, False

    def _launch_again(self) -> None:
        """Call `launch`, which starts a process if none is running, but raise Fault if that fails.

        This is for when games are under way: a failure then costs only this seat's game.
        """
        try:
            self.launch()
        except InputError as error:
            raise Fault("crash", str(error)) from None

    def dismiss(self) -> None:
        if self.has_process:
            self._process.close_input()

    def close(self) -> None:
        if not self.has_process:
            return
        self.has_process = False
        has_exited = self._process.close(0 if self._has_failed else base.SAVE_TIME)
        if not (has_exited or self._has_failed or self._conditions.quiet):
            warn(f"{self._spec.name} was killed, {base.SAVE_TIME:g} s after its input had ended")

    def _read_answer(self, limit: float | None) -> bytes:
        """Return the bot's next line, or raise Fault if it does not come within `limit` seconds.

        If `limit` is None, the wait has no time limit. Any other failure to read raises Fault too.
        """
        try:
            return self._process.read_line(inf if limit is None else limit)
        except (TimeoutError, Fault) as error:
            raise self._fault_for(error, limit) from None

    def _fault_for(self, error: Exception, limit: float | None) -> Fault:
        """Mark the process as failed, and return the fault for an `error` from `read_line`.

        `error` is a Fault already, or else the TimeoutError of a wait of `limit` seconds. The end
        of the bot's stderr is added to the fault.
        """
        if isinstance(error, Fault):
            return self._fail(error)
        self._has_failed = True
        fault = Fault("timeout", self._timer.lateness(limit or 0), self._why_silent())
        return self._process.with_stderr(fault)

    def _why_silent(self) -> str:
        """Return text to append to a timeout's message, on why the bot may not have answered."""
        raise NotImplementedError

    def _fail(self, fault: Fault) -> Fault:
        """Mark the process as failed, and return `fault` with the end of the bot's stderr."""
        self._has_failed = True
        return self._process.with_stderr(fault)
