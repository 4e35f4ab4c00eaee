"""A state in the search tree, with the actions open there and what is known of each."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from pr_cli.ai.fixed_point import CERTAIN, LOGIT_UNIT, softmax
from pr_cli.ai.network import Network
from pr_cli.ai.staffing import Jobs
from pr_cli.core import builder, flow, mayor, scoring
from pr_cli.core.bits import bit, first, ids_in, rest, size
from pr_cli.core.buildings import PRINTED_COST, PRINTED_VP
from pr_cli.core.moves import BUILD, PASS
from pr_cli.core.ruleset import Ruleset
from pr_cli.core.state import GAME_OVER, State

# Percentages: how far a search strays from the best-looking action, and how much worse than the
# node's average an untried action is taken to be. In matches, 7 for the first lost 39 to 61,
# and 30 with a doubt of 4 lost 40 to 60.
EXPLORATION: Final[i64] = 15
DOUBT: Final[i64] = 12
_PLAN_NOISE: Final[i64] = 6 * LOGIT_UNIT
_ROOT_SCALE: Final[i64] = 16
_NOTHING: Final = vec[i64]()


def result(state: State) -> vec[i64]:
    """The winners share the win."""
    winners = scoring.winners(state)
    shares = vec[i64]([0] * state.ruleset.players)
    for seat in ids_in(winners):
        shares[seat] = CERTAIN // size(winners)
    return shares


def play_all(state: State, moves: vec[i64]) -> None:
    for move in moves:
        flow.apply(state, move, False)
    flow.advance(state)


def skip_plain_staffing(state: State) -> None:
    """Where there are workers for every job, their placing is not worth a node."""
    while state.step is mayor.STAFF:
        jobs = Jobs(state.player)
        if not jobs.are_all_doable():
            return
        play_all(state, jobs.moves(bit(len(jobs.slots)) - 1))


def _house_bargain(ruleset: Ruleset, move: i64) -> i64:
    """The network learned the printed figures, and would never try what they make a poor buy."""
    if move == PASS:
        return 0
    building = move - BUILD
    points = ruleset.vp[building] - PRINTED_VP[building]
    return points * LOGIT_UNIT - (ruleset.cost[building] - PRINTED_COST[building]) * LOGIT_UNIT // 2


class Node:
    """An action is a set of slots: one legal move, or a plan for all the workers."""

    def __init__(self, state: State, network: Network, plans: i64) -> None:
        """Evaluate the state. `plans` is how many ways of placing workers to draw."""
        self.state = state
        self.jobs: Jobs | None = Jobs(state.player) if state.step is mayor.STAFF else None
        self.slots = _NOTHING
        self.actions = _NOTHING
        self.priors = _NOTHING
        # Whether tiles were turned up on the way here, and another sample of what they could be.
        self.by_chance = False
        self.twin: Node | None = None

        # Totals are of the chances of the seat that acts here. The arrays wait for a first visit.
        self.visits: i64 = 1
        self._root_of_visits: i64 = _ROOT_SCALE
        self.children: vec[Node | None] = vec[Node | None]()
        self.action_visits = _NOTHING
        self.action_totals = _NOTHING
        self.chances = result(state) if state.step is GAME_OVER else network.evaluate(state)
        self.total: i64 = self.chances[state.seat]
        if state.step is not GAME_OVER:
            self._rate_actions(network, plans)

    def _rate_actions(self, network: Network, plans: i64) -> None:
        state, jobs = self.state, self.jobs
        if jobs:
            self.slots = jobs.slots
        else:
            self.slots = vec[i64]([state.legal_move(index) for index in range(state.legal_count)])
        logits = vec[i64]([network.logit(slot) for slot in self.slots])
        if jobs:
            self._draw_plans(jobs, logits, plans)
        else:
            self.actions = vec[i64]([bit(index) for index in range(len(logits))])
            self.priors = logits
            if state.step is builder.BUY and state.ruleset.house:
                for index in range(len(logits)):
                    logits[index] += _house_bargain(state.ruleset, self.slots[index])
        softmax(self.priors)

    def _draw_plans(self, jobs: Jobs, logits: vec[i64], plans: i64) -> None:
        self.actions = vec[i64](capacity=plans)
        self.priors = vec[i64](capacity=plans)
        for attempt in range(plans):
            plan = jobs.plan(logits, min(attempt * 2 * LOGIT_UNIT, _PLAN_NOISE), self.state.rng)
            if plan not in self.actions:
                self.actions = append(self.actions, plan)
                logit: i64 = 0
                while plan:
                    logit += logits[first(plan)]
                    plan = rest(plan)
                self.priors = append(self.priors, logit)

    def moves(self, action: i64) -> vec[i64]:
        jobs = self.jobs
        return jobs.moves(self.actions[action]) if jobs else vec[i64]([self.slots[action]])

    def open(self) -> None:
        """Make room for what visits will find."""
        if len(self.children) == 0:
            self.children = vec[Node | None]([None] * len(self.actions))
            self.action_visits = vec[i64]([0] * len(self.actions))
            self.action_totals = vec[i64]([0] * len(self.actions))

    def select(self) -> i64:
        """The action to try next, by the PUCT rule: its average, plus a bonus if little tried.

        Chances near 0 or 1 differ less, so the bonus shrinks with them.
        """
        average = self.total // self.visits
        spread = 4 * average * (CERTAIN - average) // CERTAIN + CERTAIN // 16
        urge = spread * EXPLORATION // 100 * self._root_of_visits // _ROOT_SCALE
        untried = average - spread * DOUBT // 100
        best: i64 = 0
        best_worth: i64 = -CERTAIN
        for action in range(len(self.actions)):
            visits = self.action_visits[action]
            worth = self.action_totals[action] // visits if visits > 0 else untried
            worth += (urge * self.priors[action] // (visits + 1)) >> 16
            if worth > best_worth:
                best, best_worth = action, worth
        return best

    def learn(self, action: i64, chances: vec[i64]) -> None:
        chance = chances[self.state.seat]
        self.action_visits[action] += 1
        self.action_totals[action] += chance
        self.total += chance
        self.visits += 1
        square = self.visits * _ROOT_SCALE * _ROOT_SCALE
        while (self._root_of_visits + 1) * (self._root_of_visits + 1) <= square:
            self._root_of_visits += 1
