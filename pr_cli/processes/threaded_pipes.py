"""A process's pipes on Windows, which cannot wait for several pipes at once.

Each pipe gets a thread that blocks on it, and queues connect those threads with the caller. `Pipes`
has the same methods as `posix.Pipes`.
"""

import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

_CHUNK_BYTES = 1 << 16
_SETTLING_TIME = 0.01  # seconds for output to get from the process into our queue
_MAX_QUEUED_CHUNKS = 16  # beyond that, a process that floods us has to wait, as at a full pipe


class Pipes:
    """The pipes to a process's stdin, stdout and stderr.

    No method blocks except `read`, which waits no longer than it is told to.
    """

    def __init__(
        self, process: subprocess.Popen[bytes], on_stderr: Callable[[bytes], object]
    ) -> None:
        """Take over the pipes of `process`. `read` passes what comes from stderr to `on_stderr`."""
        self._on_stderr = on_stderr
        self.stdout_is_open = True
        self.stderr_is_open = process.stderr is not None
        self._is_closed = False
        self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._writes_queued = self._writes_read = 0  # both count calls of `write`
        self._read_at = 0.0
        # Each chunk comes with whether it is from stdout. An empty one is the end of its stream.
        self._chunks: queue.Queue[tuple[bool, bytes]] = queue.Queue(_MAX_QUEUED_CHUNKS)
        _in_thread(self._write_all, process.stdin)
        _in_thread(self._read_all, process.stdout, True)
        if process.stderr:
            _in_thread(self._read_all, process.stderr, False)

    def write(self, data: bytes) -> None:
        """Queue `data` for the process's stdin."""
        self._writes_queued += 1
        self._to_send.put(data)

    def read(self, seconds: float) -> bytes:
        """Wait up to `seconds` for stdout or stderr, and return what came from stdout."""
        data = b""
        with suppress(queue.Empty):
            for taken in range(_MAX_QUEUED_CHUNKS):
                is_stdout, chunk = self._chunks.get(timeout=0 if taken else seconds)
                if is_stdout:
                    data += chunk
                    self.stdout_is_open = bool(chunk)
                elif chunk:
                    self._on_stderr(chunk)
                else:
                    self.stderr_is_open = False
        return data

    def needs_read_to_send(self) -> bool:
        """Return False, since a thread sends all that was written without any call of `read`."""
        return False

    def has_unread_input(self) -> bool:
        """Return whether the process has yet to read something that we sent.

        The answer stays true for `_SETTLING_TIME` seconds after the process has read the last of
        it.
        """
        # Callers go on to check what the process wrote before it read. That output may still be
        # on its way through the reading thread, hence the settling time.
        return (
            self._writes_read < self._writes_queued
            or time.monotonic() < self._read_at + _SETTLING_TIME
        )

    def close_input(self) -> None:
        """Close the process's stdin, once it has read all that was written."""
        self._to_send.put(None)

    def close(self) -> None:
        """Let the threads end, each of which closes its pipe. The process must already be dead."""
        self.close_input()
        self._is_closed = True
        with suppress(queue.Empty):
            while True:
                self._chunks.get_nowait()

    def _write_all(self, stdin: IO[bytes]) -> None:
        """Write the queued data to `stdin`, until `close_input` is called or the pipe breaks."""
        with suppress(OSError), stdin:  # the caller will notice an exit or a silence
            while (data := self._to_send.get()) is not None:
                while data:
                    data = data[stdin.write(data) :]
                if sys.platform == "win32":
                    os.fsync(stdin.fileno())  # On a pipe, this waits until all has been read.
                self._read_at = time.monotonic()
                self._writes_read += 1

    def _read_all(self, stream: IO[bytes], is_stdout: bool) -> None:
        """Queue all that comes from `stream`, and then an empty chunk to mark its end."""
        with suppress(OSError), stream:
            while not self._is_closed and (chunk := stream.read(_CHUNK_BYTES)):
                self._chunks.put((is_stdout, chunk))
        self._chunks.put((is_stdout, b""))


def _in_thread(task: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=task, args=arguments, daemon=True).start()
