"""Hints: the best few choices at one decision, and why the best is preferred to another."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import CODES, Move
from pr_cli.api.position.writer import colonists_of, nobles_of
from pr_cli.coach import advice
from pr_cli.coach.ranking import rated_actions
from pr_cli.coach.reasons import Choice, Explanation, explanation
from pr_cli.core import craftsman, flow, mayor
from pr_cli.core.buildings import PLACE_NAMES, SAN_JUAN
from pr_cli.core.components import GOOD_NAMES
from pr_cli.core.player import Player
from pr_cli.core.state import State
from pr_cli.table.gains import as_staffed

_MAX_CHOICES = 4
# The reasons can take this many times as long as the search. With a limit in time they get fewer
# rollouts in proportion, so that the hint takes about twice that limit at most.
_COST_OF_REASONS = 18


class Rearrangement(NamedTuple):
    """What a placement changes, compared with where the workers stood before the mayor phase.

    `left` and `joined` count by place the workers that leave it and those that come to it. `output`
    has the barrels of each good that the player could then produce.
    """

    left: Counter[str]
    joined: Counter[str]
    output: dict[str, int]


class Hint(NamedTuple):
    """The coach's advice for one decision.

    `choices` has the best few, best first. `why` compares the best with the first one that is
    clearly worse, or else with the second, and is None if there is only one choice. In the mayor
    phase, `rearrangement` says what the best choice changes.
    """

    choices: list[Choice]
    why: Explanation | None
    rearrangement: Rearrangement | None


def _workers(player: Player) -> Counter[str]:
    """Return how many workers `player` has on each kind of tile and on each building."""
    workers = Counter(colonists_of(player)) + Counter(nobles_of(player))
    del workers[PLACE_NAMES[SAN_JUAN]]
    return workers


def _rearrangement(state: State, placement: Sequence[Move]) -> Rearrangement:
    """Return what the moves `placement` change for the player who is placing workers in `state`."""
    after = state.copy()
    for move in placement:
        flow.apply(after, CODES[move], False)
    old, new = _workers(as_staffed(state, state.seat)), _workers(after.player)
    output = {name: craftsman.output(after.player, good) for good, name in enumerate(GOOD_NAMES)}
    return Rearrangement(old - new, new - old, output)


def hint_for(view: View, playouts: int | None = None, time: float | None = None) -> Hint:
    """Return a hint for the decision in `view`, by a search of `playouts` or `time` seconds.

    The search is the same as that of `rank_moves`. The hint holds nothing that is hidden from the
    view's seat.
    """
    state = view_with_chips(view)
    tree = advice.search(state, advice.Budget(playouts, time))
    rated = list(rated_actions(tree).items())[:_MAX_CHOICES]
    best, *others = choices = [
        Choice(tuple(advice.moves_of(tree, action)), prospects) for action, prospects in rated
    ]
    worse = [other for other in others if not other.is_close_to(best)] or others
    effort = tree.playouts if time is None else tree.playouts // _COST_OF_REASONS
    why = explanation(state, best, worse[0], effort) if worse else None
    is_placing = state.step is mayor.STAFF
    return Hint(choices, why, _rearrangement(state, best.moves) if is_placing else None)
