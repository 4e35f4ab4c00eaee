"""A bot's process: lines from it within a time limit, and its stderr for a fault's message."""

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

_TAIL_LENGTH = 2_000  # characters of stderr that a fault quotes
_TAIL_LINES = 20
_MAX_LINE: Final[int] = MAX_REPLY_BYTES
_BLANK = b" \t\r\n" + codecs.BOM_UTF8
# Seconds between looks at whether it has read its input. Most bots do within the quick ones.
_QUICK_LOOKS, _QUICK_PAUSE, _PAUSE = 20, 0.00002, 0.001


def _from_text_on(data: bytes) -> bytes:
    """Return `data` without the blanks at its start. Most data has none, and is not copied."""
    return data if not data or 32 < data[0] < 128 else data.lstrip(_BLANK)


class BotProcess(Child):
    """A child that answers in lines. What it writes to stderr is passed on to ours.

    A limit that runs out is a TimeoutError, and any other failure of the bot's is a Fault.
    `waited` is the seconds that the last line took to come.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        conditions: Conditions,
        sandbox: Sequence[str],
    ) -> None:
        """Run `command` as a `Child` does, under `conditions`. OSError says why it cannot be."""
        super().__init__(command, folder, conditions.memory, self._relay, sandbox)
        self.waited = 0.0
        self._received = b""  # never with a blank at its start
        self._tail = ""
        self._is_quiet = conditions.quiet

    def read_line(self, limit: float) -> bytes:
        """Return the next line that is not blank, if it comes within `limit` seconds."""
        self.waited = 0.0
        while True:
            end: int = self._received.find(b"\n") if self._received else -1
            if (len(self._received) if end < 0 else end) > _MAX_LINE:
                raise Fault("illegal", TOO_LONG)
            if end >= 0:
                line, self._received = (
                    self._received[:end],
                    _from_text_on(self._received[end + 1 :]),
                )
                return line
            if self.waited >= limit:
                raise TimeoutError
            self._wait(min(POLL_INTERVAL, limit - self.waited))

    def unasked(self) -> bytes:
        """Return the start of what it has written beyond the lines that were read."""
        self._take(self.pipes.read(0))
        return self._received and self._received.partition(b"\n")[0].rstrip()

    def rest_of_output(self) -> str:
        """Return the start of all that it has written beyond the lines that were read."""
        self._take(self.pipes.read(0))
        return self._received[:_TAIL_LENGTH].decode(errors="replace").rstrip()

    def wait_until_read(self, limit: float) -> None:
        """Wait up to `limit` seconds until it has read all that we sent, or writes something."""
        self.waited = 0.0
        for _ in range(_QUICK_LOOKS):
            if not self.pipes.has_unread_input():
                break
            sleep(_QUICK_PAUSE)
        while self.pipes.has_unread_input() and not self.unasked():
            if self.waited >= limit:
                raise TimeoutError
            self._wait(_PAUSE)

    def kill_for_stack(self) -> str:
        """Kill the process, a Python of ours, and return what it wrote about where it was."""
        self.drain(0)
        written: list[str] = []
        self.on_stderr = written.append
        self.group.kill_with_stack()
        self.drain()
        return "".join(written)

    def with_stderr(self, fault: Fault) -> Fault:
        """Return `fault` with the end of what the process has written to stderr."""
        self.drain(0)
        if tail := "\n".join(self._tail.rstrip().splitlines()[-_TAIL_LINES:]):
            return Fault(fault.kind, fault.summary, f"{fault.details}\nIts stderr ends:\n{tail}")
        return fault

    def forget_stderr(self) -> None:
        """Leave what it has written so far out of any later fault's message."""
        self._tail = ""

    def _wait(self, seconds: float) -> None:
        """Take in what comes within `seconds`, and add the time to `waited`.

        Time beyond `seconds` is our own doing, as after Ctrl-Z, and costs the bot nothing.
        """
        began = monotonic()
        try:
            self._take(self.read(seconds))
        except EOFError:
            midway = " in the middle of a line" if self._received else ""
            raise Fault("crash", self.how_it_ended() + midway) from None
        self.waited += min(monotonic() - began, seconds)

    def _take(self, data: bytes) -> None:
        self._received = self._received + data if self._received else _from_text_on(data)

    def _relay(self, text: str) -> None:
        self._tail = (self._tail + text)[-_TAIL_LENGTH:]
        if self._is_quiet:
            return
        with suppress(OSError, AttributeError):  # our own stderr may be closed
            sys.stderr.write(text)
            sys.stderr.flush()
