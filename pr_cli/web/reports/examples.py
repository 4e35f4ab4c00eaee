"""Choosing a bot's example games for a report: its faults, and its widest wins and losses."""

import re
from collections import Counter
from typing import NamedTuple

import attrs

from pr_cli.api.outcome import Forfeit
from pr_cli.logs.games import LoggedGame
from pr_cli.util.text import clipped

_MAX_EXAMPLES = 3
_CAUSE_WIDTH = 200
# Captures the line that follows a traceback's indented frames, such as `KeyError: 1`.
_EXCEPTION_LINE = re.compile(r"^  File .*\n(?: .*\n)*(\S.*)", re.MULTILINE)


class Source(NamedTuple):
    """A game, and the name of the log that it is in."""

    log: str
    game: LoggedGame


class Finish(NamedTuple):
    """How `seat` finished a game. `rival_score` is the best among rivals that did not forfeit."""

    source: Source
    seat: int
    score: float
    rival_score: float


class FaultExample(NamedTuple):
    """A fault and its game. `cause` is the one line that `cause_of` gives for it."""

    source: Source
    fault: Forfeit
    cause: str


def cause_of(fault: Forfeit) -> str:
    """Return one line that sums up `fault`, by which a report tells its causes apart.

    That is the last exception of a traceback, or else the first line of the message, without the
    words that introduce a stack. A log stores a fault only as its kind and its whole message, so
    the line has to be found in that text. Neither end of the text would do: every traceback begins
    with the same line, and a message may end with whatever the bot wrote to stderr.
    """
    message = fault.message.partition("\nIts stderr ends:")[0].strip()
    exceptions = _EXCEPTION_LINE.findall(message) if fault.kind == "error" else []
    line = exceptions[-1] if exceptions else message.partition("\n")[0]
    return clipped(line.removesuffix(" at").removesuffix("; it was"), _CAUSE_WIDTH)


@attrs.define
class Examples:
    """The example games of one bot, and its number of faults of each kind.

    `wins` and `losses` each have the widest margins first, and at most one game from any deal.
    """

    fault_kinds: Counter[str] = attrs.Factory(Counter)
    faults: list[FaultExample] = attrs.Factory(list)
    wins: list[Finish] = attrs.Factory(list)
    losses: list[Finish] = attrs.Factory(list)

    def add_fault(self, source: Source, fault: Forfeit) -> None:
        """Count `fault`, and keep it if its cause is new and its kind has few examples so far."""
        self.fault_kinds[fault.kind] += 1
        causes = [kept.cause for kept in self.faults if kept.fault.kind == fault.kind]
        if len(causes) < _MAX_EXAMPLES and (cause := cause_of(fault)) not in causes:
            self.faults.append(FaultExample(source, fault, cause))

    def add_finish(self, source: Source, seat: int) -> None:
        """Keep the game of `source`, played in `seat`, if it is among the widest wins or losses.

        A game is skipped if that seat forfeited or all its rivals did, since it says little of the
        bot's play.
        """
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
        kept[:] = list(by_deal.values())[:_MAX_EXAMPLES]
