"""The parent's side of an isolated bot's decisions, which `exchange.py` describes.

This module is compiled, since every decision passes through it.
"""

import json
from collections.abc import Callable
from math import inf
from typing import Final

from pr_cli.api.following import Feed
from pr_cli.seats.base import Fault
from pr_cli.seats.process.bot_process import BotProcess
from pr_cli.seats.process.exchange import REPLIES, call_bytes
from pr_cli.seats.timer import Timer

# The child reports how long its bot took, which leaves out our own overhead: the pipes, and playing
# the news. A bot could fake that report, so it is charged at least the time that we waited, less
# this allowance.
_MAX_OVERHEAD_SECONDS: Final = 0.25


class Asker:
    """The object that asks an isolated bot for its decisions in one game.

    `runs_ahead` says whether the child may answer several decisions in a row without being asked.
    `is_awaited` is true while an answer is on its way, whether we asked for it or the child ran
    ahead.
    """

    def __init__(
        self, process: BotProcess, feed: Feed, timer: Timer, explain: Callable[[Exception], Fault]
    ) -> None:
        """Prepare to send `process` the news from `feed`, and to charge its time to `timer`.

        `explain` returns the bot's Fault for an exception. That is either what `read_line` raised,
        or a ValueError whose argument is a line that is not the answer to a decision.

        The *news* is the moves made and the tiles turned up since the child was last asked.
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
            line = process.read_line(inf if left is None else left + _MAX_OVERHEAD_SECONDS)
            reply, seconds, self.is_awaited = _read_decision(line)
        except Exception as error:
            self.is_awaited = False
            raise self._explain(error) from None
        self._timer.charge(max(seconds, process.waited - _MAX_OVERHEAD_SECONDS), reply)
        return reply


def _read_decision(line: bytes) -> tuple[object, float, bool]:
    """Return the reply in `line`, the seconds that it took, and whether the child runs ahead.

    Raise `ValueError(line)` if the line is not the answer to a decision.
    """
    try:
        nanoseconds, sign, text = line.split(b" ", 2)
        return REPLIES.get(text) or json.loads(text), int(nanoseconds) / 1e9, sign == b"+"
    except (ValueError, OverflowError, RecursionError):
        raise ValueError(line) from None
