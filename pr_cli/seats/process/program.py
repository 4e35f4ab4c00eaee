"""A `cmd:` seat: any program that speaks the protocol."""

from typing import Any, NoReturn

from pr_cli.api.game import Game, View, set_time_left
from pr_cli.api.notation import IllegalMove
from pr_cli.logs.lines import json_line
from pr_cli.seats import base
from pr_cli.seats.base import Fault
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.process.bot_process import deadline_in
from pr_cli.seats.process.seat import ExternalSeat
from pr_cli.seats.protocol import SeatMessages
from pr_cli.seats.spec import SeatSpec, split_command
from pr_cli.table.replies import reply_in_line, text_of
from pr_cli.util.spelling import quoted


class ProgramSeat(ExternalSeat):
    def __init__(self, spec: SeatSpec, conditions: Conditions) -> None:
        super().__init__(spec, split_command(spec.target), conditions)
        self._has_answered = False

    def launch(self) -> None:
        super().launch()
        self._has_answered = False

    def start(self, game: Game, seat: int) -> None:
        self._timer.restart()
        self._messages = SeatMessages(game, seat)
        start = json_line(self._messages.start())
        if self._running is not None:
            self._process.forget_stderr()
            if not self._has_answered:
                self._process.send(start)
                return
            if self._takes_up_quietly(start):
                return
            self._has_failed = True
            self.close()
        self._launch_again()
        self._process.send(start)

    def decide(self, view: View) -> object:
        if self._has_answered:
            self._check_silence()
        left = self._timer.left
        set_time_left(view, left)
        # No one can tell where a program's loading ends and its first answer begins.
        loading = 0 if self._has_answered else base.START_TIME
        line, seconds = self._ask(self._messages.decide(view), left and left + loading)
        self._has_answered = True
        self._check_silence(line)
        try:
            reply = reply_in_line(text_of(line))
        except IllegalMove as refusal:
            self.refused(refusal)
        self._timer.charge(max(0, seconds - loading), reply)
        return reply

    def refused(self, refusal: IllegalMove) -> NoReturn:
        """The process is in good health, so it will get its moment to read the error."""
        fault = self._process.fault(Fault("illegal", str(refusal)))
        self._process.send(json_line(self._messages.error(str(refusal))))
        raise fault

    def finish(self, result: dict[str, Any]) -> None:
        self._process.send(json_line(result))

    def _takes_up_quietly(self, start: str) -> bool:
        """Whether it reads the new `start` having written nothing, so no late answer is to come.

        The last game's lines have to be read first: only a later read shows it is done with them.
        """
        deadline = deadline_in(self._timer.to_get_ready)
        try:
            self._process.wait_until_read(deadline)
            self._process.send(start)
            self._process.wait_until_read(deadline)
        except (Fault, TimeoutError):
            return False
        return not self._process.unasked()

    def _check_silence(self, answer: bytes = b"") -> None:
        if extra := self._process.unasked():
            lines = [quoted(line.decode(errors="replace")) for line in (answer, extra) if line]
            raise self._fail(
                Fault(
                    "illegal",
                    f"it answered twice, with {' and '.join(lines)}: stdout takes one line for "
                    "each decide, and all else belongs on stderr",
                )
            )

    def _why_silent(self) -> str:
        if self._process.has_unread_input():
            return ", and it has not read its input"
        if self._process.unasked():
            return ", and its line has no end"
        return " (does it flush its output?)"
