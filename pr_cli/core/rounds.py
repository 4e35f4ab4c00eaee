"""Choosing roles, and the end of a phase, a round and the game."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core import builder, captain, craftsman, mayor, prospector, settler, trader
from pr_cli.core.bits import bit, contains
from pr_cli.core.components import (
    BUILDER,
    CAPTAIN,
    CRAFTSMAN,
    LAST_ROUND,
    MAYOR,
    NONE,
    PROSPECTOR,
    ROLE_COUNT,
    ROLE_NAMES,
    ROUND_LIMIT,
    SETTLER,
    TRADER,
    phase_of,
)
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import ROLE, target_of, verb_of
from pr_cli.core.refusal import NOT_OPEN, Refusal
from pr_cli.core.state import GAME_OVER, State, Step


def chooser_of(state: State, pick: i64) -> i64:
    """Return the seat that takes role number `pick` of this round (RND-1, TWO-1).

    `pick` is counted from 0.
    """
    return (state.governor + pick) % state.ruleset.players


def mark_taken(state: State, role: i64) -> None:
    """Remove `role` from the free roles, and append it to the roles taken in this round."""
    state.free_roles &= ~bit(role)
    state.taken[state.taken_count] = role
    state.taken_count += 1


def begin_phase(state: State, role: i64) -> None:
    """Start the phase of `role`, with the seat to act as its chooser."""
    state.role = role
    state.chooser = state.seat
    if role == SETTLER:
        settler.begin_turn(state)
    elif role == MAYOR:
        mayor.begin(state)
    elif role == BUILDER:
        builder.begin_turn(state)
    elif role == CRAFTSMAN:
        craftsman.begin_turn(state)
    elif role == TRADER:
        trader.begin_turn(state)
    elif role == CAPTAIN:
        captain.begin(state)
    elif phase_of(role) == PROSPECTOR:
        prospector.begin(state)
    else:
        raise NotImplementedError(f"begin_phase has no case for the role {ROLE_NAMES[role]}")


class ChooseRole(Step):
    """The step at which a seat takes a free role and the doubloons on it (RND-1)."""

    def offer(self, state: State) -> None:
        state.offer_each(ROLE, state.free_roles)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        role = target_of(move)
        if verb_of(move) != ROLE:
            return NOT_OPEN
        if not contains(state.ruleset.roles, role):
            return Refusal("no-such-role", role=role, players=state.ruleset.players)
        return None if contains(state.free_roles, role) else Refusal("role-taken", role=role)

    def play(self, state: State, move: i64) -> None:
        role = target_of(move)
        state.player.doubloons += state.role_doubloons[role]
        state.role_doubloons[role] = 0
        mark_taken(state, role)
        begin_phase(state, role)


def _begin_round(state: State) -> None:
    """Put a doubloon on each role not taken, free all roles and pass the governor on (RND-2)."""
    for role in range(ROLE_COUNT):
        if contains(state.free_roles, role):
            state.role_doubloons[role] += 1
    for player in state.players:
        player.library_spent = False
    state.free_roles = state.ruleset.roles
    state.taken_count = 0
    state.governor = state.seat_after(state.governor)
    state.round += 1


def end_phase(state: State) -> None:
    """Go on to the next role choice, or to the end of the game (END-1, END-3)."""
    state.role = NONE
    for player in state.players:
        player.used = 0
    if state.taken_count == state.ruleset.setup.roles_a_round:
        if state.endings == 0 and state.round >= LAST_ROUND:
            state.trigger(ROUND_LIMIT)
        if state.endings != 0:
            state.seat = state.chooser = 0
            guests_then(state, LAST_CALL)
            return
        _begin_round(state)
    state.seat = state.chooser = chooser_of(state, state.taken_count)
    state.step = CHOOSE_ROLE


class LastCall(Step):
    """The step that lets each seat move its guests once more before the scoring (X1-7)."""

    def finish(self, state: State) -> None:
        if state.next_seat():
            guests_then(state, LAST_CALL)
        else:
            state.step = GAME_OVER


CHOOSE_ROLE: Final = ChooseRole("choose-role", NONE, "role")
LAST_CALL: Final = LastCall("last-call", NONE)
