"""Games of the search against itself."""

import math
import random
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli import Rules
from pr_cli.ai.actions import carry_out, slots_at
from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.forecast import FIGURES, POINTS_FOR_A_WIN, WORTHS
from pr_cli.ai.network import Network
from pr_cli.ai.search import Search
from pr_cli.ai.tree import ROOT
from pr_cli.api.rules import starting_state
from pr_cli.core.buildings import BUILDINGS
from pr_cli.core.state import GAME_OVER, State

# Training games have seeds from here up; measurements use other ones.
FIRST_SEED = 1 << 52
MAX_ROUNDS = 30
RANDOM_MOVE_RATE = 0.015
# The improved policy is softmax(PRIOR_WEIGHT * logit + VALUE_WEIGHT * value). With PRIOR_WEIGHT
# below 1 a move is forgotten only as long as it keeps losing. A value is the log-odds of winning,
# which level off near 0 and 1, plus VALUE_OF_A_POINT for each point of margin.
PRIOR_WEIGHT = 0.7
VALUE_WEIGHT = 7.0
VALUE_OF_A_POINT = 0.06
_ODDS_FLOOR = 0.01
_CHEAP_REACH = 2.5  # in logits: the `reach` of a cheap search in `_decide`
_MIN_PRIOR = 0.5  # added on the scale of CERTAIN, so that even a hopeless move is tried at times

_CERTAIN, _FIGURES, _WORTHS = int(CERTAIN), int(FIGURES), int(WORTHS)
_POINTS_FOR_A_WIN = int(POINTS_FOR_A_WIN)

Halvings = list[tuple[int, int]]  # the stages of a search: (actions kept, visits to each)


class Effort(NamedTuple):
    """How much search the decisions of a self-play game get.

    A share `full_share` of them get the `full` search, and the others the `cheap` one. The policy
    learns chiefly from the former.
    """

    cheap: Halvings
    full: Halvings
    full_share: float


class Decision(NamedTuple):
    """The record of one searched decision. Its `bytes` fields are arrays of 64-bit integers.

    `actions`, `visits`, `totals` and `improved` are by action, and `played` is the index of the one
    chosen.
    """

    values: bytes  # of the features
    score_steps: bytes
    round: int
    seat: int
    slots: bytes
    actions: bytes
    visits: bytes
    totals: bytes
    improved: list[float]  # the logits of a better policy
    played: int
    is_full: bool


def _house_rules(players: int, rng: random.Random) -> dict[str, float]:
    """Return random house rules: other costs and VP, one seat's doubloons, and one bid."""
    house: dict[str, float] = {}
    for building in rng.sample(list(BUILDINGS.values()), rng.randint(3, 14)):
        if rng.random() < 0.8:
            house[f"cost.{building.name}"] = max(0, building.cost + rng.randint(-4, 4))
        else:
            house[f"vp.{building.name}"] = max(0, building.vp + rng.randint(-2, 3))
    house[f"doubloons.P{rng.randint(1, players)}"] = rng.randint(1, 6)
    house[f"bid.P{rng.randint(1, players)}"] = rng.randrange(12) / 4
    return house


def new_game(rng: random.Random) -> State:
    """Return a new game. A third are base games for four, and the rest have random options."""
    seed = FIRST_SEED + rng.getrandbits(48)
    if rng.random() < 1 / 3:
        return starting_state(4, seed, Rules())
    players = rng.randint(2, 5)
    buildings = rng.choices(["base", "random", "draft"], [5, 4, 1])[0]
    nobles = rng.random() < (0.15 if buildings == "base" else 0.45)
    house = _house_rules(players, rng) if rng.random() < 0.15 else {}
    rules = Rules(buildings, nobles, balanced=rng.random() < 0.1, house=house)
    return starting_state(players, seed, rules)


def _value(chance: float, worth: float) -> float:
    """Return an action's value: the log-odds of `chance`, plus a bonus for the lead in `worth`."""
    odds = (chance + _ODDS_FLOOR) / (1 - chance + _ODDS_FLOOR)
    return math.log(odds) + VALUE_OF_A_POINT * (worth - chance) * _POINTS_FOR_A_WIN


def _decide(
    search: Search, halvings: Halvings, reach: float, rng: random.Random
) -> tuple[int, list[float]]:
    """Choose an action at the root of `search` by Gumbel sequential halving.

    Each action's logit gets Gumbel noise, and those within `reach` of the highest compete. Each of
    `halvings` keeps the best few and visits them. Return the action and the logits of the improved
    policy, which are an empty list if only one action competed.
    """
    policy = [int(search.tree.prior(ROOT, action)) for action in range(search.actions)]
    logits = [PRIOR_WEIGHT * math.log((prior + _MIN_PRIOR) / _CERTAIN) for prior in policy]
    drawn = [logit - math.log(rng.expovariate(1.0) + 1e-12) for logit in logits]
    least = max(drawn) - reach
    field = [action for action, merit in enumerate(drawn) if merit > least]
    if len(field) == 1:
        return field[0], []

    totals, visits = memoryview(search.totals), memoryview(search.visits)
    players, seat = int(search.state.ruleset.players), int(search.state.seat)
    values: dict[int, float] = {}
    merits = drawn.copy()
    for entrants, times in halvings:
        field = sorted(field, key=merits.__getitem__, reverse=True)[:entrants]
        search.visit_each(field, times)
        for action in field:
            at, whole = action * _FIGURES * players + seat, visits[action] * _CERTAIN
            value = _value(totals[at] / whole, totals[at + _WORTHS * players] / whole)
            values[action] = VALUE_WEIGHT * value
            merits[action] = drawn[action] + values[action]
    action = max(field, key=merits.__getitem__)
    if rng.random() < RANDOM_MOVE_RATE:  # so that the network also sees what follows a poor move
        action = rng.randrange(len(logits))
        search.visit(action)
    # An action that was not tried counts as average.
    priors = {tried: math.exp(logits[tried]) for tried in values}
    average = sum(prior * values[tried] for tried, prior in priors.items()) / sum(priors.values())
    return action, [logit + values.get(each, average) for each, logit in enumerate(logits)]


def play(network: Network, effort: Effort, rng: random.Random) -> tuple[State, list[Decision]]:
    """Play one game, and return its last state and the decisions at which actions competed.

    A game that is not over after MAX_ROUNDS rounds is stopped there.
    """
    state, features = new_game(rng), network.features
    decisions = []
    while state.step is not GAME_OVER and state.round <= MAX_ROUNDS:
        search = Search(state, network, rng.getrandbits(32))
        values, steps = bytes(features.lists.values), bytes(features.score_steps)
        is_full = rng.random() < effort.full_share
        halvings, reach = (effort.full, math.inf) if is_full else (effort.cheap, _CHEAP_REACH)
        action, improved = _decide(search, halvings, reach, rng)
        if improved:
            members = vec[i64]([search.tree.members(ROOT, each) for each in range(len(improved))])
            arrays = (slots_at(state), members, search.visits, search.totals)
            slots, actions, visits, totals = map(bytes, arrays)
            seen = (values, steps, state.round, state.seat, slots, actions)
            decisions.append(Decision(*seen, visits, totals, improved, action, is_full))
        carry_out(state, search.moves(action))
    return state, decisions
