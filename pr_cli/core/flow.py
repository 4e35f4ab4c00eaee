"""Taking a game from one decision to the next."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import bit, contains
from pr_cli.core.components import NONE
from pr_cli.core.moves import OFF, ON, PASS, target_of, verb_of
from pr_cli.core.refusal import (
    Refusal,
    unless_owned,
)
from pr_cli.core.rounds import end_phase
from pr_cli.core.state import GAME_OVER, PHASE_OVER, State

MAX_SWITCHES_IN_A_ROW: Final = 100


def apply(state: State, move: i64, forced: bool) -> None:
    """Make one legal move and nothing that follows from it. NONE closes a step with no move."""
    if state.observer:
        state.observer.note_move(state, move, forced)
    if state.step is PHASE_OVER:
        end_phase(state)
    elif move in (PASS, NONE):
        state.step.finish(state)
    else:
        state.step.play(state, move)


def list_moves(state: State) -> None:
    state.legal_count = 0
    state.step.offer(state)


def advance(state: State) -> None:
    """Make the forced moves, until a seat has a choice or the game is over."""
    state.switches_in_a_row = 0
    list_moves(state)
    while state.legal_count < 2 and state.step is not GAME_OVER:
        apply(state, state.legal_move(0) if state.legal_count == 1 else NONE, True)
        list_moves(state)


def play(state: State, move: i64) -> None:
    """Make a legal move and go on to the next decision."""
    apply(state, move, False)
    advance(state)


def playout(state: State) -> None:
    """Finish the game with uniformly random moves."""
    while state.step is not GAME_OVER:
        play(state, state.legal_move(state.rng.below(state.legal_count)))


def switchable(state: State, verb: i64) -> i64:
    """The buildings that the seat to act may switch OFF, or those it may switch ON (OFF-1)."""
    if state.step is GAME_OVER or state.switches_in_a_row >= MAX_SWITCHES_IN_A_ROW:
        return 0
    return state.player.off if verb == ON else state.player.city & ~state.player.off


def can_switch(state: State, move: i64) -> bool:
    verb = verb_of(move)
    return verb in (OFF, ON) and contains(switchable(state, verb), target_of(move))


def resume_decision(state: State) -> None:
    """The seat still decides if even one move is left; with none, play moves on (OFF-3)."""
    list_moves(state)
    if state.legal_count == 0:
        advance(state)


def switch(state: State, move: i64) -> None:
    if state.observer:
        state.observer.note_move(state, move, False)
    state.player.off ^= bit(target_of(move))
    state.switches_in_a_row += 1
    resume_decision(state)


def why_not(state: State, move: i64) -> Refusal | None:
    """What is against a move or a switch, or None if it can be made."""
    if state.step is GAME_OVER:
        return Refusal("game-over")
    verb, building = verb_of(move), target_of(move)
    if verb not in (OFF, ON):
        return state.step.why_not(state, move)
    if can_switch(state, move):
        return None
    refusal = Refusal("off-already" if verb == OFF else "on-already", place=building)
    if state.switches_in_a_row >= MAX_SWITCHES_IN_A_ROW:
        refusal = Refusal("too-many-switches", most=MAX_SWITCHES_IN_A_ROW)
    return unless_owned(state.player, building) or refusal
