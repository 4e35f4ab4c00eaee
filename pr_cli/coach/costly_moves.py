"""Warning a player of a costly move, for a game that is played with the coach.

A reply is judged before the table gets it. If the player takes it back, it was never played: no
tile has been turned up, no rival has answered, and the log has no trace of it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pr_cli.coach.decisions import Decision, decisions_at, last_decision
from pr_cli.coach.verdicts import Mistake, verdict_on
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.events import Action
from pr_cli.table.table import Table


class CostlyMove(NamedTuple):
    """A `mistake` that a reply would make.

    A player may place their workers in several replies, which are judged together. `undo_count` is
    the number of logged moves that the earlier replies made, and that taking it back has to undo.
    """

    mistake: Mistake
    undo_count: int


def _decisions_completed(table: Table, reply: object, made: int) -> Iterator[Decision]:
    """Yield the decisions that `reply` would complete at `table`, after its `made` logged moves."""
    trial = Table(table.game.copy(), logged=False, with_events=True)
    trial.play(table.game.seat, reply)
    begun = [] if last_decision(table) else list(decisions_at(table))[-1:]
    decisions = list(decisions_at(trial))
    for number, before, played in decisions if last_decision(trial) else decisions[:-1]:
        earlier = begun.pop() if begun else Decision(made + number, before, [])
        yield earlier._replace(played=[*earlier.played, *played])


def costly_move(table: Table, reply: object) -> CostlyMove | None:
    """Return the first choice in `reply` that a review would call a mistake, or else None.

    `reply` is what the deciding seat is about to play at `table`, which has to record events. A
    placing is judged once it is complete. An illegal reply raises IllegalMove.
    """
    made = sum(isinstance(event, Action) and not event.forced for event in table.events(EVERYONE))
    for decision in _decisions_completed(table, reply, made):
        if mistake := verdict_on(decision).mistake:
            return CostlyMove(mistake, max(0, made + 1 - decision.number))
    return None
