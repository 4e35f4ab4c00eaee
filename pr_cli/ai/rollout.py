"""A *rollout*: a game that the network plays on in every seat, without a search."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.actions import carry_out, drawn_plans, logit_of, moves_in, single_moves, slots_at
from pr_cli.ai.fixed_point import CERTAIN, softmax
from pr_cli.ai.network import Network
from pr_cli.ai.tally import Tally
from pr_cli.core import mayor
from pr_cli.core.rng import Rng, seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt

# The policy's logits are multiplied by this. Rollouts then vary among the good moves, so that their
# averages do not rest on one line of play, and they seldom make a poor move.
_SHARPNESS: Final[i64] = 2


def _drawn_action(state: State, network: Network, rng: Rng) -> i64:
    """Return an action for the decision in `state`, drawn with `rng` from the network's policy."""
    slots = slots_at(state)
    logits = slots[:]
    network.evaluate(state, slots, logits)
    if state.step is mayor.STAFF:
        return drawn_plans(state, logits, 1, rng)[0]
    actions = single_moves(state, slots)
    chances = vec[i64]([_SHARPNESS * logit_of(action, logits) for action in actions])
    softmax(chances)
    left = rng.below(CERTAIN)
    for index in range(len(actions) - 1):
        left -= chances[index]
        if left < 0:
            return actions[index]
    return actions[len(actions) - 1]


def rollout(
    before: State, moves: list[int], network: Network, seed: i64, rounds: list[int]
) -> list[tuple[list[int], bool]]:
    """Make the `moves` of one choice in a copy of `before`, and play on to the end of `rounds`.

    For the end of each of those rounds, return the figures of a `Tally` and whether the game is
    over. `seed` shuffles the stack and draws the moves.
    """
    rng = seeded(seed)
    state, tally = redealt(before, seeded(rng.word())), Tally(before.ruleset.players)
    state.observer = tally
    carry_out(state, vec[i64](moves))
    found: list[tuple[list[int], bool]] = []
    for last in rounds:
        while state.step is not GAME_OVER and state.round <= last:
            carry_out(state, moves_in(state, _drawn_action(state, network, rng)))
        found.append((tally.figures(state), state.step is GAME_OVER))
    return found
