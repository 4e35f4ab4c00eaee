"""A bot's process: lines to and from it within a deadline, and its end, with all its children."""

import codecs
import errno
import fcntl
import os
import select
import shutil
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path

from pr_cli.seats.base import Fault
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.process.process_group import start_group_leader
from pr_cli.table.replies import MAX_REPLY_BYTES, TOO_LONG

_CHUNK = 1 << 16
_TAIL_LENGTH = 2_000  # characters of stderr that a fault quotes
_TAIL_LINES = 20
_POLL_INTERVAL = 0.1  # seconds between checks that a silent process lives
_EXIT_GRACE = 0.5  # seconds for a process to exit by itself
_BLANK = b" \t\r\n" + codecs.BOM_UTF8


def deadline_in(seconds: float | None) -> float:
    return time.monotonic() + (inf if seconds is None else seconds)


def _with_memory_limit(command: Sequence[str], folder: str | None, memory: int) -> list[str]:
    """A limit on data, since one on addresses would keep Node and Java from starting."""
    program = command[0]
    if not shutil.which(Path(folder or ".", program).absolute() if "/" in program else program):
        reason = (
            errno.EACCES
            if Path(folder or ".", program).is_file() and "/" in program
            else errno.ENOENT
        )
        raise OSError(reason, os.strerror(reason))
    return ["/bin/sh", "-c", f'ulimit -d {memory // 1024} 2>/dev/null; exec "$@"', "sh", *command]


