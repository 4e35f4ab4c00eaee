"""A bot's process: reading its lines within a time limit, and keeping the end of its stderr."""

import codecs
import sys
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic, sleep
from typing import Final

from pr_cli.processes.child import POLL_INTERVAL, Child
from pr_cli.seats.base import Fault
from pr_cli.seats.conditions import Conditions
from pr_cli.table.replies import MAX_REPLY_BYTES, TOO_LONG

_MAX_QUOTED_LENGTH = 2_000  # characters of the bot's output that a fault's message quotes
_MAX_QUOTED_LINES = 20
_MAX_LINE_BYTES: Final[int] = MAX_REPLY_BYTES
_BLANK = b" \t\r\n" + codecs.BOM_UTF8
# To see whether a bot has read its input, we first check a few times in quick succession, which is
# enough for most bots, and then more slowly. The pauses are in seconds.
_QUICK_CHECKS, _QUICK_PAUSE, _SLOW_PAUSE = 20, 0.00002, 0.001


def _without_leading_blanks(data: bytes) -> bytes:
    """Return `data` without the blanks at its start. Most data has none, and is not copied."""
    return data if not data or 32 < data[0] < 128 else data.lstrip(_BLANK)


class BotProcess(Child):
    """A bot's child process, which answers in lines of text.

    Its stderr is passed on to ours, unless the `conditions` ask for quiet.

    The methods that wait raise TimeoutError when their limit runs out, and Fault for any other
    failure of the bot. `waited` is the seconds that the last of them spent waiting.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        conditions: Conditions,
        sandbox: Sequence[str],
    ) -> None:
        """Start `command` as a `Child` does, under `conditions`. Raise OSError if that fails."""
        super().__init__(command, folder, conditions.memory, self._relay, sandbox)
        self.waited = 0.0
        self._received = b""  # stdout that is yet to be read as lines; it never starts with a blank
        self._stderr_tail = ""
        self._is_quiet = conditions.quiet

    def read_line(self, limit: float) -> bytes:
        """Return the next line that is not blank, waiting up to `limit` seconds for it."""
        self.waited = 0.0
        while True:
            end: int = self._received.find(b"\n") if self._received else -1
            if (len(self._received) if end < 0 else end) > _MAX_LINE_BYTES:
                raise Fault("illegal", TOO_LONG)
            if end >= 0:
                line, self._received = (
                    self._received[:end],
                    _without_leading_blanks(self._received[end + 1 :]),
                )
                return line
            if self.waited >= limit:
                raise TimeoutError
            self._wait(min(POLL_INTERVAL, limit - self.waited))

    def unasked(self) -> bytes:
        """Return the next line of output, even if unfinished, without waiting or consuming it.

        The result is empty unless the bot has written more than the lines that we have read.
        """
        self._add_output(self.pipes.read(0))
        return self._received and self._received.partition(b"\n")[0].rstrip()

    def rest_of_output(self) -> str:
        """Return the output after the lines that we have read, cut to a length fit to quote."""
        self._add_output(self.pipes.read(0))
        return self._received[:_MAX_QUOTED_LENGTH].decode(errors="replace").rstrip()

    def wait_until_read(self, limit: float) -> None:
        """Wait up to `limit` seconds until the bot has read all that we sent, or writes output."""
        self.waited = 0.0
        for _ in range(_QUICK_CHECKS):
            if not self.pipes.has_unread_input():
                break
            sleep(_QUICK_PAUSE)
        while self.pipes.has_unread_input() and not self.unasked():
            if self.waited >= limit:
                raise TimeoutError
            self._wait(_SLOW_PAUSE)

    def kill_for_stack(self) -> str:
        """Kill the process of an isolated bot, and return the stack that it dumps as it dies."""
        self.drain(0)
        written: list[str] = []
        self.on_stderr = written.append
        self.group.kill_with_stack()
        self.drain()
        return "".join(written)

    def with_stderr(self, fault: Fault) -> Fault:
        """Return `fault` with the last lines of the process's stderr, if any, added to it."""
        self.drain(0)
        if tail := "\n".join(self._stderr_tail.rstrip().splitlines()[-_MAX_QUOTED_LINES:]):
            return Fault(fault.kind, fault.summary, f"{fault.details}\nIts stderr ends:\n{tail}")
        return fault

    def forget_stderr(self) -> None:
        """Leave the stderr that has come so far out of any later fault's message."""
        self._stderr_tail = ""

    def _wait(self, seconds: float) -> None:
        """Wait up to `seconds` for output, and add the time taken to `waited`.

        At most `seconds` are added. If more time passed, we ourselves were held up, as by Ctrl-Z,
        and the bot must not pay for that.
        """
        began = monotonic()
        try:
            self._add_output(self.read(seconds))
        except EOFError:
            midway = " in the middle of a line" if self._received else ""
            raise Fault("crash", self.how_it_ended() + midway) from None
        self.waited += min(monotonic() - began, seconds)

    def _add_output(self, data: bytes) -> None:
        """Append `data` from the bot's stdout to the output that is yet to be read as lines."""
        self._received = self._received + data if self._received else _without_leading_blanks(data)

    def _relay(self, text: str) -> None:
        """Keep `text` from the bot's stderr for a fault's message, and pass it on unless quiet."""
        self._stderr_tail = (self._stderr_tail + text)[-_MAX_QUOTED_LENGTH:]
        if self._is_quiet:
            return
        with suppress(OSError, AttributeError):  # our own stderr may be closed
            sys.stderr.write(text)
            sys.stderr.flush()
