"""Several workers that share the requests for one service."""

import threading
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Generic

from pr_cli.processes.child import POLL_INTERVAL
from pr_cli.processes.worker import Answer, Request, Service, Worker


class Pool(Generic[Request, Answer]):
    """Workers that are started as they are needed. Requests queue until a worker is free.

    One of our threads waits for each busy worker. If a worker dies, only its own request fails,
    with WorkerLostError, and the next request gets a new worker.
    """

    def __init__(self, service: Service[Request, Answer], size: int, grace: float = 0) -> None:
        """Run `service` in up to `size` workers, each of which gets `grace` seconds to exit."""
        self._service = service
        self._grace = grace
        self._threads = ThreadPoolExecutor(size)
        self._lock = threading.Lock()
        self._workers: set[Worker[Request, Answer]] = set()
        self._idle: list[Worker[Request, Answer]] = []
        self._is_closing = False

    def submit(self, request: Request) -> Future[Answer]:
        """Queue `request`, and return the future of its answer.

        Cancelling the future ends the worker that is busy with the request, if one is.
        """
        future: Future[Answer] = Future()  # never marked as running, so it can always be cancelled
        self._threads.submit(self._fulfil, future, request)
        return future

    def close(self) -> None:
        """Cancel all requests and end the workers, whose times of `grace` run side by side.

        If this is interrupted, as by Ctrl-C, the workers are killed immediately.
        """
        self._is_closing = True
        try:
            with self._lock:
                for worker in self._idle:
                    worker.dismiss()
            self._threads.shutdown()
            while self._idle:
                self._end(self._idle.pop())
        finally:
            with self._lock:
                for worker in self._workers:
                    worker.kill()
            self._threads.shutdown()
            while self._idle:
                self._end(self._idle.pop())

    def _fulfil(self, future: Future[Answer], request: Request) -> None:
        """Set `future` to the answer to `request`, or to its error. This runs in a pool thread."""
        with suppress(InvalidStateError):  # it has been cancelled
            try:
                if worker := self._worker_with_answer(future, request):
                    try:
                        answer = worker.receive()
                    finally:
                        self._idle.append(worker)
                    future.set_result(answer)
                else:
                    future.cancel()
            except Exception as error:
                future.set_exception(error)

    def _worker_with_answer(
        self, future: Future[Answer], request: Request
    ) -> Worker[Request, Answer] | None:
        """Send `request` to an idle or new worker, and return that worker once it has answered.

        If `future` is cancelled or the pool closes first, end the worker and return None.
        """
        with self._lock:
            if self._is_closing or future.cancelled():
                return None
            worker = self._idle.pop() if self._idle else Worker(self._service)
            self._workers.add(worker)
        with ExitStack() as stack:
            stack.callback(self._end, worker)
            worker.send(request)
            while not worker.wait(POLL_INTERVAL):
                if self._is_closing or future.cancelled():
                    return None
            stack.pop_all()
        return worker

    def _end(self, worker: Worker[Request, Answer]) -> None:
        """Close `worker`, giving it the pool's time of grace, and remove it from the pool."""
        try:
            worker.close(self._grace)
        finally:
            with self._lock:
                self._workers.discard(worker)
