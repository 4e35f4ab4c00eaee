"""The few games that a page points to for one bot: its faults, and its widest wins and losses."""

import re
from collections import Counter
from typing import NamedTuple

import attrs

from pr_cli.api.outcome import Forfeit
from pr_cli.logs.games import LoggedGame
from pr_cli.util.text import clipped

_EXAMPLES = 3
_CAUSE_WIDTH = 200
_EXCEPTION = re.compile(r"^  File .*\n(?: .*\n)*(\S.*)", re.MULTILINE)


class Source(NamedTuple):
    """A game, and the log that it is in."""

    log: str
    game: LoggedGame


class Finish(NamedTuple):
    """A seat's score, and the best of the others that could win."""

    source: Source
    seat: int
    score: float
    rival_score: float


class FaultExample(NamedTuple):
    source: Source
    fault: Forfeit
    cause: str


def cause_of(fault: Forfeit) -> str:
    """One line: the exception that ends a traceback, or else how the message begins."""
    message = fault.message.partition("\nIts stderr ends:")[0].strip()
    exceptions = _EXCEPTION.findall(message) if fault.kind == "error" else []
    line = exceptions[-1] if exceptions else message.partition("\n")[0]
    return clipped(line.removesuffix(" at").removesuffix("; it was"), _CAUSE_WIDTH)


@attrs.define
class Examples:
    """Wins and losses are the widest first, and no two of either are of one deal."""

    fault_kinds: Counter[str] = attrs.Factory(Counter)
    faults: list[FaultExample] = attrs.Factory(list)
    wins: list[Finish] = attrs.Factory(list)
    losses: list[Finish] = attrs.Factory(list)

    def add_fault(self, source: Source, fault: Forfeit) -> None:
        """Of each kind, the first fault with each of the first few causes is kept."""
        self.fault_kinds[fault.kind] += 1
        causes = [kept.cause for kept in self.faults if kept.fault.kind == fault.kind]
        if len(causes) < _EXAMPLES and (cause := cause_of(fault)) not in causes:
            self.faults.append(FaultExample(source, fault, cause))

    def add_finish(self, source: Source, seat: int) -> None:
        """A forfeit is no loss to learn from, nor is a game that all others forfeited a win."""
        outcome = source.game.outcome
        out = (seat, *outcome.forfeits)
        rivals = [score for rival, score in enumerate(outcome.scores) if rival not in out]
        if seat in outcome.forfeits or not rivals:
            return
        kept = self.wins if seat in outcome.winners else self.losses
        kept.append(Finish(source, seat, outcome.scores[seat], max(rivals)))
        kept.sort(key=lambda finish: -abs(finish.score - finish.rival_score))
        by_deal: dict[int, Finish] = {}
        for finish in kept:
            by_deal.setdefault(finish.source.game.seed, finish)
        kept[:] = list(by_deal.values())[:_EXAMPLES]
