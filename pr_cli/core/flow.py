"""The loop that takes a game from one decision to the next.

A state is always at a `Step`, which lists its legal moves into the state. `play` makes the move
that a seat chose, and then calls `advance`. That runs each following step that has one move or
none, and stops at the first with a real choice. So between calls a state is at a decision, waiting
to be told a tile, or over, and its list of legal moves is up to date. Code that changes a state in
another way must list the moves again.

A *switch* turns one of the deciding seat's buildings, or its privilege as mayor, off or on. It is
not among the legal moves and does not use up the decision, but it can change what is legal.

`apply`, `play`, `switch` and `make` trust their caller to pass a legal move. `why_not` checks one.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import bit, contains
from pr_cli.core.components import NONE
from pr_cli.core.moves import OFF, OFF_MAYOR, ON, ON_MAYOR, PASS, target_of, verb_of
from pr_cli.core.refusal import Refusal, unless_owned
from pr_cli.core.rounds import CHOOSE_ROLE, end_phase
from pr_cli.core.state import GAME_OVER, PHASE_OVER, State

MAX_SWITCHES_IN_A_ROW: Final = 100


def apply(state: State, move: i64, forced: bool) -> None:
    """Make the legal `move` and nothing that follows from it.

    `move` is NONE to close a step that offers no move. `forced` is only passed on to the observer.
    """
    if state.observer:
        state.observer.note_move(state, move, forced)
    if state.step is PHASE_OVER:
        end_phase(state)
    elif move in (PASS, NONE):
        state.step.finish(state)
    else:
        state.step.play(state, move)


def list_moves(state: State) -> None:
    """Replace the legal moves in `state` with those that its step offers now."""
    state.withdraw_moves()
    state.step.offer(state)


def advance(state: State) -> None:
    """Make the forced moves, until a seat has a choice, a tile must be told, or the game ends."""
    state.switches_in_a_row = 0
    list_moves(state)
    while state.legal_count < state.step.waits_at:
        apply(state, state.legal_move(0) if state.legal_count == 1 else NONE, True)
        list_moves(state)


def play(state: State, move: i64) -> None:
    """Make the legal `move` and go on to the next decision."""
    apply(state, move, False)
    advance(state)


def leave_tiles_to_chance(state: State) -> None:
    """Let the generator turn up all further tiles, including one that the game is waiting for."""
    state.tiles_are_told = False
    if state.step.is_chance:
        advance(state)


def _has_switches(state: State) -> bool:
    """Return whether the seat to act is at a decision and is below MAX_SWITCHES_IN_A_ROW."""
    is_decision = state.step is not GAME_OVER and not state.step.is_chance
    return is_decision and state.switches_in_a_row < MAX_SWITCHES_IN_A_ROW


def switchable(state: State, verb: i64) -> i64:
    """Return the set of buildings that the seat to act may switch by `verb`, OFF or ON (OFF-1)."""
    if not _has_switches(state):
        return 0
    return state.player.off if verb == ON else state.player.city & ~state.player.off


def mayor_switch(state: State) -> i64:
    """Return OFF_MAYOR or ON_MAYOR, whichever the seat to act may make, or NONE (OFF-5)."""
    is_open = state.step is CHOOSE_ROLE and state.ruleset.format.mayor_may_decline
    if not is_open or not _has_switches(state):
        return NONE
    return ON_MAYOR if state.player.mayor_is_off else OFF_MAYOR


def can_switch(state: State, move: i64) -> bool:
    """Return whether `move` is a switch that the seat to act may make now."""
    if move in (OFF_MAYOR, ON_MAYOR):
        return move == mayor_switch(state)
    verb = verb_of(move)
    return verb in (OFF, ON) and contains(switchable(state, verb), target_of(move))


def resume_decision(state: State) -> None:
    """List the moves again after a switch, and go on to the next decision if no move is left.

    With a single move left the seat is still asked, so that it can switch back (OFF-3).
    """
    list_moves(state)
    if state.legal_count == 0:
        advance(state)


def switch(state: State, move: i64) -> None:
    """Make the legal switch `move`."""
    if state.observer:
        state.observer.note_move(state, move, False)
    if move in (OFF_MAYOR, ON_MAYOR):
        state.player.mayor_is_off = move == OFF_MAYOR
    else:
        state.player.off ^= bit(target_of(move))
    state.switches_in_a_row += 1
    resume_decision(state)


def make(state: State, move: i64) -> None:
    """Make `move`, which may be a move or a switch and is known to be legal."""
    if verb_of(move) in (OFF, ON):
        switch(state, move)
    else:
        play(state, move)


def _why_not_mayor_switch(state: State) -> Refusal:
    """Return the refusal of a switch of the mayor's privilege, which is known not to be legal."""
    if not state.ruleset.format.mayor_may_decline:
        return Refusal("no-mayor-switch", format=state.ruleset.format.number)
    if state.step is not CHOOSE_ROLE:
        return Refusal("mayor-switch-waits")
    if state.switches_in_a_row >= MAX_SWITCHES_IN_A_ROW:
        return Refusal("too-many-switches", most=MAX_SWITCHES_IN_A_ROW)
    return Refusal("mayor-off-already" if state.player.mayor_is_off else "mayor-on-already")


def why_not(state: State, move: i64) -> Refusal | None:
    """Return why `move`, a move or a switch, cannot be made now, or None if it can."""
    if state.step is GAME_OVER:
        return Refusal("game-over")
    verb, building = verb_of(move), target_of(move)
    if verb not in (OFF, ON) or state.step.is_chance:
        return state.step.why_not(state, move)
    if can_switch(state, move):
        return None
    if move in (OFF_MAYOR, ON_MAYOR):
        return _why_not_mayor_switch(state)
    refusal = Refusal("off-already" if verb == OFF else "on-already", place=building)
    if state.switches_in_a_row >= MAX_SWITCHES_IN_A_ROW:
        refusal = Refusal("too-many-switches", most=MAX_SWITCHES_IN_A_ROW)
    return unless_owned(state.player, building) or refusal
