"""The failures that a command reports as one line and an exit code."""

from typing import ClassVar

# Exit codes.
CHECK_FAILED = 1
BAD_INPUT = 2
UNFINISHED = 3
INTERRUPTED = 130
OUTPUT_CLOSED = 141  # what a shell reports for any tool that writes into `| head`


class CommandError(Exception):
    """A failure that ends a command with `exit_code`, and with no traceback.

    The message is all that the user is shown, so it has to name the cause and the place.
    """

    exit_code: ClassVar[int]


class CheckError(CommandError, ValueError):
    """A check failed: a bot's fault, a log that does not verify, an unmet expectation."""

    exit_code = CHECK_FAILED


class InputError(CommandError, ValueError):
    """Wrong usage, or a file that cannot be read or written."""

    exit_code = BAD_INPUT


class UnfinishedError(CommandError):
    """A game stopped before its end."""

    exit_code = UNFINISHED


def file_error(action: str, name: object, error: OSError) -> InputError:
    """Return an InputError which says that the file `name` could not be read or written.

    `action` is "read" or "write", and `error` gives the cause. For example: "cannot write
    game.jsonl: no space left on device".
    """
    name = name if str(name).isprintable() else ascii(str(name))  # keeps the message one line
    return InputError(f"cannot {action} {name}: {(error.strerror or str(error)).lower()}")
