"""Sharing out numbered tasks of our own code, which run no bot, among processes."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from pr_cli.arena.executors.fork import can_fork

Result = TypeVar("Result")
Work = Callable[[int], Result]


def _serve(make: Callable[[], Work[object]], pipe: Connection, inherited: list[Connection]) -> None:
    """Ends with its pipe, so a parent that is killed leaves no worker behind."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        for ending in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, signal.SIG_DFL)
    for parents_end in inherited:
        parents_end.close()
    work = make()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work(pipe.recv()))


@contextmanager
def open_workers(make: Callable[[], Work[Result]], count: int) -> Iterator[list[Connection]]:
    """As many of so many workers as the system allows. Each calls `make`, which has to pickle."""
    forks = count > 0 and can_fork()
    start = (
        multiprocessing.get_context("fork").Process
        if forks
        else multiprocessing.get_context("spawn").Process
    )
    pipes: list[Connection] = []
    with ExitStack() as stack:
        with suppress(OSError):
            for _ in range(count):
                ours, theirs = multiprocessing.Pipe()
                stack.enter_context(ours)
                with theirs:
                    process = start(target=_serve, args=(make, theirs, [*pipes, ours] * forks))
                    process.start()
                stack.callback(process.join)
                stack.callback(process.kill)
                pipes.append(ours)
        yield pipes


def results(
    work: Work[Result], tasks: int, workers: list[Connection]
) -> Iterator[tuple[int, Result]]:
    """Each task's number and result, as they come. What no worker is left for is done here."""
    waiting, idle = deque(range(tasks)), list(workers)
    busy: dict[Connection, int] = {}
    while busy or (idle and waiting):
        while idle and waiting:
            pipe = idle.pop()
            busy[pipe] = waiting.popleft()
            with suppress(OSError):  # its end will be noticed
                pipe.send(busy[pipe])
        ready = wait(list(busy))
        for pipe in [pipe for pipe in busy if pipe in ready]:
            task = busy.pop(pipe)
            try:
                result = pipe.recv()
            except (EOFError, OSError):
                waiting.append(task)
            else:
                idle.append(pipe)
                yield task, result
    yield from ((task, work(task)) for task in waiting)
