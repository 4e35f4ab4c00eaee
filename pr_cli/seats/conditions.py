"""How users' bots are run: where, and with how much time and memory."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

MOVE_TIME = 10.0  # the default limit for one answer, in seconds
MAX_SECONDS = 86_400.0

_SECONDS_PATTERN = r"\s*(\d{1,9}\.?\d*|\.\d+)\s*s?\s*"


class Clock(NamedTuple):
    """A chess clock: a bot has `seconds` for the game, and gains `increment` with each answer."""

    seconds: float
    increment: float

    def __str__(self) -> str:
        return "+".join([f"{seconds:f}".rstrip("0").rstrip(".") for seconds in self])


@attrs.frozen
class Conditions:
    """How users' bots are run.

    - `isolate`: whether each Python bot gets a process of its own.
    - `move_time`: the seconds for one answer, where 0 means no limit.
    - `memory`: the limit for a bot's own process, in bytes.
    - `quiet`: whether the stderr of such a process is hidden. A fault's message still quotes it.
    - `has_stated_move_time`: whether the user gave `move_time`, which then overrides a log's.
    - `sandbox`: the folders to hide from tournament entrants, or None to give them no sandbox.
    """

    isolate: bool = True
    move_time: float = MOVE_TIME
    clock: Clock | None = None
    memory: int | None = None
    quiet: bool = False
    has_stated_move_time: bool = False
    sandbox: tuple[str, ...] | None = None

    def limits(self) -> dict[str, Any]:
        """Return the time limits that differ from the defaults, in the form that a log keeps."""
        is_usual = self.move_time == _default_move_time(self.clock)
        clock = {"clock": str(self.clock)} if self.clock else {}
        return ({} if is_usual else {"move_time": self.move_time}) | clock

    def with_logged(self, limits: Mapping[str, Any], log: object) -> "Conditions":
        """Return these conditions, with the time limits of a log where the user stated none.

        `limits` has the log's time limits, and `log` is the name of the file, for error messages.
        """
        move_time = self.move_time if self.has_stated_move_time else limits.get("move_time")
        names = f"{log}: limits.move_time", f"{log}: limits.clock"
        merged = checked_conditions(True, move_time, self.clock or limits.get("clock"), names)
        return attrs.evolve(self, move_time=merged.move_time, clock=merged.clock)

    def flags(self, logged: Mapping[str, Any] | None = None) -> list[str]:
        """Return the command-line options that give these time limits.

        For a command that resumes a log, pass the log's limits as `logged`. An option is left out
        if the default or the logged limit has the same effect.
        """
        implied = Conditions(clock=self.clock).with_logged(logged or {}, "the log")
        move_time = ["--move-time", f"{self.move_time:g}"] * (self.move_time != implied.move_time)
        is_new = self.clock and str(self.clock) != (logged or {}).get("clock")
        return [*move_time, *(["--clock", str(self.clock)] if is_new else [])]


def _default_move_time(clock: Clock | None) -> float:
    """Return the move time for a user who stated no move time.

    That is MOVE_TIME, or with a `clock` it is 0, which means no limit.
    """
    return 0.0 if clock else MOVE_TIME


def checked_conditions(
    isolate: bool, move_time: object, clock: object, names: tuple[str, str] = ("move_time", "clock")
) -> Conditions:
    """Return the conditions for a user's `move_time` and `clock`, each None if not given.

    Raise InputError for a bad value. `names` are what its message calls the two arguments.
    """
    parsed = None if clock is None else _parse_clock(str(clock), names[1])
    if move_time is None:
        return Conditions(isolate, _default_move_time(parsed), parsed)
    if not isinstance(move_time, int | float) or not 0 <= move_time <= MAX_SECONDS:
        found = quoted(move_time).removesuffix(".0")
        raise InputError(f"{names[0]}: expected 0 to {MAX_SECONDS:.0f} seconds, found {found}")
    return Conditions(isolate, move_time, parsed, has_stated_move_time=True)


def _parse_clock(text: str, name: str) -> Clock:
    """Return the clock that `text` spells, such as "60+1" or "60". Errors call it `name`."""
    found = re.fullmatch(rf"{_SECONDS_PATTERN}(?:\+{_SECONDS_PATTERN})?", text, re.IGNORECASE)
    clock = found and Clock(float(found[1]), float(found[2] or 0))
    if not clock or clock.seconds == 0 or max(clock) > MAX_SECONDS:
        raise InputError(
            f"{name}: expected seconds for the game and an increment, such as 60+1, each up to "
            f"{MAX_SECONDS:.0f} and the first above 0; found {quoted(text)}"
        )
    return clock
