"""Deciding whether an entrant's play disqualifies it, with a reason that is fit to publish."""

import re
from collections import Counter
from collections.abc import Collection

import attrs

from pr_cli.api.outcome import Outcome
from pr_cli.arena.match import keeps_faulting

FORBIDDABLE = ("network", "auto")
"""What `--forbid` can rule out: using the shipped network, and answering `auto`."""

# The words in which Python, Java, Node, C++ and the C library report a lack of memory.
_OUT_OF_MEMORY = re.compile(
    r"MemoryError|out of memory|insufficient memory|not enough space|cannot allocate memory"
    r"|bad_alloc|could not reserve enough space|allocation failed",
    re.IGNORECASE,
)


def tells_of_no_memory(message: str) -> bool:
    """Return whether a fault's `message` says that the bot ran out of memory."""
    return bool(_OUT_OF_MEMORY.search(message))


@attrs.define
class EntrantRecord:
    """An entrant's faults, and its use of things that `--forbid` can rule out.

    It covers all games with the entrant's present code, even those that no longer count in the
    standings.
    """

    games: int = 0
    faulted: int = 0  # games with a fault
    kinds: Counter[str] = attrs.Factory(Counter)  # those games, by kind of fault
    out_of_memory: int = 0  # the faulted games in which memory ran out
    borrowed: set[str] = attrs.Factory(set)  # what it has used of `FORBIDDABLE`

    def add(self, outcome: Outcome, seats: Collection[int]) -> None:
        """Count a game with this `outcome`, in which the entrant had `seats`."""
        self.games += 1
        if faults := [fault for fault in outcome.faults if fault.seat in seats]:
            self.faulted += 1
            self.kinds[faults[-1].kind] += 1
            self.out_of_memory += tells_of_no_memory(faults[-1].message)
        if outcome.borrowed:
            if any(outcome.borrowed.auto[seat] for seat in seats):
                self.borrowed.add("auto")
            if any(seat in outcome.borrowed.network for seat in seats):
                self.borrowed.add("network")

    def reason_to_disqualify(self, forbidden: Collection[str]) -> str | None:
        """Return why the entrant is to be disqualified, or None if it may play on.

        The causes are using something `forbidden`, and faulting too often.
        """
        if "network" in self.borrowed and "network" in forbidden:
            return "it used the shipped network, which this tournament forbids"
        if "auto" in self.borrowed and "auto" in forbidden:
            return "it answered auto outside the mayor phase, which this tournament forbids"
        if not keeps_faulting(self.faulted, self.games):
            return None
        kinds = ", ".join(kind for kind, _ in self.kinds.most_common())
        cause = ": it ran out of memory" if 2 * self.out_of_memory > self.faulted else ""
        return f"faulted in {self.faulted} of its {self.games} games ({kinds}){cause}"
