"""Process groups and pipes on Linux and macOS. `windows.py` has the same two classes."""

import errno
import fcntl
import os
import select
import shutil
import signal
import subprocess
import sys
import termios
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

assert sys.platform != "win32"

# This shell leads the group. It waits for its stdin to close, which the system does for us however
# we end, even by `kill -9`, and then it kills the group.
_LEADER = ("/bin/sh", "-c", "read _; kill -s KILL 0")
_CHUNK: Final = 1 << 16


class Group:
    """A process and all that it starts. They end with us, and a terminal's Ctrl-C skips them."""

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        memory: int | None,
        stderr: int | None,
        sandbox: Sequence[str],
    ) -> None:
        """Run `command` in `folder`, with at most `memory` bytes. `stderr` is as for `Popen`.

        `sandbox` is empty, or the words that run a command under bubblewrap.
        """
        self._is_sandboxed = bool(sandbox)
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        with ExitStack() as stack:
            self._leader = stack.enter_context(
                subprocess.Popen(
                    _LEADER, stdin=pipe, stdout=nothing, stderr=nothing, process_group=0
                )
            )
            self.process = subprocess.Popen(
                [*sandbox, *(_with_memory_limit(command, folder, memory) if memory else command)],
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=stderr,
                cwd=folder,
                process_group=self._leader.pid,
            )
            stack.pop_all()

    def interrupt(self) -> None:
        """Raise KeyboardInterrupt in the process, which is a Python of ours."""
        self._send(signal.SIGINT)

    def kill_with_stack(self) -> None:
        """Kill the process, a Python of ours, so that it first writes its stack to stderr."""
        self._send(signal.SIGUSR1)

    def kill(self) -> None:
        """Kill the process and all that it has started."""
        if self._leader.returncode is None:  # or its id may be another group's by now
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader.pid, signal.SIGKILL)
        self.process.kill()  # in case it has left the group

    def close(self) -> None:
        """Kill the group, and wait until the process has gone."""
        with self._leader:
            self.kill()
            self.process.wait()

    def _send(self, signal_number: int) -> None:
        """Send `signal_number` to the command. Bubblewrap passes on none, and is two processes."""
        if not self._is_sandboxed:
            self.process.send_signal(signal_number)
        elif self.process.poll() is None:
            with suppress(OSError, IndexError):  # it has ended
                os.kill(_first_child_of(_first_child_of(self.process.pid)), signal_number)


def _first_child_of(pid: int) -> int:
    return int(Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0])


def _with_memory_limit(command: Sequence[str], folder: str | None, memory: int) -> list[str]:
    """Return a command that runs `command` with at most `memory` bytes of data.

    A limit on addresses would keep Node and Java from starting. The program is looked for here,
    since the shell would report a missing one only by its exit code.
    """
    program, path = command[0], Path(folder or ".", command[0])
    if not shutil.which(str(path.absolute()) if "/" in program else program):
        reason = errno.EACCES if "/" in program and path.is_file() else errno.ENOENT
        raise OSError(reason, os.strerror(reason))
    return ["/bin/sh", "-c", f'ulimit -d {memory // 1024} 2>/dev/null; exec "$@"', "sh", *command]


def listen_to_parent() -> None:
    """Make this Python, which a `Group` has started, obey `interrupt` and `kill_with_stack`."""
    import faulthandler

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` has it ignored
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # so that it may print to the terminal
    faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)


class Pipes:
    """The standard streams of a process. No call blocks for longer than it is told to."""

    def __init__(
        self, process: subprocess.Popen[bytes], on_stderr: Callable[[bytes], object]
    ) -> None:
        """Take over the pipes of `process`. What comes from its stderr goes to `on_stderr`."""
        assert process.stdin and process.stdout
        self._stdin = process.stdin
        self._outputs = [stream for stream in (process.stdout, process.stderr) if stream]
        self._stdout = process.stdout.fileno()
        self._stderr = process.stderr.fileno() if process.stderr else None
        self._on_stderr = on_stderr
        self.stdout_is_open = True
        self.stderr_is_open = process.stderr is not None
        self._unsent = b""
        self._is_refused = False  # whether the process has closed its stdin on something we sent
        self._poll = select.poll()
        for stream in self._outputs:
            self._poll.register(stream, select.POLLIN)
        os.set_blocking(self._stdin.fileno(), False)

    def write(self, data: bytes) -> None:
        """Send `data` to its stdin. What the pipe does not take at once goes out during `read`."""
        if self._unsent:
            self._unsent += data
        elif rest := self._write_some(data):
            self._unsent = rest
            self._poll.register(self._stdin, select.POLLOUT)

    def read(self, seconds: float) -> bytes:
        """Return what has come from its stdout, waiting up to `seconds` for any stream to stir."""
        data = b""
        for stream, _ in self._poll.poll(seconds * 1000):
            if stream == self._stdout:
                if not (data := os.read(stream, _CHUNK)):
                    self.stdout_is_open = False
                    self._poll.unregister(stream)
            elif stream != self._stderr:
                self._unsent = self._write_some(self._unsent)
                if not self._unsent:
                    self._poll.unregister(stream)
            elif printed := os.read(stream, _CHUNK):
                self._on_stderr(printed)
            else:
                self.stderr_is_open = False
                self._poll.unregister(stream)
        return data

    def has_unread_input(self) -> bool:
        """Return whether it has yet to read something that we sent. Only Linux knows for sure."""
        waiting = bytearray(4)
        with suppress(OSError):
            fcntl.ioctl(self._stdin, termios.FIONREAD, waiting)
        return bool(self._unsent) or self._is_refused or any(waiting)

    def close_input(self) -> None:
        """Close its stdin, and drop what has not been sent."""
        if self._unsent:
            self._poll.unregister(self._stdin)
            self._unsent = b""
        self._stdin.close()

    def close(self) -> None:
        """Close all the pipes."""
        for stream in (self._stdin, *self._outputs):
            stream.close()

    def _write_some(self, data: bytes) -> bytes:
        """Write as much of `data` as the pipe takes, and return the rest."""
        try:
            return data[self._stdin.write(data) or 0 :]
        except BrokenPipeError:  # the caller will notice its exit or its silence
            self._is_refused = True
            return b""
