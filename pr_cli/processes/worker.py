"""A Python child that answers our requests, one at a time. `serve` is the child's side.

What a worker does is its *service*: a function that returns a context manager, whose value is the
function that answers a request. The service is opened for the first request and closed when the
worker ends, so it can hold things from one request to the next. The service, the requests and the
answers all have to pickle.
"""

import pickle
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import BinaryIO, Generic, TypeVar

from pr_cli.processes.child import FINISHING_TIME, POLL_INTERVAL, Child
from pr_cli.processes.python import command_for, streams_to_parent

Request = TypeVar("Request")
Answer = TypeVar("Answer")
Service = Callable[[], AbstractContextManager[Callable[[Request], Answer]]]

_SIZE_BYTES = 8  # each reply begins with its length, in this many bytes


class WorkerLostError(Exception):
    """A worker could not be started, or has ended without an answer."""


class Worker(Generic[Request, Answer]):
    """Our side of a worker. Each `send` is followed by one `receive`, or by `close`."""

    def __init__(
        self, service: Service[Request, Answer], on_stderr: Callable[[str], object] | None = None
    ) -> None:
        """Start a worker for `service`. `on_stderr` is as for a `Child`."""
        opening = pickle.dumps(service)
        try:
            self._child = Child(command_for(__name__), on_stderr=on_stderr)
        except OSError as error:
            raise WorkerLostError(f"it cannot be started: {error.strerror or error}") from None
        self._child.pipes.write(opening)
        self._received = bytearray()
        self._is_asked = False

    def send(self, request: Request) -> None:
        """Send `request` to the worker, without waiting for the answer."""
        self._child.pipes.write(pickle.dumps(request))
        self._is_asked = True

    def flush(self) -> None:
        """Wait until all of the request is on its way, so that the worker can answer it unattended.

        Otherwise the part of a long request that did not fit into the pipe is sent only by `wait`.
        """
        with suppress(EOFError):  # `wait` reports that the worker has ended
            while self._child.pipes.needs_read_to_send():
                self._received += self._child.read(POLL_INTERVAL)

    def wait(self, seconds: float) -> bool:
        """Wait up to `seconds` for the answer, and return whether it has arrived.

        Raise WorkerLostError if the worker ends without one.
        """
        deadline = time.monotonic() + seconds
        while not self._has_reply() and (left := deadline - time.monotonic()) > 0:
            try:
                self._received += self._child.read(min(left, POLL_INTERVAL))
            except EOFError:
                raise WorkerLostError(self._child.how_it_ended()) from None
        return self._has_reply()

    def receive(self) -> Answer:
        """Wait for the answer to the last request, and return it.

        If the service raised an error, that is raised here. If the worker ends without an answer,
        WorkerLostError is raised.
        """
        self.wait(float("inf"))
        reply, self._received, self._is_asked = self._received, bytearray(), False
        answer: Answer
        answer, error = pickle.loads(reply[_SIZE_BYTES:])
        if error:
            raise error
        return answer

    def dismiss(self) -> None:
        """Ask the worker to exit. Interrupt it if it is still busy after `FINISHING_TIME`."""
        with suppress(WorkerLostError):
            if self._is_asked and not self.wait(FINISHING_TIME):
                self._child.group.interrupt()
        self._is_asked = False
        self._child.close_input()

    def kill(self) -> None:
        """Kill the worker. Unlike the other methods, this may be called from any thread."""
        self._child.group.kill()

    def close(self, grace: float = 0) -> None:
        """End the worker, which gets `grace` seconds to close its service."""
        try:
            if grace:
                self.dismiss()
        finally:
            self._child.close(grace)

    def _has_reply(self) -> bool:
        """Return whether a complete reply has been received, going by the length before it."""
        return len(self._received) >= _SIZE_BYTES + int.from_bytes(self._received[:_SIZE_BYTES])


def serve() -> None:
    """Run the worker: read a service from the parent, and answer requests until they end."""
    requests, replies = streams_to_parent(breakpoint_needs="--no-isolate --jobs 1")
    # Each of these means that the parent has gone or wants us to stop, perhaps in mid-request.
    endings = (EOFError, pickle.UnpicklingError, BrokenPipeError, KeyboardInterrupt)
    with suppress(*endings), ExitStack() as stack:
        service, answer = pickle.load(requests), None
        while True:
            request = pickle.load(requests)
            reply: tuple[object, Exception | None]
            try:
                if answer is None:
                    answer = stack.enter_context(service())
                reply = answer(request), None
            except Exception as error:
                reply = None, _with_its_traceback(error)
            _send(reply, replies)


def _with_its_traceback(error: Exception) -> Exception:
    """Return `error` with its traceback as a note, since a pickle leaves tracebacks out."""
    import traceback

    error.add_note(f"In a worker:\n{''.join(traceback.format_tb(error.__traceback__))}")
    return error


def _send(reply: object, replies: BinaryIO) -> None:
    """Write `reply` to the stream `replies` as a pickle, with its length in front."""
    data = pickle.dumps(reply)
    replies.write(len(data).to_bytes(_SIZE_BYTES) + data)
    replies.flush()
