"""Process groups and pipes on Linux and macOS. `windows.py` has the same two classes.

A child and all that it starts have to end when we do, even after `kill -9`, when none of our code
runs. So a `Group` first starts a small shell, the *leader*, in a new process group, and then starts
the command in that group. The leader only waits for the end of its stdin, which is a pipe from us.
The system closes that pipe however we end, and the leader then kills the whole group.

For that to work, no other process may hold our end of the leader's pipe. The leader also keeps the
group's id from being reused until we have waited for it, so we never kill a stranger's group.
"""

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

_LEADER = ("/bin/sh", "-c", "read _; kill -s KILL 0")  # process id 0 means the shell's own group
_CHUNK_BYTES: Final = 1 << 16


class Group:
    """A process and all that it starts. They end with us, and do not get a terminal's Ctrl-C."""

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        memory: int | None,
        stderr: int | None,
        sandbox: Sequence[str],
    ) -> None:
        """Start `command` in `folder`, with at most `memory` bytes. `stderr` is as for `Popen`.

        `sandbox` is the bubblewrap command line to put before `command`, or is empty.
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
        """Raise KeyboardInterrupt in the process, which must have called `listen_to_parent`."""
        self._send(signal.SIGINT)

    def kill_with_stack(self) -> None:
        """Make the process write its Python stack to stderr and die, even if it is in C code.

        The process must have called `listen_to_parent`.
        """
        self._send(signal.SIGUSR1)

    def kill(self) -> None:
        """Kill the process and all that it has started."""
        if self._leader.returncode is None:  # once it has been waited for, its id may be reused
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader.pid, signal.SIGKILL)
        self.process.kill()  # in case it has left the group

    def close(self) -> None:
        """Kill the group, and wait until the process has gone."""
        with self._leader:
            self.kill()
            self.process.wait()

    def _send(self, signal_number: int) -> None:
        """Send `signal_number` to the command's own process.

        Bubblewrap forwards no signals, so in a sandbox we look that process up: it is the
        grandchild of the one that we started.
        """
        if not self._is_sandboxed:
            self.process.send_signal(signal_number)
        elif self.process.poll() is None:
            with suppress(OSError, IndexError):  # it has ended
                os.kill(_first_child_of(_first_child_of(self.process.pid)), signal_number)


def _first_child_of(pid: int) -> int:
    return int(Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0])


def _with_memory_limit(command: Sequence[str], folder: str | None, memory: int) -> list[str]:
    """Return a command line that runs `command` with at most `memory` bytes of data.

    The limit is on data because one on address space would keep Node and Java from starting. A
    shell sets it, and would report a missing program only by an exit code. So this function looks
    for the program itself, from `folder`, and raises OSError if it cannot be run.
    """
    program, path = command[0], Path(folder or ".", command[0])
    if not shutil.which(str(path.absolute()) if "/" in program else program):
        reason = errno.EACCES if "/" in program and path.is_file() else errno.ENOENT
        raise OSError(reason, os.strerror(reason))
    return ["/bin/sh", "-c", f'ulimit -d {memory // 1024} 2>/dev/null; exec "$@"', "sh", *command]


def listen_to_parent() -> None:
    """Set up this process's signals for a parent's `interrupt` and `kill_with_stack`."""
    import faulthandler

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` turns SIGINT off
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # so that we may print from the background
    faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)


class Pipes:
    """The pipes to a process's stdin, stdout and stderr.

    No method blocks except `read`, which waits no longer than it is told to.
    """

    def __init__(
        self, process: subprocess.Popen[bytes], on_stderr: Callable[[bytes], object]
    ) -> None:
        """Take over the pipes of `process`. `read` passes what comes from stderr to `on_stderr`."""
        assert process.stdin and process.stdout
        self._stdin = process.stdin
        self._outputs = [stream for stream in (process.stdout, process.stderr) if stream]
        self._stdout = process.stdout.fileno()
        self._stderr = process.stderr.fileno() if process.stderr else None
        self._on_stderr = on_stderr
        self.stdout_is_open = True
        self.stderr_is_open = process.stderr is not None
        self._unsent = b""
        self._is_stdin_broken = False  # whether a write failed because the process closed stdin
        self._poll = select.poll()
        for stream in self._outputs:
            self._poll.register(stream, select.POLLIN)
        os.set_blocking(self._stdin.fileno(), False)

    def write(self, data: bytes) -> None:
        """Send `data` to the process. What does not fit into the pipe is sent later, by `read`."""
        if self._unsent:
            self._unsent += data
        elif rest := self._write_some(data):
            self._unsent = rest
            self._poll.register(self._stdin, select.POLLOUT)

    def read(self, seconds: float) -> bytes:
        """Wait up to `seconds` until any pipe is ready, and return what came from stdout.

        Also pass on stderr and send more of the pending input, so the result may be empty even
        though `seconds` have not passed.
        """
        data = b""
        for stream, _ in self._poll.poll(seconds * 1000):
            if stream == self._stdout:
                if not (data := os.read(stream, _CHUNK_BYTES)):
                    self.stdout_is_open = False
                    self._poll.unregister(stream)
            elif stream != self._stderr:
                self._unsent = self._write_some(self._unsent)
                if not self._unsent:
                    self._poll.unregister(stream)
            elif printed := os.read(stream, _CHUNK_BYTES):
                self._on_stderr(printed)
            else:
                self.stderr_is_open = False
                self._poll.unregister(stream)
        return data

    def needs_read_to_send(self) -> bool:
        """Return whether some of what was written will reach the process only through `read`."""
        return bool(self._unsent)

    def has_unread_input(self) -> bool:
        """Return whether the process has yet to read something that we sent.

        Only Linux is sure to report the bytes that lie in the pipe itself.
        """
        waiting = bytearray(4)
        with suppress(OSError):
            fcntl.ioctl(self._stdin, termios.FIONREAD, waiting)
        return bool(self._unsent) or self._is_stdin_broken or any(waiting)

    def close_input(self) -> None:
        """Close the process's stdin, and drop what has not been sent."""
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
        except BrokenPipeError:  # the caller will notice that the process exits or is silent
            self._is_stdin_broken = True
            return b""
