"""Timing a bot's decisions."""

from time import perf_counter

import attrs

from pr_cli.seats.shorthands import Choose
from pr_cli.view import View


@attrs.define
class Stopwatch:
    """Adds up the decisions of any number of seats and games. Times are in seconds."""

    decisions: int = 0
    total: float = 0.0
    longest: float = 0.0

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
