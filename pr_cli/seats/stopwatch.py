"""Timing a bot's decisions."""

from time import perf_counter

import attrs

from pr_cli.api.game import View
from pr_cli.seats.base import Choose


@attrs.define
class Stopwatch:
    """Adds up the decisions of any number of seats and games. Times are in seconds."""

    decisions: int = 0
    total: float = 0.0
    longest: float = 0.0

    def add(self, other: "Stopwatch") -> None:
        self.decisions += other.decisions
        self.total += other.total
        self.longest = max(self.longest, other.longest)

    def timing(self, decide: Choose) -> Choose:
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
    """For example "0.052 ms", "9.3 ms" or "12.5 s"."""
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1000:.1f} ms" if seconds >= 0.001 else f"{seconds * 1000:.3f} ms"
