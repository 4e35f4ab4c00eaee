"""Why an entrant is disqualified for its play, in words that all may read."""

import re
from collections import Counter
from collections.abc import Collection

import attrs

from pr_cli.api.outcome import Outcome
from pr_cli.arena.match import keeps_faulting

FORBIDDABLE = ("network", "auto")
# As Python, Java, Node, C++ and the C library say it.
_OUT_OF_MEMORY = re.compile(
    r"MemoryError|out of memory|insufficient memory|not enough space|cannot allocate memory"
    r"|bad_alloc|could not reserve enough space|allocation failed",
    re.IGNORECASE,
)


def tells_of_no_memory(message: str) -> bool:
    """Return whether the fault with this `message` came of a lack of memory."""
    return bool(_OUT_OF_MEMORY.search(message))


@attrs.define
class Record:
    """An entrant's games with its present code, whether they count or not."""

    games: int = 0
    faulted: int = 0
    kinds: Counter[str] = attrs.Factory(Counter)
    out_of_memory: int = 0  # of those faults
    borrowed: set[str] = attrs.Factory(set)  # of `FORBIDDABLE`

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
        """Return what is against the entrant, which may not borrow what is `forbidden`."""
        if "network" in self.borrowed and "network" in forbidden:
            return "it used the shipped network, which this tournament forbids"
        if "auto" in self.borrowed and "auto" in forbidden:
            return "it answered auto outside the mayor phase, which this tournament forbids"
        if not keeps_faulting(self.faulted, self.games):
            return None
        kinds = ", ".join(kind for kind, _ in self.kinds.most_common())
        cause = ": it ran out of memory" if 2 * self.out_of_memory > self.faulted else ""
        return f"faulted in {self.faulted} of its {self.games} games ({kinds}){cause}"
