"""A `cmd:` seat: any program that speaks the protocol."""

from math import inf
from typing import Any, NoReturn

import orjson

from pr_cli.api.game import Game, View, set_time_left
from pr_cli.api.notation import IllegalMove
from pr_cli.logs.lines import json_line
from pr_cli.seats import base
from pr_cli.seats.base import Fault
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.data_files import beside_script
from pr_cli.seats.loading.spec import SeatSpec, split_command
from pr_cli.seats.process.seat import ExternalSeat
from pr_cli.seats.protocol import ProtocolMessage, SeatMessages
from pr_cli.table.replies import reply_in_line, text_of
from pr_cli.util.spelling import quoted


class ProgramSeat(ExternalSeat):
    def __init__(self, spec: SeatSpec, conditions: Conditions) -> None:
        super().__init__(spec, split_command(spec.target), conditions)
        self.files = {} if spec.entry else beside_script(spec)  # An entry is hashed whole.
        self._first_line: bytes | None = None  # of its process, until it has given another
        self._has_answered = False  # in this process
        self._is_between_games = False  # whether its last answer was in an earlier game

    def load(self) -> None:
        self.launch()

    def close(self) -> None:
        self._has_answered = self._is_between_games = False
        super().close()

    def start(self, game: Game, seat: int) -> None:
        self._timer.restart()
        self._messages = SeatMessages(game, seat)
        if self._has_answered and self._takes_start_quietly():
            self._is_between_games = True
        else:
            self._start_afresh()

    def decide(self, view: View) -> object:
        if self._has_answered:
            self._check_silence()
        left = self._timer.left
        set_time_left(view, left)
        # orjson is ten times as quick as `json`, and a `decide` has no text that is not ASCII.
        question = orjson.dumps(self._messages.decide(view), option=orjson.OPT_APPEND_NEWLINE)
        try:
            line, seconds = self._ask(question, left)
        except Fault as fault:
            if fault.kind != "crash" or not self._is_between_games:
                raise
            self._start_afresh()  # It has exited after its last game, later than we looked.
            line, seconds = self._ask(question, left)
        self._first_line = None if self._has_answered else line
        self._has_answered, self._is_between_games = True, False
        self._check_silence(line)
        try:
            reply = reply_in_line(text_of(line))
        except IllegalMove as refusal:
            self.refused(refusal)
        self._timer.charge(seconds, reply)
        return reply

    def refused(self, refusal: IllegalMove) -> NoReturn:
        """The process is in good health, so it will get its moment to read the error."""
        self._check_it_has_started()
        fault = self._process.with_stderr(Fault("illegal", str(refusal)))
        self._send(self._messages.error(str(refusal)))
        raise fault

    def finish(self, result: dict[str, Any]) -> None:
        self._send(result)

    def _send(self, message: ProtocolMessage) -> None:
        self._process.pipes.write(json_line(message).encode())

    def _ask(self, question: bytes, left: float | None) -> tuple[bytes, float]:
        """Return the line that answers `question` within `left` seconds, and the time to charge."""
        # No one can tell where a program's loading ends and its first answer begins.
        loading = 0 if self._has_answered else base.START_TIME
        self._process.pipes.write(question)
        return self._read_answer(left and left + loading), max(0, self._process.waited - loading)

    def _start_afresh(self) -> None:
        """Send `start` to a process that has never answered, in place of any that has."""
        if self._has_answered:
            self._has_failed = True
            self.close()
        self._launch_again()
        self._process.forget_stderr()
        self._send(self._messages.start())

    def _takes_start_quietly(self) -> bool:
        """Send `start`. Return whether it is read with nothing written, so no late answer is due.

        The last game's lines have to be read first: only a later read shows it is done with them.
        """
        limit = self._timer.to_get_ready or inf
        self._process.forget_stderr()
        try:
            self._process.wait_until_read(limit)
            self._send(self._messages.start())
            self._process.wait_until_read(limit)
        except (Fault, TimeoutError):
            return False
        return not self._process.unasked()

    def _check_it_has_started(self) -> None:
        """Raise a crash if its first line was no answer, but its last words, as a JVM's can be."""
        process = self._process
        if self._first_line is not None and process.has_failed():
            written = f"{self._first_line.decode(errors='replace')}\n{process.rest_of_output()}"
            summary = f"{process.how_it_ended()} before its first answer"
            raise self._fail(Fault("crash", summary, f"\nIts stdout has:\n{written.rstrip()}"))

    def _check_silence(self, answer: bytes = b"") -> None:
        if extra := self._process.unasked():
            self._check_it_has_started()
            lines = [quoted(line.decode(errors="replace")) for line in (answer, extra) if line]
            raise self._fail(
                Fault(
                    "illegal",
                    f"it answered twice, with {' and '.join(lines)}: stdout takes one line for "
                    "each decide, and all else belongs on stderr",
                )
            )

    def _why_silent(self) -> str:
        if self._process.pipes.has_unread_input():
            return ", and it has not read its input"
        if self._process.unasked():
            return ", and its line has no end"
        return " (does it flush its output?)"
