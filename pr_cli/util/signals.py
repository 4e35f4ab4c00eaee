"""Taking over signals for a while, on any system and from any thread."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from types import FrameType

Handler = Callable[[int, FrameType | None], object]

_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def is_main_thread() -> bool:
    """Only that thread is given signals, and may set their handlers."""
    return threading.current_thread() is threading.main_thread()


@contextmanager
def handling(number: int, handler: Handler) -> Iterator[None]:
    usual = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)


@contextmanager
def intercepting_endings(
    intercept: Callable[[Handler, int, FrameType | None], object],
) -> Iterator[None]:
    """Ctrl-C and its like go to `intercept`, with the Python handler that would have had them."""
    with ExitStack() as stack:
        for number in _ENDINGS if is_main_thread() else ():
            if callable(usual := signal.getsignal(number)):
                stack.enter_context(handling(number, partial(intercept, usual)))
        yield


@contextmanager
def deferrable_endings() -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Yield a function whose `with` blocks hold back Ctrl-C and its like. A second gets through.

    The handlers are set once for all those blocks, since setting them is slow.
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
