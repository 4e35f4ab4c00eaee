"""Monte Carlo tree search, with the network in place of playing games to their end.

Each seat plays for its own worth: see forecast.py. The search deals itself a stack of its own, and
deals again for each sample of the tiles that a move turns up, so the true order never reaches it.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.actions import carry_out, moves_in
from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.forecast import FIGURES
from pr_cli.ai.growth import Growth
from pr_cli.ai.network import Network
from pr_cli.ai.tree import NO_NODE, ROOT, Tree, spread_around
from pr_cli.core.components import NONE
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.scoring import score_in_steps
from pr_cli.core.state import State

_SURVEY_EVERY: Final[i64] = 6
# More search gains less early in a game, which is told by the points that the player has.
_OPENING_SHARE: Final[i64] = 20  # percent
_SHARE_A_POINT: Final[i64] = 4


class Search:
    def __init__(
        self, state: State, network: Network, seed: i64, known: Tree | None = None
    ) -> None:
        """A search of the decision that the state is at, for which a tree may be `known`.

        That tree is from an earlier search with the same seed.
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
        """With those of a known tree."""
        return self.tree.visits(ROOT) - 1

    def run(self, playouts: i64, rate_all: bool) -> None:
        """With `rate_all` some go to each action in turn, so that its chance is sound."""
        for _playout in range(playouts):
            visits = self.tree.visits(ROOT)
            if rate_all and visits % _SURVEY_EVERY == 0:
                self.visit(visits // _SURVEY_EVERY % self.actions)
            else:
                self.visit(self.tree.select(ROOT))

    def visit(self, action: i64) -> None:
        """One playout that starts with this action."""
        _, forecast = self.growth.play_out(vec[i64]([self.growth.draw_step(ROOT, action)]))
        self.visits[action] += 1
        for index in range(len(forecast)):
            self.totals[action * len(forecast) + index] += forecast[index]

    def visit_each(self, actions: list[int], times: i64) -> None:
        for action in actions:
            for _playout in range(times):
                self.visit(action)

    def ranking(self) -> list[int]:
        """The root's actions, the most searched first."""
        return self.tree.ranking(ROOT)

    def need(self) -> i64:
        """The share of a budget that is worth spending on the choice, as the search now sees it.

        It is greater the closer the two best actions are, the more open the game, and the later.
        A choice between phases, which is mostly that of a role, gets twice as much.
        """
        tree, state = self.tree, self.state
        best, second = self.ranking()[:2]
        lead = tree.visits_to(ROOT, best) - tree.visits_to(ROOT, second)
        closeness = CERTAIN - lead * CERTAIN // tree.visits(ROOT) + CERTAIN // 5
        need = closeness * spread_around(tree.worth_of(ROOT, best)) // CERTAIN
        if state.role == NONE:
            need *= 2
        points = max(score_in_steps(state.ruleset, state.player, state.seat) // BID_STEPS, 0)
        return min(need * min(_OPENING_SHARE + points * _SHARE_A_POINT, 100) // 100, CERTAIN)

    def moves(self, action: i64) -> vec[i64]:
        return moves_in(self.state, self.tree.members(ROOT, action))

    def forecast_after(self, action: i64) -> vec[i64]:
        """The mean of the forecasts after a root action that has been visited."""
        totals = self.totals[action * self._figures : (action + 1) * self._figures]
        return vec[i64]([total // self.visits[action] for total in totals])

    def line(self, action: int) -> list[tuple[State, vec[i64]]]:
        """The most searched play from a root action on: each state, and the moves made there."""
        line, tree = [(self.state, self.moves(action))], self.tree
        node = tree.child(ROOT, action)
        while node != NO_NODE and tree.visits(node) > 1:
            state = line[-1][0].copy()
            carry_out(state, line[-1][1])
            action = tree.ranking(node)[0]
            line.append((state, moves_in(state, tree.members(node, action))))
            node = tree.child(node, action)
        return line
