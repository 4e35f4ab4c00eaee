"""What a bot's exception tells its author: the bot's own frames, and none of ours."""

import importlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

from pr_cli.seats.base import Fault

if TYPE_CHECKING:
    from traceback import StackSummary, TracebackException

_OURS = (
    str(Path(__file__).parents[1]),
    "pr_cli/",  # as compiled modules give their files
    str(Path(importlib.__file__).parent),
    "<frozen ",
    "<string>",  # the command that starts a Python of ours
)
_MAX_LENGTH = 8_000


class Overtime(BaseException):
    """Raised inside a bot whose time is up. It is no Exception, so that few bots catch it."""


def _trace(error: BaseException) -> "TracebackException":
    from traceback import TracebackException

    trace = TracebackException.from_exception(error)
    _drop_our_frames(trace.stack)
    return trace


def _drop_our_frames(stack: "StackSummary") -> None:
    stack[:] = [frame for frame in stack if not frame.filename.startswith(_OURS)]


def stack_text(stack: "StackSummary") -> str:
    """Return the bot's own frames of `stack`, as a traceback shows them."""
    _drop_our_frames(stack)
    return "".join(stack.format()).rstrip()[-_MAX_LENGTH:]


def stack_of(error: BaseException) -> str:
    """Where the bot was when the error was raised."""
    return stack_text(_trace(error).stack)


def stack_in_dump(dump: str) -> str:
    """The same, from what `faulthandler` wrote. That has the most recent call first."""
    frames = re.findall(r'^(  File "(.*)", line .*)$', dump.rpartition("Stack (")[2], re.MULTILINE)
    own = [line for line, file in frames if not file.startswith(_OURS)]
    return "\n".join(reversed(own))[-_MAX_LENGTH:]


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, SystemExit):
        return Fault("crash", f"it called exit({error.code!r}) at\n{stack_of(error)}")
    text = "".join(_trace(error).format()).rstrip()
    if len(text) > _MAX_LENGTH:
        text = f"{text[: _MAX_LENGTH // 2]}\n...\n{text[-_MAX_LENGTH // 2 :]}"
    return Fault("error", text)


def blamed(error: BaseException) -> BaseException:
    """What to raise when this has come out of a bot in our own process."""
    if isinstance(error, KeyboardInterrupt):
        return error
    if isinstance(error, Overtime):
        return Fault("timeout", str(error), f"; it was at\n{stack_of(error)}")
    return fault_of(error)


def error_summary(error: BaseException) -> str:
    """The error and its place, on one line."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
    stack = _trace(error).stack
    # The first frame is in the bot's folder. Those of a library that it calls would say less.
    own = [each for each in stack if Path(each.filename).parent == Path(stack[0].filename).parent]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}{place}"
