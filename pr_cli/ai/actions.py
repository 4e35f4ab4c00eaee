"""The actions that the search chooses between.

An action is one legal move, or at the mayor a plan for all of a player's workers (staffing.py). The
network does not rate actions directly. Each decision has a list of *slots*, which are outputs of
the network (slots.py). An action is a bit set of indices into that list, and its logit is the sum
of those slots' logits.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from pr_cli.ai.fixed_point import LOGIT_UNIT
from pr_cli.ai.slots import bargain_slot, slot_of
from pr_cli.ai.staffing import Jobs
from pr_cli.core import builder, flow, mayor
from pr_cli.core.bits import bit, first, rest
from pr_cli.core.components import NONE
from pr_cli.core.rng import Rng
from pr_cli.core.state import State

_MAX_PLAN_NOISE: Final[i64] = 6 * LOGIT_UNIT
_BONUS_FOR_STAYING: Final[i64] = LOGIT_UNIT  # on top of the noise, which it has to outweigh


def slots_at(state: State) -> vec[i64]:
    """Return the slots that the network rates at the decision of `state`.

    When workers are placed, there is a slot for each *job*, such as making one more barrel
    (staffing.py). Otherwise there is one for each legal move. Those are followed by any *bargain*
    slots, which say how much house rules have improved or worsened a building for sale (slots.py).
    """
    if state.step is mayor.STAFF:
        return Jobs(state).slots
    slots = vec[i64]([slot_of(state.legal_move(index)) for index in range(state.legal_count)])
    if state.step is builder.BUY and (state.ruleset.balanced or state.ruleset.house):
        for index in range(state.legal_count):
            slot = bargain_slot(state.ruleset, slots[index])
            if slot != NONE and slot not in slots:
                slots = append(slots, slot)
    return slots


def single_moves(state: State, slots: vec[i64]) -> vec[i64]:
    """Return an action for each legal move in `state`. `slots` is the result of `slots_at`.

    Each action is a bit set with the index of the move's own slot. If house rules have changed a
    building that the move buys, the set also has the index of its bargain slot.
    """
    actions = vec[i64]([bit(index) for index in range(state.legal_count)])
    for bargain in range(len(actions), len(slots)):
        for index in range(len(actions)):
            if bargain_slot(state.ruleset, slots[index]) == slots[bargain]:
                actions[index] |= bit(bargain)
    return actions


def drawn_plans(state: State, logits: vec[i64], attempts: i64, rng: Rng) -> vec[i64]:
    """Return up to `attempts` different plans for placing the workers of the seat to act.

    The first follows the jobs' `logits` exactly, and later ones add more and more noise from `rng`.
    Every fourth favours the jobs that the workers had before the phase. If one plan is obviously
    the best, it is the only one.
    """
    jobs, plans = Jobs(state), vec[i64](capacity=attempts)
    obvious = jobs.obvious_plan()
    if obvious != NONE:
        return append(plans, obvious)
    for attempt in range(attempts):
        noise, ratings = min(attempt * 2 * LOGIT_UNIT, _MAX_PLAN_NOISE), logits
        if attempt % 4 == 1:
            ratings = jobs.favouring_old(logits, noise + _BONUS_FOR_STAYING)
        plan = jobs.plan(ratings, noise, rng)
        if plan not in plans:
            plans = append(plans, plan)
    return plans


def logit_of(action: i64, logits: vec[i64]) -> i64:
    """Return the sum of the `logits` of the slots in `action`."""
    logit: i64 = 0
    while action:
        logit += logits[first(action)]
        action = rest(action)
    return logit


def moves_in(state: State, action: i64) -> vec[i64]:
    """Return the moves that carry out `action` in `state`."""
    if state.step is mayor.STAFF:
        return Jobs(state).moves(action)
    return vec[i64]([state.legal_move(first(action))])


def _play_all(state: State, moves: vec[i64]) -> None:
    """Make `moves` one after another, and then the forced moves up to the next decision."""
    for move in moves:
        flow.apply(state, move, False)
    flow.advance(state)


def carry_out(state: State, moves: vec[i64]) -> None:
    """Make `moves`, which are those of one action, and go on to the next real choice.

    A player with an obvious plan has nothing to choose, so its workers are placed too.
    """
    _play_all(state, moves)
    while state.step is mayor.STAFF:
        jobs = Jobs(state)
        plan = jobs.obvious_plan()
        if plan == NONE:
            return
        _play_all(state, jobs.moves(plan))
