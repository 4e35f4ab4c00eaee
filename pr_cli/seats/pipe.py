"""A program on the other end of our own stdin and stdout."""

import sys
from collections.abc import Callable

from pr_cli.api.game import Game, View
from pr_cli.api.notation import IllegalMove
from pr_cli.logs.lines import json_line
from pr_cli.seats.base import Quit, Seat
from pr_cli.seats.protocol import ProtocolMessage, SeatMessages
from pr_cli.table.replies import MAX_REPLY_BYTES, TOO_LONG, reply_in_line, text_of
from pr_cli.util.spelling import canonical


class PipeSeat(Seat):
    """Several may share the pipe. The `result` line is left to the command, which prints it once.

    `describe` gives what a person would be shown before the decision.
    """

    def __init__(self, describe: Callable[[View], str]) -> None:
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
                return _receive()
            except IllegalMove as refusal:
                self.refused(refusal)

    def refused(self, refusal: IllegalMove) -> None:
        self._is_refused = True
        _send(self._messages.error(str(refusal)))


def _send(message: ProtocolMessage) -> None:
    sys.stdout.write(json_line(message))
    sys.stdout.flush()


def _receive() -> object:
    text = ""
    while not text:
        text = text_of(_read_line())
    reply = reply_in_line(text)
    move = reply.get("move") if isinstance(reply, dict) else reply
    if isinstance(move, str) and canonical(move) == "quit":
        raise Quit("the pipe answered quit")
    return reply


def _read_line() -> bytes:
    line = sys.stdin.buffer.readline(MAX_REPLY_BYTES + 1) if sys.stdin else b""
    if not line:
        raise Quit("the input ended")
    if len(line) > MAX_REPLY_BYTES:
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_REPLY_BYTES)
        raise IllegalMove(TOO_LONG)
    return line
