"""The features' limits, and a sample of their values.

A file of weights holds a hash of both, so that weights trained for other features are refused.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.features import MAX_PLAYERS, Features
from pr_cli.core import flow
from pr_cli.core.new_game import AT_RANDOM, new_state
from pr_cli.core.ruleset import Ruleset
from pr_cli.core.state import GAME_OVER, State

_MOVES_PER_SAMPLE: Final[i64] = 23


def _sample_game() -> State:
    """Return the start of a fixed game. It is of format 1, so later rules cannot change it."""
    house = {"cost.indigo-plant": 0, "cost.sugar-mill": 7}
    state = new_state(Ruleset(MAX_PLAYERS, 1, True, True, True, house), AT_RANDOM, 1, False)
    flow.advance(state)
    return state


def _limits() -> vec[i64]:
    """Return the limit of each feature, as `FeatureLists` defines it. No state changes these."""
    features = Features()
    features.describe(_sample_game())
    return features.lists.limits


LIMITS: Final = _limits()


def sample_values() -> list[int]:
    """Return the features' values at intervals during one fixed random game.

    They tell apart two sets of features that have the same limits but different meanings.
    """
    state, features = _sample_game(), Features()
    values: list[int] = []
    moves: i64 = 0
    while state.step is not GAME_OVER:
        if moves % _MOVES_PER_SAMPLE == 0:
            features.describe(state)
            values += [int(value) for value in features.lists.values]
        flow.play(state, state.legal_move(state.rng.below(state.legal_count)))
        moves += 1
    return values
