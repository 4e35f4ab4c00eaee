"""Games of the search against itself, and what the network should learn from each decision."""

import math
import random
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pr_cli import Rules
from pr_cli.ai.features import MAX_PLAYERS
from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.network import Network
from pr_cli.ai.node import play_all, skip_plain_staffing
from pr_cli.ai.search import Search
from pr_cli.api.rules import starting_state
from pr_cli.core import scoring
from pr_cli.core.bits import contains
from pr_cli.core.state import GAME_OVER, State

# Training games have seeds from here up; measurements use other ones.
FIRST_SEED = 1 << 52
MOST_ROUNDS = 30
# The improved policy is softmax(PRIOR_WEIGHT * logit + VALUE_WEIGHT * log-odds of winning). With
# PRIOR_WEIGHT below 1 a move is forgotten only as long as it keeps losing.
PRIOR_WEIGHT = 0.75
VALUE_WEIGHT = 8.0
# The share of moves made at random, and how much of a later surprise reaches an earlier target.
RANDOM_MOVE_RATE = 0.015
TD_LAMBDA = 0.935

_CERTAIN = int(CERTAIN)


class Sample(NamedTuple):
    values: bytes  # the table's features, then each player's
    seat: int
    slots: list[int]
    actions: list[int]
    policy: list[float]
    expected: list[float]  # each seat's chances under the improved policy
    after: list[float]  # and after the action that was played


def new_game(rng: random.Random) -> State:
    """Four in ten are base games for four; the rest cover every other way to play."""
    seed = FIRST_SEED + rng.getrandbits(48)
    if rng.random() < 0.4:
        return starting_state(4, seed, Rules())
    buildings = rng.choices(["base", "random", "draft"], [5, 4, 1])[0]
    nobles = rng.random() < (0.15 if buildings == "base" else 0.6)
    return starting_state(
        rng.randint(2, 5), seed, Rules(buildings, nobles, balanced=rng.random() < 0.15)
    )


def _ints(numbers: Iterable[int]) -> list[int]:
    """The core's 64-bit integers do not mix with floats."""
    return list(numbers)


def _softmax(logits: list[float]) -> list[float]:
    top = max(logits)
    weights = [math.exp(logit - top) for logit in logits]
    total = sum(weights)
    return [weight / total for weight in weights]


def _improved(search: Search, logits: list[float]) -> list[float]:
    """The improved policy's logits. An action that was not tried counts as average."""
    root = search.root
    odds = [
        math.log((total / visits + 50) / (_CERTAIN + 50 - total / visits)) if visits else None
        for total, visits in zip(_ints(root.action_totals), _ints(root.action_visits), strict=True)
    ]
    tried = [
        (prior + 1, value)
        for prior, value in zip(_ints(root.priors), odds, strict=True)
        if value is not None
    ]
    average = sum(prior * value for prior, value in tried) / sum(prior for prior, _ in tried)
    return [
        logit + (0.0 if value is None else VALUE_WEIGHT * (value - average))
        for logit, value in zip(logits, odds, strict=True)
    ]


def _decide(
    search: Search, halvings: list[tuple[int, int]], rng: random.Random
) -> tuple[int, list[float]]:
    """Gumbel sequential halving: each halving gives so many actions so many visits each."""
    logits = [PRIOR_WEIGHT * math.log(prior + 8) for prior in search.root.priors]
    noise = [-math.log(rng.expovariate(1.0) + 1e-12) for _ in logits]
    improved = logits
    field = list(range(len(logits)))
    for entrants, visits in halvings:
        field.sort(key=lambda action: -improved[action] - noise[action])
        del field[entrants:]
        for action in field * visits:
            search.visit(action)
        improved = _improved(search, logits)
    if rng.random() < RANDOM_MOVE_RATE:
        action = rng.randrange(len(logits))
        search.visit(action)
    else:
        action = max(field, key=lambda action: improved[action] + noise[action])
    return action, _softmax(improved)


def _sample(search: Search, values: bytes, action: int, policy: list[float]) -> Sample:
    root, totals = search.root, _ints(search.totals)
    players = len(root.chances)
    expected, weight = [0.0] * players, 0.0
    for index, visits in enumerate(_ints(root.action_visits)):
        if visits:
            share = policy[index] + 1e-9
            weight += share
            for seat in range(players):
                expected[seat] += totals[index * players + seat] * share / visits
    played = totals[action * players : (action + 1) * players]
    after = [total / (int(root.action_visits[action]) * _CERTAIN) for total in played]
    expected = [chance / (weight * _CERTAIN) for chance in expected]
    slots, actions = list(root.slots), list(root.actions)
    return Sample(values, root.state.seat, slots, actions, policy, expected, after)


def play(
    network: Network, halvings: list[tuple[int, int]], rng: random.Random
) -> tuple[State, list[Sample]]:
    state, features = new_game(rng), network.features
    views = [memoryview(each.values) for each in (features.table, *features.players)]
    samples = []
    while state.step is not GAME_OVER and state.round <= MOST_ROUNDS:
        search = Search(state, network, rng.getrandbits(32))
        action = 0
        if len(search.root.actions) > 1:
            values = b"".join(views)
            action, policy = _decide(search, halvings, rng)
            samples.append(_sample(search, values, action, policy))
        play_all(state, search.root.moves(action))
        skip_plain_staffing(state)
    return state, samples


def scores_of(end: State) -> list[int]:
    return [scoring.score(end.ruleset, player, seat) for seat, player in enumerate(end.players)]


def chance_targets(end: State, samples: list[Sample], softness: float) -> np.ndarray:
    """TD(lambda) targets. The result is a softmax of the scores, `softness` points to the logit."""
    winners = scoring.winners(end)
    scores = [score + 0.5 * contains(winners, seat) for seat, score in enumerate(scores_of(end))]
    later = np.array(_softmax([score / softness for score in scores]))
    expected = np.array([sample.expected for sample in samples])
    after = np.array([sample.after for sample in samples])
    targets = np.zeros((len(samples), MAX_PLAYERS), np.float32)
    for index in reversed(range(len(samples))):
        later = targets[index, : len(scores)] = expected[index] + TD_LAMBDA * (later - after[index])
    targets = targets.clip(0.0)
    targets /= targets.sum(axis=1, keepdims=True)
    return targets
