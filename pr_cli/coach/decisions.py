"""The decisions that were made at a table, each with the state in which it was made."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pr_cli.api.notation import SWITCHES, Move
from pr_cli.core import mayor
from pr_cli.core.state import State
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.events import Action
from pr_cli.table.table import Table

_UNJUDGED_VERBS = (*SWITCHES, "reveal")


class Decision(NamedTuple):
    """A choice: the moves `played` in the state `before`, from move `number` of the log on."""

    number: int
    before: State
    played: list[Move]


def _actions(table: Table) -> list[Action]:
    """Return the actions at `table`, without the moves `on`, `off` and `reveal`.

    Those switch a building's ability or name a tile that is turned up, and are not judged.
    """
    actions = [event for event in table.events(EVERYONE) if isinstance(event, Action)]
    return [
        action for action in actions if not (action.move and action.move.verb in _UNJUDGED_VERBS)
    ]


def decisions_at(table: Table) -> Iterator[Decision]:
    """Yield the decisions that were made at `table`, leaving out those that were forced.

    All of one player's placing in a mayor phase is one decision, including its forced moves.
    """
    for is_placing, run in groupby(
        _actions(table), lambda action: action.before.step is mayor.STAFF
    ):
        for actions in [list(run)] if is_placing else [[action] for action in run]:
            if number := actions[0].number:
                yield Decision(
                    number, actions[0].before, [action.move for action in actions if action.move]
                )


def _if_complete(decision: Decision | None, table: Table) -> Decision | None:
    """Return `decision`, or None if it is a placement that is still under way at `table`."""
    if decision is None:
        return None
    before, now = decision.before, table.state(EVERYONE)
    is_placing = before.step is now.step is mayor.STAFF
    is_same_turn = (before.round, before.seat) == (now.round, now.seat)
    return None if is_placing and is_same_turn else decision


def first_decision(table: Table) -> Decision | None:
    """Return the first decision made at `table`, or None if none is complete yet."""
    return _if_complete(next(decisions_at(table), None), table)


def last_decision(table: Table) -> Decision | None:
    """Return the latest decision made at `table`, or None if there is none or it is incomplete."""
    return _if_complete([None, *decisions_at(table)][-1], table)
