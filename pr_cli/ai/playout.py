"""Playing a game on with greedy or random moves, for `Game.playout` and `View.preview`."""

from typing import Final

from mypy_extensions import i64

from pr_cli.ai.greedy import greedy_move
from pr_cli.core import flow
from pr_cli.core.components import NONE
from pr_cli.core.state import GAME_OVER, State, Step
from pr_cli.core.visibility import seen_state

ALWAYS: Final[i64] = 1 << 32  # a chance of 1, on the scale of the generator's 32-bit words


def play_on(state: State, at_random: i64, stop_round: i64) -> None:
    """Play `state` on until the game ends or round `stop_round` begins.

    Each move is a random legal one with the chance `at_random` / ALWAYS, and otherwise `greedy`'s.
    For a chance of 0 or ALWAYS no number is drawn to decide that, so it does not affect later
    shuffles.
    """
    flow.leave_tiles_to_chance(state)
    while state.step is not GAME_OVER and state.round < stop_round:
        if at_random == ALWAYS or (at_random > 0 and state.rng.word() < at_random):
            flow.play(state, state.legal_move(state.rng.below(state.legal_count)))
        else:
            flow.play(state, greedy_move(state))


def after_phase(state: State, move: i64, stop_at: Step = GAME_OVER) -> State:
    """Return a copy of `state` after the legal `move` or switch, and the rest of its role's phase.

    `greedy` makes every later choice. Play ends early at a decision of the step `stop_at`.

    The copy starts from what the deciding seat may see, so the result tells that seat no secret:
    tiles come from a sorted stack, and a seat whose chips are secret begins with none.
    """
    trial = seen_state(state, state.seat)
    trial.tiles_are_told = False
    flow.make(trial, move)
    while trial.role != NONE and trial.step is not stop_at:
        flow.play(trial, greedy_move(trial))
    return trial
