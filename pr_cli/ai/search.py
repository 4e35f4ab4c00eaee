"""Monte Carlo tree search, with the network in place of playing games to their end.

Each seat plays for its own worth: see forecast.py. The search deals itself a stack of its own, and
deals again for each sample of the tiles that a move turns up, so the true order never reaches it.

Only the top of the tree keeps its states. Further down, a playout makes the moves.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.actions import carry_out, drawn_plans, logit_of, moves_in, single_moves, slots_at
from pr_cli.ai.fixed_point import CERTAIN, softmax
from pr_cli.ai.forecast import FIGURES, WORTHS, result
from pr_cli.ai.network import Network
from pr_cli.ai.tree import NO_NODE, ROOT, Tree, spread_around
from pr_cli.core import mayor
from pr_cli.core.components import NONE
from pr_cli.core.rng import seeded
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.scoring import score_in_steps
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt

_PLANS_AT_ROOT: Final[i64] = 24
_PLANS_IN_TREE: Final[i64] = 4
_SURVEY_EVERY: Final[i64] = 6
_VISITS_TO_KEEP_A_STATE: Final[i64] = 24
# Each deal has a branch of its own, so more of them make the search shallower after a new tile.
_MOST_DEALS: Final[i64] = 4
_VISITS_A_DEAL: Final[i64] = 64
# More search gains less early in a game, which is told by the points that the player has.
_OPENING_SHARE: Final[i64] = 20  # percent
_SHARE_A_POINT: Final[i64] = 4
_NOTHING: Final = vec[i64]()


class Search:
    def __init__(
        self,
        state: State,
        network: Network,
        seed: i64,
        known: Tree | None = None,
        at_root: bool = True,
    ) -> None:
        """A search of the decision that the state is at, for which a tree may be `known`.

        That tree is from an earlier search with the same seed.
        """
        self._network = network
        self._at_root = at_root
        self._rng = seeded(seed)
        self._deals: i64 = self._rng.word()
        self.tree = known or Tree()
        if not known:
            state = redealt(state, seeded(self._rng.word()))
            self._add(state, _NOTHING, False, _PLANS_AT_ROOT if at_root else _PLANS_IN_TREE)
            self.tree.keep(ROOT, state)
        self.state = self.tree.branches[0].state
        self.actions: i64 = self.tree.actions(ROOT)
        self._figures: i64 = FIGURES * state.ruleset.players
        # For each action at the root: this search's visits, and the sum of what they found.
        self.visits = vec[i64]([0] * self.actions)
        self.totals = vec[i64]([0] * (self.actions * self._figures))

    @property
    def playouts(self) -> i64:
        """With those of a known tree."""
        return self.tree.visits(ROOT) - 1

    def run(self, playouts: i64, rate_all: bool) -> vec[i64]:
        """The mean of the forecasts that so many playouts find; empty if there are none.

        With `rate_all` some go to each action in turn, so that its chance is sound.
        """
        if playouts == 0:
            return _NOTHING
        sums = vec[i64]([0] * self._figures)
        for _playout in range(playouts):
            visits = self.tree.visits(ROOT)
            if rate_all and visits % _SURVEY_EVERY == 0:
                forecast = self.visit(visits // _SURVEY_EVERY % self.actions)
            else:
                forecast = self.visit(self.tree.select(ROOT, self._at_root))
            for index in range(len(sums)):
                sums[index] += forecast[index]
        return vec[i64]([total // playouts for total in sums])

    def visit(self, action: i64) -> vec[i64]:
        """One playout that starts with this action."""
        forecast = self._follow(ROOT, action, self.state, True)
        self.visits[action] += 1
        for index in range(len(forecast)):
            self.totals[action * len(forecast) + index] += forecast[index]
        return forecast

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

    def _add(
        self, state: State, moves: vec[i64], by_chance: bool, plans: i64
    ) -> tuple[i64, vec[i64]]:
        """A node for the state that these moves led to, and its forecast."""
        if state.step is GAME_OVER:
            return self.tree.add(_NOTHING, _NOTHING, moves, by_chance), result(state)
        slots = slots_at(state)
        logits = slots[:]
        forecast = self._network.evaluate(state, slots, logits)
        if state.step is mayor.STAFF:
            actions = drawn_plans(state, logits, plans, self._rng)
        else:
            actions = single_moves(state, slots)
        priors = vec[i64]([logit_of(action, logits) for action in actions])
        softmax(priors)
        node = self.tree.add(actions, priors, moves, by_chance)
        self.tree.first_visit(node, forecast, WORTHS * state.ruleset.players + state.seat)
        return node, forecast

    def _follow(self, node: i64, action: i64, state: State, is_kept: bool) -> vec[i64]:
        """The state is the node's. It may be changed, unless the tree keeps it."""
        tree = self.tree
        child = tree.child(node, action)
        deal = self._deal(node, action) if child != NO_NODE and tree.is_by_chance(child) else 0
        number: i64 = 0
        while child != NO_NODE and number < deal:
            child = tree.twin(child)
            number += 1

        branch = tree.branch(child) if child != NO_NODE else None
        if branch and len(branch.forecast) > 0:
            branch.asked += 1
            forecast = branch.forecast
        elif branch:
            forecast = self._follow(child, tree.select(child, False), branch.state, True)
        elif child != NO_NODE:
            forecast = self._revisit(child, self._dealt(state, is_kept, number))
        else:
            forecast = self._grow(node, action, self._dealt(state, is_kept, number))
        tree.learn(node, action, forecast)
        return forecast

    def _deal(self, node: i64, action: i64) -> i64:
        """The more often an action is tried, the more deals of its tiles are."""
        deals = min(self.tree.visits_to(node, action) // _VISITS_A_DEAL + 1, _MOST_DEALS)
        return self._rng.below(deals)

    def _dealt(self, state: State, is_kept: bool, deal: i64) -> State:
        """A state to play on in. Rival actions get the same deals, so that none wins by luck."""
        if deal > 0:
            return redealt(state, seeded(self._deals + (deal << 8) + state.stack_size))
        return state.copy() if is_kept else state

    def _revisit(self, node: i64, state: State) -> vec[i64]:
        """The state is that of the node before."""
        tree = self.tree
        carry_out(state, tree.moves_to(node))
        if state.step is GAME_OVER:
            return result(state)
        keeps = tree.visits(node) >= _VISITS_TO_KEEP_A_STATE
        if keeps:
            tree.keep(node, state)
        return self._follow(node, tree.select(node, False), state, keeps)

    def _grow(self, node: i64, action: i64, state: State) -> vec[i64]:
        tiles, words = state.stack_size, state.rng.counter
        moves = moves_in(state, self.tree.members(node, action))
        carry_out(state, moves)
        # A reshuffle can leave the stack its old size, but it uses the generator.
        by_chance = state.stack_size != tiles or state.rng.counter != words
        child, forecast = self._add(state, moves, by_chance, _PLANS_IN_TREE)
        self.tree.attach(node, action, child)
        return forecast
