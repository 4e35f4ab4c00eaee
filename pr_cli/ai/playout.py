"""Playing a game on by a simple policy."""

from typing import Final

from mypy_extensions import i64

from pr_cli.ai.greedy import greedy_move
from pr_cli.core import flow
from pr_cli.core.state import GAME_OVER, State

ALWAYS: Final[i64] = 1 << 32  # the chance 1, in the generator's words


def play_on(state: State, at_random: i64, stop_round: i64) -> None:
    """To the end or to a round. A move is `greedy`'s, or by the chance `at_random` any other.

    Nothing is drawn for a chance of 0 or ALWAYS, so that the tiles fall as they would without.
    """
    flow.leave_tiles_to_chance(state)
    while state.step is not GAME_OVER and state.round < stop_round:
        if at_random == ALWAYS or (at_random > 0 and state.rng.word() < at_random):
            flow.play(state, state.legal_move(state.rng.below(state.legal_count)))
        else:
            flow.play(state, greedy_move(state))
