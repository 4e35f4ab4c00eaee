"""The play that the search expects after a choice, made on the engine for a few phases."""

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

DEAL = 1  # the seed that shuffles the stack, whose true order is never known here
ROLES_AHEAD = 2  # the phases that are played after the one of the choice
_TRUSTED = 4  # decisions of a search's main line; later ones rest on too few playouts

Plan = Iterable[tuple[State, list[Move]]]


def make(state: State, moves: Iterable[Move]) -> None:
    """One decision, with what follows by itself. A placement has its forced moves in it."""
    for move in moves:
        flow.apply(state, CODES[move], False)
    flow.advance(state)


def _key(state: State) -> str:
    return json.dumps(write_position(state, False))


def _by_position(plan: Plan) -> dict[str, list[Move]]:
    return {_key(state): moves for state, moves in list(plan)[:_TRUSTED]}


def line_of(
    before: State,
    choice: Sequence[Move],
    budget: advice.Budget,
    plan: Plan = (),
    viewer: int = EVERYONE,
) -> Continuation:
    """Play follows the plan, a search's main line. Where that ends or meets other tiles, it
    follows that of a new search. Any two lines from one decision span as many phases.
    """
    state, planned = redealt(before, seeded(DEAL)), _by_position(plan)
    state.observer = recorder = Recorder(True)
    decisions, roles = [tuple(choice)], 0
    make(state, choice)
    while state.step is not GAME_OVER and (roles < ROLES_AHEAD or state.step is not CHOOSE_ROLE):
        roles += state.step is CHOOSE_ROLE
        moves = planned.get(_key(state))
        if moves is None:
            tree = advice.search(seen_state(state, EVERYONE), budget)
            best = tree.ranking()[0]
            planned, moves = (
                _by_position(advice.line_after(tree, best)),
                advice.moves_of(tree, best),
            )
        decisions.append(tuple(moves))
        make(state, moves)
    actions = actions_in(recorder.snapshots, seen_state(state, EVERYONE), 0, None)
    seen = [as_seen(action, viewer) for action in actions]
    return Continuation(tuple(decisions), [action for action in seen if isinstance(action, Action)])
