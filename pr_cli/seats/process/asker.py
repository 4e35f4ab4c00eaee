"""Asking an isolated bot for its decisions, as `exchange.py` describes. Compiled, for speed."""

import json
from collections.abc import Callable
from math import inf
from typing import Final

from pr_cli.api.following import Feed
from pr_cli.seats.base import Fault
from pr_cli.seats.process.bot_process import BotProcess
from pr_cli.seats.process.exchange import REPLIES, call_bytes
from pr_cli.seats.timer import Timer

# The child times its bot, which leaves out making the view and the way there and back. Its word is
# taken for this many seconds of that.
_OUR_SHARE: Final = 0.25


class Asker:
    """Our side of one game's decisions. `is_awaited` says whether the child owes us an answer."""

    def __init__(
        self, process: BotProcess, feed: Feed, timer: Timer, explain: Callable[[Exception], Fault]
    ) -> None:
        """Ask `process` with the news of `feed`, and charge `timer`.

        `explain` turns what `read_line` raises into the Fault for the bot, and so too a ValueError
        that holds a line which is no decision's.
        """
        self._process = process
        self._feed = feed
        self._timer = timer
        self._explain = explain
        self.runs_ahead = False
        self.is_awaited = False

    def decide(self, _view: object) -> object:
        """Return the child's reply to the decision that the game is at."""
        process, left = self._process, self._timer.left
        if not self.is_awaited:
            self.is_awaited = True
            process.pipes.write(call_bytes(("decide", self._feed.news(), left, self.runs_ahead)))
        try:
            line = process.read_line(inf if left is None else left + _OUR_SHARE)
            reply, seconds, self.is_awaited = _read_decision(line)
        except Exception as error:
            self.is_awaited = False
            raise self._explain(error) from None
        self._timer.charge(max(seconds, process.waited - _OUR_SHARE), reply)
        return reply


def _read_decision(line: bytes) -> tuple[object, float, bool]:
    """Return the reply in `line`, the seconds that it took, and whether the child goes on."""
    try:
        nanoseconds, sign, text = line.split(b" ", 2)
        return REPLIES.get(text) or json.loads(text), int(nanoseconds) / 1e9, sign == b"+"
    except (ValueError, OverflowError, RecursionError):
        raise ValueError(line) from None
