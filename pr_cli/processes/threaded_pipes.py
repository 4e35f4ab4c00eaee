"""A process's pipes for Windows, which cannot wait for several at once: each gets a thread."""

import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

_CHUNK = 1 << 16
_SETTLING_TIME = 0.01  # seconds
_MAX_WAITING = 16  # chunks; beyond that a process that floods us has to wait, as at a full pipe


class Pipes:
    """The standard streams of a process. No call blocks for longer than it is told to."""

    def __init__(
        self, process: subprocess.Popen[bytes], on_stderr: Callable[[bytes], object]
    ) -> None:
        """Take over the pipes of `process`. What comes from its stderr goes to `on_stderr`."""
        self._on_stderr = on_stderr
        self.stdout_is_open = True
        self.stderr_is_open = process.stderr is not None
        self._is_closed = False
        self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._queued = self._read_by_it = 0  # in calls of `write`
        self._read_at = 0.0
        # Each chunk comes with whether it is from stdout. An empty one is the end of its stream.
        self._chunks: queue.Queue[tuple[bool, bytes]] = queue.Queue(_MAX_WAITING)
        _in_thread(self._write_all, process.stdin)
        _in_thread(self._read_all, process.stdout, True)
        if process.stderr:
            _in_thread(self._read_all, process.stderr, False)

    def write(self, data: bytes) -> None:
        """Send `data` to its stdin."""
        self._queued += 1
        self._to_send.put(data)

    def read(self, seconds: float) -> bytes:
        """Return what has come from its stdout, waiting up to `seconds` for any stream to stir."""
        data = b""
        with suppress(queue.Empty):
            for taken in range(_MAX_WAITING):
                is_stdout, chunk = self._chunks.get(timeout=0 if taken else seconds)
                if is_stdout:
                    data += chunk
                    self.stdout_is_open = bool(chunk)
                elif chunk:
                    self._on_stderr(chunk)
                else:
                    self.stderr_is_open = False
        return data

    def has_unread_input(self) -> bool:
        """Return whether it has yet to read something that we sent."""
        # What it wrote just before it read is still on its way through the other thread.
        return self._read_by_it < self._queued or time.monotonic() < self._read_at + _SETTLING_TIME

    def close_input(self) -> None:
        """Close its stdin, once all that was written has been read."""
        self._to_send.put(None)

    def close(self) -> None:
        """Let the threads end, each closing its pipe. The process has to be dead."""
        self.close_input()
        self._is_closed = True
        with suppress(queue.Empty):
            while True:
                self._chunks.get_nowait()

    def _write_all(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:  # the caller will notice its exit or its silence
            while (data := self._to_send.get()) is not None:
                while data:
                    data = data[stdin.write(data) :]
                if sys.platform == "win32":
                    os.fsync(stdin.fileno())  # On a pipe, this waits until all has been read.
                self._read_at = time.monotonic()
                self._read_by_it += 1

    def _read_all(self, stream: IO[bytes], is_stdout: bool) -> None:
        with suppress(OSError), stream:
            while not self._is_closed and (chunk := stream.read(_CHUNK)):
                self._chunks.put((is_stdout, chunk))
        self._chunks.put((is_stdout, b""))


def _in_thread(task: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=task, args=arguments, daemon=True).start()
