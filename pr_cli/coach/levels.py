"""The *levels* below the champion: the bots `beginner`, `easy`, `medium` and `hard`.

The network says which moves are sensible, a short search rates each of those in points, and a level
takes the best. Now and then it has a *lapse*, in which it cannot tell the moves apart that are
within a few points of the best, and takes any of them. It has lapses only in choosing a role, a
tile or a building, since a mistake in any other decision looks senseless.

The figures of the levels depend on the network. scripts/ladder.py measures the steps between them.
"""

from typing import NamedTuple

from pr_cli.ai.search import Search
from pr_cli.ai.tree import ROOT
from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import Move
from pr_cli.api.weights import shipped_weights
from pr_cli.coach import advice

_DECISIONS_WITH_LAPSES = ("role", "settler", "builder", "draft")
# A move is sensible if the network expects it at least this often, as a share of its first choice.
_SENSIBLE_SHARE = 0.06
_UNNOTICED_POINTS = 3.0  # the most that a lapse may cost in final margin, by the level's own rating

# Load the weights on import, so that unusable ones refuse the seat and do not cost it a game.
shipped_weights()


class Level(NamedTuple):
    """A strength of play, which rates each sensible move by `playouts` playouts.

    `lapses` is the share of its choices of a role, a tile or a building in which it has a lapse.
    """

    playouts: int
    lapses: float

    def choose(self, view: View) -> list[Move]:
        """Return the moves that this level makes at the decision in `view`.

        A lapse never makes it pass, since leaving a tile or a building for no reason looks odd.
        """
        search = advice.new_search(view_with_chips(view))
        margins = self._margins(search, _sensible_actions(search))
        best = search.least_change(max(margins, key=margins.__getitem__))
        if view.decision not in _DECISIONS_WITH_LAPSES or view.rng.random() >= self.lapses:
            return advice.moves_of(search, best)
        alike = [
            moves
            for action, margin in margins.items()
            if margin >= margins[best] - _UNNOTICED_POINTS
            and ((moves := advice.moves_of(search, action)) != ["pass"] or action == best)
        ]
        return view.rng.choice(alike)

    def _margins(self, search: Search, actions: list[int]) -> dict[int, float]:
        """Return the deciding seat's margin after each of `actions`, or 0 if there is only one."""
        if len(actions) == 1:
            return {actions[0]: 0}
        search.visit_each(actions, self.playouts)
        return {each: advice.margins_after(search, each)[search.state.seat] for each in actions}


def _sensible_actions(search: Search) -> list[int]:
    """Return the actions at the root of `search` that the network takes seriously."""
    priors = [int(search.tree.prior(ROOT, action)) for action in range(search.actions)]
    least = _SENSIBLE_SHARE * max(priors)
    return [action for action, prior in enumerate(priors) if prior >= least]


LEVELS = {
    "beginner": Level(8, 0.95),
    "easy": Level(8, 0.6),
    "medium": Level(8, 0.23),
    "hard": Level(32, 0.02),
}
LADDER = (*LEVELS, "champion")  # from the weakest to the strongest
