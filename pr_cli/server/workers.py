"""Processes that do the thinking, so that the event loop never does. `serve` is their side."""

import asyncio
import os
import pickle
import queue
import signal
import sys
import threading
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, ParamSpec, TypeVar

from pr_cli.seats.process.python_child import begin_child
from pr_cli.util.language import current_language, in_language
from pr_cli.util.python_command import command_for

_P = ParamSpec("_P")
_T = TypeVar("_T")
_SIZE_BYTES = 4
_NICENESS = 10  # on a busy machine the server comes first


class WorkerError(Exception):
    """The job has failed, or its process has died."""


class Workers:
    """Up to so many processes, each started when it is first needed. Jobs wait in line."""

    def __init__(self, most: int) -> None:
        self._places = asyncio.Semaphore(most)
        self._idle: list[Process] = []

    async def run(self, job: Callable[_P, _T], *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        """Call a function of a module, in the current language. Cancelling ends its process."""
        request = _framed((current_language(), job, arguments, keywords))
        async with self._places:
            try:
                process = self._idle.pop() if self._idle else await _start()
                result: _T | WorkerError = await _ask(process, request)
            except (OSError, EOFError) as error:
                raise WorkerError(f"a worker has stopped: {error}") from None
            self._idle.append(process)
        if isinstance(result, WorkerError):
            raise result
        return result

    async def close(self) -> None:
        """Once no job is running."""
        while self._idle:
            await _end(self._idle.pop())


async def _start() -> Process:
    return await asyncio.create_subprocess_exec(*command_for(__name__), stdin=PIPE, stdout=PIPE)


async def _ask(process: Process, request: bytes) -> _T | WorkerError:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(request)
        size = int.from_bytes(await process.stdout.readexactly(_SIZE_BYTES))
        result: _T | WorkerError = pickle.loads(await process.stdout.readexactly(size))
    except BaseException:
        await _end(process)
        raise
    return result


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate(b"")


def _framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_SIZE_BYTES) + data


def _read_requests(stream: BinaryIO, requests: "queue.SimpleQueue[bytes]") -> None:
    """The end of the stream is that of the server, however it came, and so ends any job."""
    while size := stream.read(_SIZE_BYTES):
        requests.put(stream.read(int.from_bytes(size)))
    os._exit(0)


def _result(request: bytes) -> object:
    try:
        language, job, arguments, keywords = pickle.loads(request)
        with in_language(language):
            return job(*arguments, **keywords)
    except Exception as error:
        return WorkerError(repr(error))


def serve() -> None:
    incoming, outgoing = begin_child()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(_NICENESS)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=(incoming, requests), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            outgoing.write(_framed(_result(requests.get())))
            outgoing.flush()
    os._exit(0)
