"""A child process: bytes to and from it without blocking, and its end, with all its children."""

import codecs
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

if sys.platform == "win32":
    from pr_cli.processes.windows import Group, Pipes
else:
    from pr_cli.processes.posix import Group, Pipes

POLL_INTERVAL: Final = 0.1  # seconds between checks that a silent process lives
# When a child is told to end in the middle of a task, it has this many seconds to finish it.
FINISHING_TIME = 1.0
_BY_SIGNAL = 128  # what bubblewrap adds to a signal's number, for an exit code
_EXIT_GRACE = 0.5  # seconds for a process that is ending to be gone


class Child:
    """A running program. It and all that it starts end when we do, even if we are killed."""

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None = None,
        memory: int | None = None,
        on_stderr: Callable[[str], object] | None = None,
        sandbox: Sequence[str] = (),
    ) -> None:
        """Run `command` in `folder`, with at most `memory` bytes. OSError says why it cannot be.

        What it writes to stderr goes to `on_stderr` while we wait for it, or else to our stderr.
        `sandbox` is empty, or the words that run a command under bubblewrap.
        """
        self.on_stderr = on_stderr
        self._is_sandboxed = bool(sandbox)
        self.group = Group(command, folder, memory, subprocess.PIPE if on_stderr else None, sandbox)
        self.pipes = Pipes(self.group.process, self._take_stderr)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._input_closed_at: float | None = None

    @property
    def has_exited(self) -> bool:
        return self.group.process.poll() is not None

    def read(self, seconds: float) -> bytes:
        """Return what it writes to stdout within `seconds`, if anything. EOFError is its end."""
        data = self.pipes.read(seconds)
        # A process that it has started may keep the pipe open after its exit.
        if not data and (not self.pipes.stdout_is_open or self.has_exited):
            data = self.pipes.read(POLL_INTERVAL) if self.pipes.stdout_is_open else b""
            if not data:
                raise EOFError
        return data

    def drain(self, seconds: float | None = None) -> None:
        """Take in its stderr to the end, for at most `seconds` or a moment. Drop its stdout."""
        deadline = time.monotonic() + (_EXIT_GRACE if seconds is None else seconds)
        self.pipes.read(0)
        while self.pipes.stderr_is_open and (left := deadline - time.monotonic()) > 0:
            self.pipes.read(min(left, POLL_INTERVAL))

    def how_it_ended(self) -> str:
        """Return a clause such as "it exited with code 1", for use after an EOFError."""
        self.drain()
        with suppress(subprocess.TimeoutExpired):
            self.group.process.wait(_EXIT_GRACE)
        code = self.group.process.returncode
        if code is None:
            return "it closed its output"
        if self._is_sandboxed and code - _BY_SIGNAL in signal.valid_signals():
            code = _BY_SIGNAL - code
        if code < 0:
            return f"it was killed by signal {-code} ({signal.strsignal(-code)})"
        return f"it exited with code {code}"

    def has_failed(self) -> bool:
        """Return whether it exits within a moment, with a code other than 0."""
        with suppress(subprocess.TimeoutExpired):
            self.group.process.wait(_EXIT_GRACE)
        return bool(self.group.process.returncode)

    def close_input(self) -> None:
        """Close its stdin, which asks it to exit."""
        if self._input_closed_at is None:
            self._input_closed_at = time.monotonic()
            self.pipes.close_input()

    def close(self, grace: float = 0) -> bool:
        """Kill it and its children once `grace` seconds have passed since its stdin closed.

        Return whether it had exited by itself.
        """
        try:
            self.close_input()
            deadline, pause = (self._input_closed_at or 0) + grace, 0.0005
            while not self.has_exited and time.monotonic() < deadline:
                self.pipes.read(POLL_INTERVAL / 10 if self.pipes.stdout_is_open else pause)
                pause = min(1.2 * pause, POLL_INTERVAL)
            has_exited = self.has_exited
            self.group.kill()
            self.drain(POLL_INTERVAL)
        finally:
            self.group.close()
            self.pipes.close()
        return has_exited

    def _take_stderr(self, data: bytes) -> None:
        if self.on_stderr:
            self.on_stderr(self._decoder.decode(data).replace("\r\n", "\n"))
