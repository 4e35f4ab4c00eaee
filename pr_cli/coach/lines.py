"""Playing out a *line*: the moves that the search expects to follow a choice.

The line is played on a copy of the game, so that what we say of it is what the rules bring about.
"""

import json
from collections.abc import Iterable, Sequence

from pr_cli.api.notation import CODES, Move
from pr_cli.api.position.writer import write_position
from pr_cli.coach import advice
from pr_cli.coach.outlooks import Continuation
from pr_cli.core import flow
from pr_cli.core.recorder import Recorder
from pr_cli.core.rng import seeded
from pr_cli.core.rounds import CHOOSE_ROLE
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt
from pr_cli.core.visibility import EVERYONE, seen_state
from pr_cli.table.events import Action, actions_in, as_seen

DEAL = 1  # the seed that shuffles the stack for a line, since the true order is not known here
ROLES_AHEAD = 2  # how many phases are played after the one in which the choice is made
_MAX_PLANNED_DECISIONS = 4  # later decisions of a plan rest on too few playouts

# The play that a search expects: each state in turn, with the moves to make in it.
Plan = Iterable[tuple[State, list[Move]]]


def play_choice(state: State, moves: Iterable[Move]) -> None:
    """Make the `moves` of one choice in `state`, and go on to the next decision.

    For the placing of workers, `moves` has to list every placement, even those that are forced.
    """
    for move in moves:
        flow.apply(state, CODES[move], False)
    flow.advance(state)


def _position_key(state: State) -> str:
    """Return a text that identifies the position in `state`, whatever the order of its stack."""
    return json.dumps(write_position(state, False))


def _by_position(plan: Plan) -> dict[str, list[Move]]:
    """Return the moves of the first few decisions of `plan`, by the key of their position."""
    return {_position_key(state): moves for state, moves in list(plan)[:_MAX_PLANNED_DECISIONS]}


def line_of(
    before: State,
    choice: Sequence[Move],
    budget: advice.Budget,
    plan: Plan = (),
    viewer: int = EVERYONE,
) -> Continuation:
    """Play `choice` in the state `before`, and return the line that follows, as `viewer` sees it.

    The line runs to the end of the current phase and `ROLES_AHEAD` more, or to the end of the game,
    so two lines from one decision can be compared. Play follows `plan`. Where that ends, or expects
    other tiles than were turned up, a new search within `budget` makes a new plan.
    """
    state, planned = redealt(before, seeded(DEAL)), _by_position(plan)
    state.observer = recorder = Recorder(True)
    decisions, roles = [tuple(choice)], 0
    play_choice(state, choice)
    while state.step is not GAME_OVER and (roles < ROLES_AHEAD or state.step is not CHOOSE_ROLE):
        roles += state.step is CHOOSE_ROLE
        moves = planned.get(_position_key(state))
        if moves is None:
            tree = advice.search(seen_state(state, EVERYONE), budget)
            best = tree.ranking()[0]
            planned, moves = (
                _by_position(advice.line_after(tree, best)),
                advice.moves_of(tree, best),
            )
        decisions.append(tuple(moves))
        play_choice(state, moves)
    actions = actions_in(recorder.snapshots, seen_state(state, EVERYONE), 0, None)
    seen = [as_seen(action, viewer) for action in actions]
    return Continuation(tuple(decisions), [action for action in seen if isinstance(action, Action)])
