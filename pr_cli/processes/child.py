"""A child process: reading its output with a time limit, and ending it with all its children."""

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
# A child that is told to end in the middle of a task gets this many seconds to finish the task.
FINISHING_TIME = 1.0
_SIGNAL_OFFSET = 128  # bubblewrap exits with 128 + N if its command is killed by signal N
_EXIT_GRACE = 0.5  # seconds that we wait for a process which seems to be exiting


class Child:
    """A running program, which ends with all its own children when we end, even if we are killed.

    `pipes` writes to its stdin, and `group` interrupts or kills it.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None = None,
        memory: int | None = None,
        on_stderr: Callable[[str], object] | None = None,
        sandbox: Sequence[str] = (),
    ) -> None:
        """Start `command` in `folder`, with at most `memory` bytes of memory, or raise OSError.

        The child's stderr is passed to `on_stderr` whenever we read from the child or wait for it.
        Without `on_stderr` it goes straight to our stderr. `sandbox` is the command line of
        bubblewrap, the Linux sandbox, to put before `command`, or is empty.
        """
        self.on_stderr = on_stderr
        self._is_sandboxed = bool(sandbox)
        self.group = Group(command, folder, memory, subprocess.PIPE if on_stderr else None, sandbox)
        self.pipes = Pipes(self.group.process, self._pass_on_stderr)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._input_closed_at: float | None = None

    @property
    def has_exited(self) -> bool:
        return self.group.process.poll() is not None

    def read(self, seconds: float) -> bytes:
        """Wait up to `seconds` for the child's stdout, and return what came, which may be nothing.

        Raise EOFError once the child has exited or closed its stdout, and all of it has been read.
        """
        data = self.pipes.read(seconds)
        # A process that it has started may keep the pipe open after its exit.
        if not data and (not self.pipes.stdout_is_open or self.has_exited):
            data = self.pipes.read(POLL_INTERVAL) if self.pipes.stdout_is_open else b""
            if not data:
                raise EOFError
        return data

    def drain(self, seconds: float | None = None) -> None:
        """Pass on the child's stderr until it closes, and discard the child's stdout meanwhile.

        Give up after `seconds`, which by default is `_EXIT_GRACE`.
        """
        deadline = time.monotonic() + (_EXIT_GRACE if seconds is None else seconds)
        self.pipes.read(0)
        while self.pipes.stderr_is_open and (left := deadline - time.monotonic()) > 0:
            self.pipes.read(min(left, POLL_INTERVAL))

    def how_it_ended(self) -> str:
        """Return a clause such as "it exited with code 1", for use after `read` raised EOFError."""
        self.drain()
        code = self._exit_code()
        if code is None:
            return "it closed its output"
        if self._is_sandboxed and code - _SIGNAL_OFFSET in signal.valid_signals():
            code = _SIGNAL_OFFSET - code
        if code < 0:
            return f"it was killed by signal {-code} ({signal.strsignal(-code)})"
        return f"it exited with code {code}"

    def has_failed(self) -> bool:
        """Wait briefly for the child to exit, and return whether it did with an error code."""
        return bool(self._exit_code())

    def close_input(self) -> None:
        """Close the child's stdin, which asks it to exit."""
        if self._input_closed_at is None:
            self._input_closed_at = time.monotonic()
            self.pipes.close_input()

    def close(self, grace: float = 0) -> bool:
        """Close the child's stdin, wait for it to exit, and then kill what is left of its group.

        The wait ends `grace` seconds after stdin was first closed, so children whose `close_input`
        was called together use up their time together. Return whether the child exited by itself.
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

    def _exit_code(self) -> int | None:
        """Wait up to `_EXIT_GRACE` seconds, and return the child's exit code.

        Return None if the child is still running.
        """
        with suppress(subprocess.TimeoutExpired):
            self.group.process.wait(_EXIT_GRACE)
        return self.group.process.returncode

    def _pass_on_stderr(self, data: bytes) -> None:
        if self.on_stderr:
            self.on_stderr(self._decoder.decode(data).replace("\r\n", "\n"))
