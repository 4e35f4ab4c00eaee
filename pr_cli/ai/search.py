"""The champion's Monte Carlo tree search.

A game has far too many continuations to try them all. So the search grows a tree from the present
decision, one node for each playout (growth.py). At each node it takes the action that has done best
so far for the seat that acts there, with a bonus for actions that the network likes and that have
had few tries (`Tree.select`). The network's forecast at the new node stands in for playing the game
to its end. Good actions draw more and more playouts, and the most visited one is the search's
choice. Each seat maximises its own *worth*, which forecast.py defines.

The search must not profit from the order of the stack, which is secret. So it shuffles a stack of
its own at the root, and tries several shuffles after a move that turns up tiles.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.actions import moves_in
from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.forecast import FIGURES
from pr_cli.ai.growth import Growth
from pr_cli.ai.network import Network
from pr_cli.ai.staffing import Jobs
from pr_cli.ai.tree import ROOT, Tree, spread_around
from pr_cli.core import mayor
from pr_cli.core.components import NONE
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.scoring import score_in_steps
from pr_cli.core.state import State

_RATE_ALL_INTERVAL: Final[i64] = 6  # with `rate_all`, one playout in this many
# More search gains less early in a game, so `need` scales its share by the player's points.
_OPENING_PERCENT: Final[i64] = 20
_PERCENT_PER_POINT: Final[i64] = 4
_SAME_WORTH: Final[i64] = CERTAIN // 700  # worths this near differ only by the network's noise


class Search:
    """The search of one decision. Its actions are numbered from 0 to `actions` - 1."""

    def __init__(
        self, state: State, network: Network, seed: i64, known: Tree | None = None
    ) -> None:
        """Start a search of the decision that `state` is at.

        `known` is a tree to go on with. Its root must be that decision, and it must come from a
        search with the same `seed`.
        """
        self.tree = known or Tree()
        self.growth = Growth(self.tree, network, seed)
        if not known:
            self.growth.add_root(state)
        self.state = self.tree.branches[0].state
        self.actions: i64 = self.tree.actions(ROOT)
        self._figures: i64 = FIGURES * state.ruleset.players
        # For each action at the root: the calls of `visit`, and the sum of what they found.
        self.visits = vec[i64]([0] * self.actions)
        self.totals = vec[i64]([0] * (self.actions * self._figures))

    @property
    def playouts(self) -> i64:
        """The number of playouts in the tree, including those that it had when it was passed in."""
        return self.tree.visits(ROOT) - 1

    def run(self, playouts: i64, rate_all: bool) -> None:
        """Make `playouts` more playouts.

        With `rate_all`, a share of them goes to each action in turn, so that poor actions get a
        usable estimate too.
        """
        for _playout in range(playouts):
            visits = self.tree.visits(ROOT)
            if rate_all and visits % _RATE_ALL_INTERVAL == 0:
                self.visit(visits // _RATE_ALL_INTERVAL % self.actions)
            else:
                self.visit(self.tree.select(ROOT))

    def visit(self, action: i64) -> None:
        """Make one playout that starts with `action`."""
        _, forecast = self.growth.play_out(vec[i64]([self.growth.draw_step(ROOT, action)]))
        self.visits[action] += 1
        for index in range(len(forecast)):
            self.totals[action * len(forecast) + index] += forecast[index]

    def visit_each(self, actions: list[int], times: i64) -> None:
        """Make `times` playouts for each of the root's `actions`."""
        for action in actions:
            for _playout in range(times):
                self.visit(action)

    def ranking(self) -> list[int]:
        """Return the root's actions, the best first and the others in order of their visits.

        The best is the most visited, unless a placement that is as good moves fewer workers.
        """
        actions = self.tree.ranking(ROOT)
        best = self.least_change(actions[0])
        return [best] + [action for action in actions if action != best]

    def least_change(self, action: int) -> int:
        """Return the root's action that moves the fewest workers, of those as good as `action`.

        That is `action` itself unless workers are being placed. Another action also needs over
        half as many visits, since one that was searched much less tends to be worse than it looks.
        """
        tree = self.tree
        if self.state.step is not mayor.STAFF:
            return action
        jobs, worth = Jobs(self.state), tree.worth_of(ROOT, action)
        fewest = jobs.workers_moved(tree.members(ROOT, action))
        too_few_visits = tree.visits_to(ROOT, action) // 2
        for other in tree.ranking(ROOT):
            gap = tree.worth_of(ROOT, other) - worth
            if tree.visits_to(ROOT, other) > too_few_visits and -_SAME_WORTH <= gap <= _SAME_WORTH:
                moved = jobs.workers_moved(tree.members(ROOT, other))
                if moved < fewest:
                    action, fewest = other, moved
        return action

    def need(self) -> i64:
        """Return the share of a search budget that this decision deserves, from 0 to CERTAIN.

        The share is greater the closer the two best actions are in visits, the nearer the seat's
        chance of winning is to a half, and the more points it has. It is doubled for a decision
        outside any role's phase, which is mostly the choice of a role.
        """
        tree, state = self.tree, self.state
        best, second = tree.ranking(ROOT)[:2]
        lead = tree.visits_to(ROOT, best) - tree.visits_to(ROOT, second)
        closeness = CERTAIN - lead * CERTAIN // tree.visits(ROOT) + CERTAIN // 5
        need = closeness * spread_around(tree.worth_of(ROOT, best)) // CERTAIN
        if state.role == NONE:
            need *= 2
        points = max(score_in_steps(state.ruleset, state.player, state.seat) // BID_STEPS, 0)
        return min(need * min(_OPENING_PERCENT + points * _PERCENT_PER_POINT, 100) // 100, CERTAIN)

    def moves(self, action: i64) -> vec[i64]:
        """Return the moves that carry out the root's `action`."""
        return moves_in(self.state, self.tree.members(ROOT, action))

    def forecast_after(self, action: i64) -> vec[i64]:
        """Return the mean forecast after `action`, which this search must have visited."""
        totals = self.totals[action * self._figures : (action + 1) * self._figures]
        return vec[i64]([total // self.visits[action] for total in totals])
