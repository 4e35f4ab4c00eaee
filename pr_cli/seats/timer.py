"""Keeping account of a bot's time limits in a game."""

from contextlib import suppress

from pr_cli.api.notation import SWITCHES, IllegalMove
from pr_cli.seats import base
from pr_cli.seats.base import Fault
from pr_cli.seats.conditions import Clock
from pr_cli.table.replies import read_reply


class Timer:
    """One bot's move time and clock.

    `left` is the seconds that the next answer may take: the move time or what is on the clock,
    whichever is less. It is None if there is no limit.
    """

    def __init__(self, move_time: float, clock: Clock | None) -> None:
        self._move_time = move_time or None
        self._clock = clock
        self._set(clock.seconds if clock else None)

    def restart(self) -> None:
        """Set the clock back to its full time, for a new game."""
        if self._clock:
            self._set(self._clock.seconds)

    @property
    def to_get_ready(self) -> float | None:
        """Return the seconds allowed for loading, starting a game or handling its result.

        The clock does not run during those. The result is None if the bot has no time limits.
        """
        usual = self._move_time or (0.0 if self._clock else None)
        return None if usual is None else usual + base.START_TIME

    def charge(self, seconds: float, reply: object) -> None:
        """Take the `seconds` that `reply` took off any clock, and add the clock's increment.

        Raise a timeout Fault if the reply was late. A reply that only switches buildings earns no
        increment.
        """
        if self.left is not None and seconds >= self.left:
            raise Fault("timeout", self.lateness(self.left))
        if self._clock and self._on_clock is not None:
            increment = self._clock.increment
            earned = increment if increment and not _only_switches(reply) else 0
            self._set(self._on_clock - seconds + earned)

    def lateness(self, limit: float) -> str:
        """Return the message for a bot that did not answer within `limit` seconds."""
        if limit == self._on_clock:
            return f"its clock of {self._clock} ran out, with {limit:.3g} s left for this answer"
        return f"no answer within {limit:g} s"

    def _set(self, on_clock: float | None) -> None:
        """Put `on_clock` seconds on the clock, and work out `left`."""
        self._on_clock = on_clock
        self.left = min(filter(None, (on_clock, self._move_time)), default=None)


def _only_switches(reply: object) -> bool:
    """Return whether `reply` only switches buildings off or on, as `off harbor` does.

    Such a reply leaves the decision open. If it earned an increment, a bot could gain any amount of
    time by switching back and forth.
    """
    with suppress(IllegalMove):
        return all(item.partition("-")[0] in SWITCHES for item in read_reply(reply).items)
    return False
