"""Telling a Python bot how its game ended."""

from copy import copy
from typing import Any

from pr_cli.seats.base import Fault
from pr_cli.util.output import warn


def result_for(seat: int, result: dict[str, Any]) -> dict[str, Any]:
    """Return what `on_result` is given: a copy of the log's line `result`, with `seat`."""
    return {"seat": seat, **{key: copy(value) for key, value in result.items() if key != "type"}}


class ResultFailures:
    """A context manager that swallows a Fault from a bot's `on_result`, and warns of the first.

    The game is over by then, so there is nothing left to forfeit.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._has_warned = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if isinstance(error, Fault) and not self._has_warned:
            self._has_warned = True
            warn(f"{self._name} failed in on_result ({error.kind}): {error.message}")
        return isinstance(error, Fault)
