"""Replacing signal handlers for the length of a `with` block.

An *ending* here is a signal that asks the process to end: SIGINT (Ctrl-C), SIGTERM or SIGHUP.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from types import FrameType

Handler = Callable[[int, FrameType | None], object]

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def is_main_thread() -> bool:
    """Return whether this is the main thread, the only one that may set a signal handler."""
    return threading.current_thread() is threading.main_thread()


@contextmanager
def handling(number: int, handler: Handler) -> Iterator[None]:
    """Make `handler` handle the signal `number` within the block. Call this on the main thread."""
    usual = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)


@contextmanager
def intercepting_endings(
    intercept: Callable[[Handler, int, FrameType | None], object],
) -> Iterator[None]:
    """Send the ending signals to `intercept` within the block.

    `intercept` gets the handler that it replaces, and then that handler's arguments. A signal with
    no Python handler is left alone, and outside the main thread all of them are.
    """
    with ExitStack() as stack:
        for number in _ENDING_SIGNALS if is_main_thread() else ():
            if callable(usual := signal.getsignal(number)):
                stack.enter_context(handling(number, partial(intercept, usual)))
        yield


@contextmanager
def deferrable_endings() -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Yield a function whose `with` blocks delay an ending signal until the block is over.

    A second signal within one block is handled at once. Setting handlers is slow, so they are set
    only once, here, for all those blocks.
    """
    held: list[int] = []
    is_deferring = False

    def hold(usual: Handler, number: int, frame: FrameType | None) -> None:
        if is_deferring and not held:
            held.append(number)
        else:
            usual(number, frame)

    @contextmanager
    def deferring() -> Iterator[None]:
        nonlocal is_deferring
        is_deferring = True
        try:
            yield
        finally:
            is_deferring = False
        if held:
            signal.raise_signal(held.pop())

    with intercepting_endings(hold):
        yield deferring