class BotProcess:
    """Nothing here blocks past its deadline. What the bot writes to stderr is passed on to ours.

    A deadline that passes is a TimeoutError, and any other failure of the bot's is a Fault.
    """

    def __init__(self, command: Sequence[str], folder: str | None, conditions: Conditions) -> None:
        """Raises OSError if the program cannot be run."""
        pipe = subprocess.PIPE
        if conditions.memory:
            command = _with_memory_limit(command, folder, conditions.memory)
        with ExitStack() as stack:
            # In a group of its own, no bot dies of Ctrl-C and is then blamed for it.
            self._group = stack.enter_context(start_group_leader()).pid
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=folder,
                process_group=self._group,
            )
            stack.enter_context(self._process)
            stack.callback(self._kill)
            self._cleanup = stack.pop_all()
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._stdin = self._process.stdin
        self._output = self._process.stdout.fileno()
        self._errors = self._process.stderr.fileno()
        self._open = {self._output, self._errors}
        os.set_blocking(self._stdin.fileno(), False)
        self._unsent = b""
        self._has_closed_input = False
        self._received = b""
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._tail = ""
        self._is_quiet = conditions.quiet
        self._closed_at = inf
        self._on_stderr: Callable[[str], object] = self._relay

    def send(self, line: str) -> None:
        """What the pipe does not take at once goes out while we wait for an answer."""
        self._unsent += line.encode()
        self._write()

    def read_line(self, deadline: float) -> bytes:
        """The next line that is not blank."""
        while True:
            line, ended, rest = self._received.lstrip(_BLANK).partition(b"\n")
            if len(line) > MAX_REPLY_BYTES:
                raise Fault("illegal", TOO_LONG)
            self._received = rest if ended else line
            if ended:
                return line
            self._wait(deadline, _POLL_INTERVAL)

    def unasked(self) -> bytes:
        """The start of what it has written beyond the lines that were read."""
        self._pump(0)
        return self._received.strip(_BLANK).partition(b"\n")[0].rstrip()

    def has_unread_input(self) -> bool:
        """Systems other than Linux may not tell, and then it seems to have read everything."""
        waiting = bytearray(4)
        with suppress(OSError):
            fcntl.ioctl(self._stdin, termios.FIONREAD, waiting)
        return bool(self._unsent) or self._has_closed_input or any(waiting)

    def wait_until_read(self, deadline: float) -> None:
        while self.has_unread_input() and not self.unasked():
            self._wait(deadline, 0.001)

    def send_signal(self, signal_number: int) -> None:
        self._process.send_signal(signal_number)

    def end_with(self, signal_number: int) -> str:
        """Send a fatal signal, and return what the process then writes to stderr."""
        self._drain(0)
        written: list[str] = []
        self._on_stderr = written.append
        self._process.send_signal(signal_number)
        self._drain(_EXIT_GRACE)
        return "".join(written)

    def fault(self, fault: Fault) -> Fault:
        """The fault, with the end of what the process has written to stderr."""
        self._drain(0)
        tail = "\n".join(self._tail.rstrip().splitlines()[-_TAIL_LINES:])
        return (
            Fault(fault.kind, fault.summary, f"{fault.details}\nIts stderr ends:\n{tail}")
            if tail
            else fault
        )

    def forget_stderr(self) -> None:
        self._tail = ""

    def close_input(self) -> None:
        """That tells it to end."""
        self._unsent, self._closed_at = b"", min(self._closed_at, time.monotonic())
        self._stdin.close()

    def close(self, seconds: float) -> bool:
        """End it and its children, so long after its input did. True if it had ended by itself."""
        with self._cleanup:
            self.close_input()
            pause = 0.001
            while self._process.poll() is None and time.monotonic() < self._closed_at + seconds:
                self._received = b""
                self._pump(pause if self._open else min(pause, 0.001))
                pause = min(2 * pause, _POLL_INTERVAL)
            self._drain(0)
            return self._process.poll() is not None

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._group, signal.SIGKILL)
        self._process.kill()  # in case it has left the group

    def _wait(self, deadline: float, at_most: float) -> None:
        """What has come in counts, however late we look: Ctrl-Z costs a bot nothing."""
        had_ended = self._process.poll() is not None
        known = len(self._received)
        self._pump(min(at_most, max(0, deadline - time.monotonic())))
        if b"\n" in self._received.lstrip(_BLANK):
            return
        if self._output not in self._open or (had_ended and len(self._received) == known):
            raise Fault("crash", self._how_it_ended())
        if time.monotonic() > deadline:
            raise TimeoutError

    def _how_it_ended(self) -> str:
        self._drain(_EXIT_GRACE)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_GRACE)
        code = self._process.returncode
        midway = " in the middle of a line" if self._received.strip(_BLANK) else ""
        if code is None:
            return f"it closed its output{midway}"
        if code < 0:
            return f"it was killed by signal {-code} ({signal.strsignal(-code)}){midway}"
        return f"it exited with code {code}{midway}"

    def _drain(self, seconds: float) -> None:
        """Pass on its stderr until that ends, or for so long."""
        deadline = time.monotonic() + seconds
        self._pump(0)
        while self._errors in self._open and (left := deadline - time.monotonic()) > 0:
            self._pump(left)

    def _pump(self, seconds: float) -> None:
        """Move what bytes can be moved, waiting so long for the first."""
        poll = select.poll()
        for stream in self._open:
            if stream == self._errors or len(self._received) <= MAX_REPLY_BYTES:
                poll.register(stream, select.POLLIN)
        if self._unsent:
            poll.register(self._stdin, select.POLLOUT)
        for stream, _ in poll.poll(seconds * 1000):
            if stream not in self._open:
                self._write()
            elif not (data := os.read(stream, _CHUNK)):
                self._open.remove(stream)
            elif stream == self._output:
                self._received += data
            else:
                self._on_stderr(self._decoder.decode(data))

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[self._stdin.write(self._unsent) or 0 :]
        except BrokenPipeError:
            self._unsent, self._has_closed_input = b"", True  # its exit or its silence will tell

    def _relay(self, text: str) -> None:
        self._tail = (self._tail + text)[-_TAIL_LENGTH:]
        if self._is_quiet:
            return
        with suppress(OSError, AttributeError):  # our own stderr may be closed
            sys.stderr.write(text)
            sys.stderr.flush()
