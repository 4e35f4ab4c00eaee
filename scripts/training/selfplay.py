"""Games of the search against itself."""

import math
import random
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli import Rules
from pr_cli.ai.actions import carry_out, slots_at
from pr_cli.ai.features import Features
from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.forecast import FIGURES, POINTS_FOR_A_WIN, WORTHS
from pr_cli.ai.network import Network
from pr_cli.ai.search import Search
from pr_cli.ai.tree import ROOT
from pr_cli.api.rules import starting_state
from pr_cli.core import builder, rounds
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import BUILDINGS
from pr_cli.core.moves import BUILD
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
_HALVING_REACH = 4.0  # in logits: an action this far behind the best gets no further visits
_KEY_STEPS = (rounds.CHOOSE_ROLE, builder.BUY)  # the decisions that get the deep search
_CHEAP_WEIGHT, _FULL_WEIGHT, _DEEP_WEIGHT = 0.5, 1.0, 3.0  # how much the policy learns from each
_SIDELINE_VISITS = 30  # with fewer, the search knows little more than the network does
_MIN_PRIOR = 0.5  # added on the scale of CERTAIN, so that even a hopeless move is tried at times

_CERTAIN, _FIGURES, _WORTHS = int(CERTAIN), int(FIGURES), int(WORTHS)
_POINTS_FOR_A_WIN = int(POINTS_FOR_A_WIN)

Halvings = list[tuple[int, int]]  # the stages of a search: (actions kept, visits to each)


class Effort(NamedTuple):
    """How much search the decisions of a self-play game get.

    A share `deep_share` of the choices of a role or a building get the `deep` search. Of the other
    decisions, a share `full_share` get the `full` search and the rest the `cheap` one.
    """

    cheap: Halvings
    full: Halvings
    full_share: float
    deep: Halvings
    deep_share: float


class Position(NamedTuple):
    """A `state` with the network's inputs for it, as arrays of 64-bit integers."""

    state: State
    values: bytes  # of the features
    score_steps: bytes


class Decision(NamedTuple):
    """The record of one searched decision. Its `bytes` fields are arrays of 64-bit integers.

    `actions`, `visits`, `totals`, `priors` and `improved` are by action, and `played` is the index
    of the one chosen. `sidelines` has the position after each action that was searched well but not
    played.
    """

    position: Position
    sidelines: dict[int, Position]
    slots: bytes
    actions: bytes
    visits: bytes
    totals: bytes
    priors: list[float]  # the network's policy, as chances
    improved: list[float]  # the logits of a better policy
    played: int
    weight: float  # how much the policy learns from it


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


class Order(NamedTuple):
    """An order to `seat` to make `move`, which buys a building, as soon as that is legal."""

    seat: int
    move: int


def random_order(state: State, rng: random.Random) -> Order:
    """Return an order for the new game `state`, so that the network also meets unusual cities."""
    buildings = [int(each) for each in ids_in(state.in_play)] or list(BUILDINGS)
    return Order(rng.randrange(state.ruleset.players), int(BUILD) + rng.choice(buildings))


def _ordered_action(search: Search, order: Order | None) -> int | None:
    """Return the action at the root of `search` that obeys `order`, or None if none does."""
    state = search.state
    if order is None or state.step is not builder.BUY or state.seat != order.seat:
        return None
    moves = [int(state.legal_move(index)) for index in range(state.legal_count)]
    return moves.index(order.move) if order.move in moves else None


def _value(chance: float, worth: float) -> float:
    """Return an action's value: the log-odds of `chance`, plus a bonus for the lead in `worth`."""
    odds = (chance + _ODDS_FLOOR) / (1 - chance + _ODDS_FLOOR)
    return math.log(odds) + VALUE_OF_A_POINT * (worth - chance) * _POINTS_FOR_A_WIN


def _priors(search: Search) -> list[float]:
    """Return the chance that the network gives each action at the root of `search`, never 0."""
    priors = [int(search.tree.prior(ROOT, action)) for action in range(search.actions)]
    return [(prior + _MIN_PRIOR) / _CERTAIN for prior in priors]


def _decide(
    search: Search, halvings: Halvings, reach: float, rng: random.Random
) -> tuple[int, list[float]]:
    """Choose an action at the root of `search` by Gumbel sequential halving.

    Each action's logit gets Gumbel noise, and those within `reach` of the highest compete. Each of
    `halvings` keeps the best few and visits them, until one is far ahead. Return the action and the
    logits of the improved policy, which are an empty list if only one action competed.
    """
    logits = [PRIOR_WEIGHT * math.log(prior) for prior in _priors(search)]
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
        least = max(merits[action] for action in field) - _HALVING_REACH
        field = [action for action in field if merits[action] > least]
        if len(field) == 1:
            break
    action = max(field, key=merits.__getitem__)
    # An action that was not tried counts as average.
    priors = {tried: math.exp(logits[tried]) for tried in values}
    average = sum(prior * values[tried] for tried, prior in priors.items()) / sum(priors.values())
    return action, [logit + values.get(each, average) for each, logit in enumerate(logits)]


def _position(state: State, features: Features) -> Position:
    """Return the position of `state`, which must be the last that `features` described."""
    return Position(state, bytes(features.lists.values), bytes(features.score_steps))


def _sidelines(search: Search, played: int, features: Features) -> dict[int, Position]:
    """Return the position after each much visited action of `search`, except for `played`.

    The search has already paid for their forecasts. They teach the network to tell alternatives
    apart, and it cannot learn them by heart as easily as the positions of a single game.
    """
    sidelines = {}
    for action, visits in enumerate(memoryview(search.visits)):
        if action != played and visits >= _SIDELINE_VISITS:
            state = search.state.copy()
            carry_out(state, search.moves(action))
            if state.step is not GAME_OVER:
                features.describe(state)
                sidelines[action] = _position(state, features)
    return sidelines


def play(
    state: State, network: Network, effort: Effort, rng: random.Random, order: Order | None = None
) -> list[Decision]:
    """Play `state` on to the end, and return the decisions at which actions competed.

    A game that is not over after MAX_ROUNDS rounds is stopped there. Any `order` is obeyed.
    """
    features = network.features
    decisions = []
    while state.step is not GAME_OVER and state.round <= MAX_ROUNDS:
        search = Search(state, network, rng.getrandbits(32))
        position = _position(search.state, features)
        ordered = _ordered_action(search, order)
        if state.step in _KEY_STEPS and rng.random() < effort.deep_share:
            halvings, reach, weight = effort.deep, math.inf, _DEEP_WEIGHT
        elif ordered is not None or rng.random() < effort.full_share:
            halvings, reach, weight = effort.full, math.inf, _FULL_WEIGHT
        else:
            halvings, reach, weight = effort.cheap, _CHEAP_REACH, _CHEAP_WEIGHT
        action, improved = _decide(search, halvings, reach, rng)
        if improved:
            # Now and then play a random move, so that the network sees what follows a poor one.
            if ordered is not None or rng.random() < RANDOM_MOVE_RATE:
                action = rng.randrange(len(improved)) if ordered is None else ordered
                search.visit(action)
            members = vec[i64]([search.tree.members(ROOT, each) for each in range(len(improved))])
            decision = Decision(
                position=position,
                sidelines=_sidelines(search, action, features),
                slots=bytes(slots_at(state)),
                actions=bytes(members),
                visits=bytes(search.visits),
                totals=bytes(search.totals),
                priors=_priors(search),
                improved=improved,
                played=action,
                weight=weight,
            )
            decisions.append(decision)
        carry_out(state, search.moves(action))
    return decisions
