"""Measuring how long bots take, for reports. `timer.py` is what enforces the limits."""

from time import perf_counter

import attrs

from pr_cli.api.game import View
from pr_cli.seats.base import Choose


@attrs.define
class Stopwatch:
    """A count of decisions, with their total and their longest time in seconds."""

    decisions: int = 0
    total: float = 0.0
    longest: float = 0.0

    def add(self, other: "Stopwatch") -> None:
        """Add the decisions that `other` has recorded to this stopwatch."""
        self.decisions += other.decisions
        self.total += other.total
        self.longest = max(self.longest, other.longest)

    def timing(self, decide: Choose) -> Choose:
        """Return a function that calls `decide`, and records each call on this stopwatch."""

        def timed(view: View) -> object:
            asked = perf_counter()
            reply = decide(view)
            taken = perf_counter() - asked
            self.decisions += 1
            self.total += taken
            self.longest = max(self.longest, taken)
            return reply

        return timed


def duration(seconds: float) -> str:
    """Return `seconds` as text in a suitable unit, such as "0.052 ms", "9.3 ms" or "12.5 s"."""
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1000:.1f} ms" if seconds >= 0.001 else f"{seconds * 1000:.3f} ms"
