"""The `cmd:` seat: any program that we start, and that speaks the JSON protocol.

A program's answers carry no number, so a stray line would be taken for the answer to the next
question. Within a game, we therefore check before and after each question that the program has
written nothing else. Between games, a process is kept only if it reads the next `start` message
without writing anything. Otherwise, or if it has exited, it is replaced, and that is no fault.
"""

from math import inf
from time import monotonic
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
from pr_cli.table.replies import moves_to_preview, reply_in_line, text_of
from pr_cli.util.spelling import quoted


class ProgramSeat(ExternalSeat):
    """A seat whose moves come from a program that we start."""

    def __init__(self, spec: SeatSpec, conditions: Conditions) -> None:
        super().__init__(spec, split_command(spec.target), conditions)
        # The files are hashed now, as the program will load them: a match logs them only after a
        # game, when they may have changed. A tournament hashes all of an entry's files itself.
        self.files = {} if spec.entry else beside_script(spec)
        self._first_line: bytes | None = None  # the process's first answer, until it gives another
        self._has_answered = False  # whether the current process has ever answered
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
            self._start_afresh()  # It exited after its last game, but only after `start` checked.
            line, seconds = self._ask(question, left)
        self._first_line = None if self._has_answered else line
        self._has_answered, self._is_between_games = True, False
        try:
            reply = self._reply_in(line)
            while (moves := moves_to_preview(reply)) is not None:
                line, seconds = self._preview(view, moves, seconds)
                reply = self._reply_in(line)
        except IllegalMove as refusal:
            self.refused(refusal)
        self._timer.charge(seconds, reply)
        return reply

    def refused(self, refusal: IllegalMove) -> NoReturn:
        """Send the program `refusal` as an `error` message, and raise the Fault for it.

        The process is not marked as failed, so it gets time to read the message before it is ended.
        """
        self._check_for_failed_start()
        fault = self._process.with_stderr(Fault("illegal", str(refusal)))
        self._send(self._messages.error(str(refusal)))
        raise fault

    def finish(self, result: dict[str, Any]) -> None:
        self._send(result)

    def _send(self, message: ProtocolMessage) -> None:
        self._process.pipes.write(json_line(message).encode())

    def _ask(self, question: bytes, left: float | None) -> tuple[bytes, float]:
        """Send `question`, and return the line that answers it and the seconds to charge for it.

        The program has `left` seconds, or unlimited time if that is None.
        """
        # We cannot see when a program has finished loading, so its first answer gets extra time.
        loading = 0 if self._has_answered else base.START_TIME
        self._process.pipes.write(question)
        return self._read_answer(left and left + loading), max(0, self._process.waited - loading)

    def _reply_in(self, line: bytes) -> object:
        """Return the reply in `line`, after checking that the program has written nothing more."""
        self._check_silence(line)
        return reply_in_line(text_of(line))

    def _preview(self, view: View, moves: list[str], spent: float) -> tuple[bytes, float]:
        """Send the previews of `moves`, and return the next line and the seconds spent in all.

        The decision has already taken `spent` seconds. Our time for the previews counts too.
        """
        began, left = monotonic(), self._timer.left
        self._send(self._messages.preview(view, moves))
        spent += monotonic() - began
        try:
            line = self._process.read_line(inf if left is None else left - spent)
        except (TimeoutError, Fault) as error:
            raise self._fault_for(error, left) from None
        self._first_line = None
        return line, spent + self._process.waited

    def _start_afresh(self) -> None:
        """Send `start` to a process that has never answered a decision.

        If the present process has answered one, it is killed and a new one is started.
        """
        if self._has_answered:
            self._has_failed = True
            self.close()
        self._launch_again()
        self._process.forget_stderr()
        self._send(self._messages.start())

    def _takes_start_quietly(self) -> bool:
        """Send `start`, and return whether the program reads it without writing anything.

        If so, no late output from the last game can still come. We first wait until the program has
        read the last game's messages, because only a further read shows that it is done with them.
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

    def _check_for_failed_start(self) -> None:
        """Raise a crash Fault if the program has exited with an error after its first line.

        That line was then no answer but an error message, such as a JVM prints to stdout.
        """
        process = self._process
        if self._first_line is not None and process.has_failed():
            written = f"{self._first_line.decode(errors='replace')}\n{process.rest_of_output()}"
            summary = f"{process.how_it_ended()} before its first answer"
            raise self._fail(Fault("crash", summary, f"\nIts stdout has:\n{written.rstrip()}"))

    def _check_silence(self, answer: bytes = b"") -> None:
        """Raise Fault if the program has written output that we did not ask for.

        `answer` is the line that was just read, if any, for the fault's message to quote.
        """
        if extra := self._process.unasked():
            self._check_for_failed_start()
            lines = [quoted(line.decode(errors="replace")) for line in (answer, extra) if line]
            raise self._fail(
                Fault(
                    "illegal",
                    f"it answered twice, with {' and '.join(lines)}: stdout takes one line for "
                    "each decide or preview, and all else belongs on stderr",
                )
            )

    def _why_silent(self) -> str:
        if self._process.pipes.has_unread_input():
            return ", and it has not read its input"
        if self._process.unasked():
            return ", and its line has no end"
        return " (does it flush its output?)"
