"""How users' bots are run: where, and with how much time and memory."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

MOVE_TIME = 10.0  # seconds, unless told otherwise
MAX_SECONDS = 86_400.0

_SECONDS = r"\s*(\d{1,9}\.?\d*|\.\d+)\s*s?\s*"


class Clock(NamedTuple):
    """Seconds for the game, and those added after each answer."""

    seconds: float
    increment: float

    def __str__(self) -> str:
        return "+".join([f"{seconds:f}".rstrip("0").rstrip(".") for seconds in self])


@attrs.frozen
class Conditions:
    """A `move_time` of 0 is no limit. `memory`, in bytes, and `quiet` are for bots' own processes.

    A quiet bot's stderr is not passed on, and only its end is kept, for a fault's message.
    """

    isolate: bool = True
    move_time: float = MOVE_TIME
    clock: Clock | None = None
    memory: int | None = None
    quiet: bool = False
    has_stated_move_time: bool = False
    sandbox: tuple[str, ...] | None = None  # if entrants get one: the folders hidden from them

    def limits(self) -> dict[str, Any]:
        """Return the time limits that are not the usual ones, as a log keeps them."""
        is_usual = self.move_time == usual_move_time(self.clock)
        clock = {"clock": str(self.clock)} if self.clock else {}
        return ({} if is_usual else {"move_time": self.move_time}) | clock

    def with_logged(self, limits: Mapping[str, Any], log: object) -> "Conditions":
        """Return these conditions with the `limits` of the file `log`, where none is stated."""
        move_time = self.move_time if self.has_stated_move_time else limits.get("move_time")
        names = f"{log}: limits.move_time", f"{log}: limits.clock"
        merged = checked_conditions(True, move_time, self.clock or limits.get("clock"), names)
        return attrs.evolve(self, move_time=merged.move_time, clock=merged.clock)

    def flags(self, logged: Mapping[str, Any] | None = None) -> list[str]:
        """Return the options that give these limits to a command, whose log may have `logged`."""
        implied = Conditions(clock=self.clock).with_logged(logged or {}, "the log")
        move_time = ["--move-time", f"{self.move_time:g}"] * (self.move_time != implied.move_time)
        is_new = self.clock and str(self.clock) != (logged or {}).get("clock")
        return [*move_time, *(["--clock", str(self.clock)] if is_new else [])]


def usual_move_time(clock: Clock | None) -> float:
    """A clock takes the place of the limit for a move."""
    return 0.0 if clock else MOVE_TIME


def checked_conditions(
    isolate: bool, move_time: object, clock: object, names: tuple[str, str] = ("move_time", "clock")
) -> Conditions:
    """From what a user gave, with None for what was left out. `names` are those of the two."""
    parsed = None if clock is None else _clock(str(clock), names[1])
    if move_time is None:
        return Conditions(isolate, usual_move_time(parsed), parsed)
    if not isinstance(move_time, int | float) or not 0 <= move_time <= MAX_SECONDS:
        found = quoted(move_time).removesuffix(".0")
        raise InputError(f"{names[0]}: expected 0 to {MAX_SECONDS:.0f} seconds, found {found}")
    return Conditions(isolate, move_time, parsed, has_stated_move_time=True)


def _clock(text: str, name: str) -> Clock:
    """For example "60+1", or "60" for no increment."""
    found = re.fullmatch(rf"{_SECONDS}(?:\+{_SECONDS})?", text, re.IGNORECASE)
    clock = found and Clock(float(found[1]), float(found[2] or 0))
    if not clock or clock.seconds == 0 or max(clock) > MAX_SECONDS:
        raise InputError(
            f"{name}: expected seconds for the game and an increment, such as 60+1, each up to "
            f"{MAX_SECONDS:.0f} and the first above 0; found {quoted(text)}"
        )
    return clock
