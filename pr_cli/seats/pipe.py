"""The `pipe` seat: a program that has started us, and plays through our stdin and stdout."""

import sys
from collections.abc import Callable

from pr_cli.api.game import Game, View
from pr_cli.api.notation import IllegalMove
from pr_cli.logs.lines import json_line
from pr_cli.seats.base import Quit, Seat
from pr_cli.seats.protocol import ProtocolMessage, SeatMessages
from pr_cli.table.replies import MAX_REPLY_BYTES, TOO_LONG, moves_to_preview, reply_in_line, text_of
from pr_cli.util.spelling import canonical


class PipeSeat(Seat):
    """A seat that writes the protocol's messages to stdout, and reads its replies from stdin.

    An illegal reply is no fault: it gets an `error` message, and the same question again. Several
    seats may share the pipe, so the `result` line is left to the command, which prints it once.
    """

    def __init__(self, describe: Callable[[View], str]) -> None:
        """Make a seat that adds `describe(view)`, the text for a person, to each question."""
        self._describe = describe

    def start(self, game: Game, seat: int) -> None:
        self._messages = SeatMessages(game, seat)
        self._question: ProtocolMessage = {}
        self._is_refused = False
        _send(self._messages.start())

    def decide(self, view: View) -> object:
        if not self._is_refused:
            self._question = {**self._messages.decide(view), "text": self._describe(view)}
        while True:
            self._is_refused = False
            _send(self._question)
            try:
                return self._answer(view)
            except IllegalMove as refusal:
                self.refused(refusal)

    def refused(self, refusal: IllegalMove) -> None:
        self._is_refused = True
        _send(self._messages.error(str(refusal)))

    def _answer(self, view: View) -> object:
        """Return the reply to the question, after sending any previews that are asked for first."""
        reply = _receive()
        while (moves := moves_to_preview(reply)) is not None:
            _send(self._messages.preview(view, moves))
            reply = _receive()
        return reply


def _send(message: ProtocolMessage) -> None:
    sys.stdout.write(json_line(message))
    sys.stdout.flush()


def _receive() -> object:
    """Return the reply in the next line that is not blank. Raise Quit if the reply is `quit`."""
    text = ""
    while not text:
        text = text_of(_read_line())
    reply = reply_in_line(text)
    move = reply.get("move") if isinstance(reply, dict) else reply
    if isinstance(move, str) and canonical(move) == "quit":
        raise Quit("the pipe answered quit")
    return reply


def _read_line() -> bytes:
    """Return the next line of stdin, or raise Quit at its end. Skip and refuse an overlong line."""
    line = sys.stdin.buffer.readline(MAX_REPLY_BYTES + 1) if sys.stdin else b""
    if not line:
        raise Quit("the input ended")
    if len(line) > MAX_REPLY_BYTES:
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_REPLY_BYTES)
        raise IllegalMove(TOO_LONG)
    return line
