"""A decision in the search tree, with the actions open there and what is known of each."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.fixed_point import CERTAIN, softmax
from pr_cli.ai.forecast import WORTHS
from pr_cli.core.bits import first, rest
from pr_cli.core.state import State

# Percentages: how far a search strays from the best-looking action, and how much worse than the
# node's average an untried action is taken to be.
_EXPLORATION: Final[i64] = 15
_DOUBT: Final[i64] = 12
_ROOT_SCALE: Final[i64] = 16
_NOTHING: Final = vec[i64]()
# One array holds these four figures for each action in turn.
_MEMBERS: Final[i64] = 0
_PRIOR: Final[i64] = 1
_VISITS: Final[i64] = 2
_TOTAL: Final[i64] = 3
_FIGURES: Final[i64] = 4


class Node:
    """Totals are of the worth to the seat that acts here. With no slots, the game is over."""

    def __init__(self, state: State, slots: vec[i64], logits: vec[i64], forecast: vec[i64]) -> None:
        self.slots = slots
        self.logits = logits
        self.forecast = forecast
        self.state: State | None = None  # kept only if the node is often visited
        self.way_here = _NOTHING  # the moves of the action before
        # Whether tiles were turned up on the way here, and another sample of what they could be.
        self.by_chance = False
        self.twin: Node | None = None
        # Whether another process searches on from here, and how often its forecast was taken.
        self.is_elsewhere = False
        self.asked: i64 = 0

        self._worth_at: i64 = WORTHS * state.ruleset.players + state.seat
        self.visits: i64 = 1
        self._total: i64 = forecast[self._worth_at]
        self._root_of_visits: i64 = _ROOT_SCALE
        self._actions = _NOTHING
        self.children: vec[Node | None] = vec[Node | None]()

    def open(self, actions: vec[i64]) -> None:
        """Make room for these actions. Half of all nodes are never visited again, and need none."""
        priors = vec[i64]([self.logit_of(members) for members in actions])
        softmax(priors)
        self.children = vec[Node | None]([None] * len(actions))
        self._actions = vec[i64]([0] * (len(actions) * _FIGURES))
        for action in range(len(actions)):
            self._actions[action * _FIGURES + _MEMBERS] = actions[action]
            self._actions[action * _FIGURES + _PRIOR] = priors[action]

    def all_children(self) -> list[Node]:
        found = []
        for first_deal in self.children:
            child = first_deal
            while child:
                found.append(child)
                child = child.twin
        return found

    def actions(self) -> vec[i64]:
        return vec[i64]([self.members(action) for action in range(len(self.children))])

    def members(self, action: i64) -> i64:
        """The action as a set of indices of `slots`."""
        return self._actions[action * _FIGURES + _MEMBERS]

    def visits_to(self, action: i64) -> i64:
        return self._actions[action * _FIGURES + _VISITS]

    def worth_of(self, action: i64) -> i64:
        """The mean that the visits to an action found."""
        return self._actions[action * _FIGURES + _TOTAL] // max(self.visits_to(action), 1)

    def logit_of(self, members: i64) -> i64:
        logit: i64 = 0
        while members:
            logit += self.logits[first(members)]
            members = rest(members)
        return logit

    def ranking(self) -> list[int]:
        """The actions, the most searched first."""
        order = [
            (-self.visits_to(action), -self.worth_of(action), action)
            for action in range(len(self.children))
        ]
        return [action for _, _, action in sorted(order)]

    def select(self) -> i64:
        """The action to try next, by the PUCT rule: its average, plus a bonus if little tried.

        Chances near 0 or 1 differ less, so the bonus shrinks with them.
        """
        actions = self._actions
        average = self._total // self.visits
        spread = max(4 * average * (CERTAIN - average) >> 16, 0) + CERTAIN // 16
        urge = spread * _EXPLORATION // 100 * self._root_of_visits // _ROOT_SCALE
        untried = average - spread * _DOUBT // 100
        best: i64 = 0
        best_worth: i64 = -16 * CERTAIN
        for at in range(0, len(actions), 4):
            visits, bonus = actions[at + _VISITS], urge * actions[at + _PRIOR] >> 16
            if visits == 0:
                worth = untried + bonus
            else:
                worth = actions[at + _TOTAL] // visits + bonus // (visits + 1)
            if worth > best_worth:
                best, best_worth = at, worth
        return best // _FIGURES

    def learn(self, action: i64, forecast: vec[i64]) -> None:
        worth = forecast[self._worth_at]
        at = action * _FIGURES
        self._actions[at + _VISITS] += 1
        self._actions[at + _TOTAL] += worth
        self._total += worth
        self.visits += 1
        square = self.visits * _ROOT_SCALE * _ROOT_SCALE
        while (self._root_of_visits + 1) * (self._root_of_visits + 1) <= square:
            self._root_of_visits += 1
