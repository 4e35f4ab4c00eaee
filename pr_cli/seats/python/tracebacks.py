"""Wording a bot's exceptions and stacks for its author, without the frames of our own code."""

import importlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

from pr_cli.seats.base import Fault

if TYPE_CHECKING:
    from traceback import StackSummary, TracebackException

# A frame is ours, and not the bot's, if the name of its file begins with one of these.
_OUR_FILES = (
    str(Path(__file__).parents[1]),
    "pr_cli/",  # as compiled modules give their files
    str(Path(importlib.__file__).parent),
    "<frozen ",
    "<string>",  # the command that starts a Python of ours
)
_MAX_LENGTH = 8_000  # characters of a traceback


class Overtime(BaseException):
    """Raised inside a bot whose time is up. `except Exception` does not catch it."""


def _trace(error: BaseException) -> "TracebackException":
    """Return the traceback of `error` without our own frames."""
    from traceback import TracebackException

    trace = TracebackException.from_exception(error)
    _drop_our_frames(trace.stack)
    return trace


def _drop_our_frames(stack: "StackSummary") -> None:
    stack[:] = [frame for frame in stack if not frame.filename.startswith(_OUR_FILES)]


def stack_text(stack: "StackSummary") -> str:
    """Return the bot's own frames of `stack`, as a traceback shows them."""
    _drop_our_frames(stack)
    return "".join(stack.format()).rstrip()[-_MAX_LENGTH:]


def stack_of(error: BaseException) -> str:
    """Return the bot's own frames at the point where `error` was raised, as text."""
    return stack_text(_trace(error).stack)


def stack_in_dump(dump: str) -> str:
    """Return the bot's own frames in `dump`, which `faulthandler` wrote, in a traceback's order."""
    frames = re.findall(r'^(  File "(.*)", line .*)$', dump.rpartition("Stack (")[2], re.MULTILINE)
    own = [line for line, file in frames if not file.startswith(_OUR_FILES)]
    return "\n".join(reversed(own))[-_MAX_LENGTH:]


def fault_of(error: BaseException) -> Fault:
    """Return the Fault for an `error` that a bot raised: a crash for `exit()`, else an error."""
    if isinstance(error, SystemExit):
        return Fault("crash", f"it called exit({error.code!r}) at\n{stack_of(error)}")
    text = "".join(_trace(error).format()).rstrip()
    if len(text) > _MAX_LENGTH:
        text = f"{text[: _MAX_LENGTH // 2]}\n...\n{text[-_MAX_LENGTH // 2 :]}"
    return Fault("error", text)


def blamed(error: BaseException) -> BaseException:
    """Return the exception to raise when `error` has come out of a bot in our own process.

    That is a Fault, except that Ctrl-C stays a KeyboardInterrupt.
    """
    if isinstance(error, KeyboardInterrupt):
        return error
    if isinstance(error, Overtime):
        return Fault("timeout", str(error), f"; it was at\n{stack_of(error)}")
    return fault_of(error)


def error_summary(error: BaseException) -> str:
    """Return one line with the type and message of `error`, and its place in the bot's code."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
    stack = _trace(error).stack
    # Name the last frame in the bot's folder, which is that of the first frame. A frame in a
    # library that the bot calls would tell its author less.
    own = [each for each in stack if Path(each.filename).parent == Path(stack[0].filename).parent]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}{place}"
