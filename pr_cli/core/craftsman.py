"""The craftsman's phase, with the plants, aqueduct, both factories, chapel and jeweler."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import bit, contains, first, ids_in, rest, size
from pr_cli.core.buildings import (
    AQUEDUCT,
    CHAPEL,
    FACTORY,
    INDIGO_PLANT,
    JEWELER,
    PLANTS_FOR,
    SMALL_PLANTS,
    SPECIALTY_FACTORY,
    SUGAR_MILL,
)
from pr_cli.core.components import CORN, CRAFTSMAN, GOOD_COUNT, INDIGO, SUGAR, kinds_in
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import EXTRA, PASS, target_of, verb_of
from pr_cli.core.player import Player
from pr_cli.core.privilege import has_library, spend_library
from pr_cli.core.refusal import NOT_OPEN, Refusal
from pr_cli.core.state import NO_BARRELS, PHASE_OVER, State, Step

FACTORY_DOUBLOONS_BY_KINDS: Final = vec[i64]([0, 0, 1, 2, 3, 5])  # CRA-3


def begin_turn(state: State) -> None:
    """Start the turn of the seat to act, which may move its guests (guests.py) and produces."""
    guests_then(state, PRODUCE)


def _has_aqueduct_for(player: Player, good: i64) -> bool:
    """Return whether `player`'s aqueduct adds a barrel of `good`.

    It serves only an active large indigo-plant or sugar-mill (X1-1).
    """
    return player.has(AQUEDUCT) and (
        (good == INDIGO and player.has(INDIGO_PLANT)) or (good == SUGAR and player.has(SUGAR_MILL))
    )


def workers_in_plants(player: Player, good: i64) -> i64:
    """Return how many workers `player` has in the plants for `good` that are switched on."""
    workers: i64 = 0
    plants = PLANTS_FOR[good] & player.occupied & ~player.off
    while plants:
        workers += player.workers_on(first(plants))
        plants = rest(plants)
    return workers


def output(player: Player, good: i64) -> i64:
    """Return the barrels of `good` that `player` would produce if the supply had enough (CRA-1)."""
    on_tiles = player.workers_on(good)
    if good == CORN or on_tiles == 0:
        return on_tiles
    barrels = min(on_tiles, workers_in_plants(player, good))
    return barrels + 1 if _has_aqueduct_for(player, good) else barrels


def plants_by_barrel(player: Player, good: i64) -> list[int]:
    """Return the plant that would process each barrel of `good`, if `player` had enough workers.

    A plant is listed once for each of its circles, and the list is cut to the number of plantations
    of `good` (CRA-1). The large plant comes before the small one, because the aqueduct serves only
    the large one.
    """
    owned = PLANTS_FOR[good] & player.city
    plants: list[int] = []
    for plant in ids_in(owned & ~SMALL_PLANTS) + ids_in(owned & SMALL_PLANTS):
        plants += [plant] * player.circles_on(plant)
    return plants[: player.tiles[good]]


def _received(state: State, player: Player, good: i64) -> i64:
    """Return the barrels of `good` that `player` gets, which the supply may limit (CRA-2)."""
    return min(output(player, good), state.goods[good])


def _pay_buildings(state: State, kinds: i64, most_of_a_kind: i64) -> None:
    """Pay the player what the factories, chapel and jeweler earn after production (CRA-3).

    `kinds` is the set of goods produced. `most_of_a_kind` is the most barrels of any one good other
    than corn.
    """
    player = state.player
    if player.has(FACTORY):
        player.doubloons += FACTORY_DOUBLOONS_BY_KINDS[size(kinds)]
    if player.has(SPECIALTY_FACTORY) and most_of_a_kind > 0:  # X1-12
        player.doubloons += most_of_a_kind - 1
    if player.has(CHAPEL):  # X2-7
        if player.nobles_on(CHAPEL) > 0:
            state.award_chips(player, 1)
        else:
            player.doubloons += 1
    if player.has(JEWELER):  # X2-12
        player.doubloons += player.nobles


def _extras_count(state: State) -> bool:
    """Return whether the player has a specialty-factory that counts extra barrels (X1-12)."""
    return state.player.has(SPECIALTY_FACTORY) and state.ruleset.format.extras_count_for_specialty


def _count_extra(state: State, good: i64) -> None:
    """Add an extra barrel of `good` to `state.produced`.

    The specialty-factory pays one more doubloon if that raises the player's most barrels of one
    kind.
    """
    most: i64 = 0
    for other in range(CORN + 1, GOOD_COUNT):
        most = max(most, state.produced[other])
    if good != CORN and most == state.produced[good] and _extras_count(state):
        state.player.doubloons += 1
    state.produced = state.produced[:]
    state.produced[good] += 1


class Produce(Step):
    """The step at which a player receives barrels. It offers no choice."""

    def finish(self, state: State) -> None:
        player = state.player
        kinds: i64 = 0
        most_of_a_kind: i64 = 0
        if state.seat == state.chooser and _extras_count(state):
            state.produced = vec[i64]([_received(state, player, g) for g in range(GOOD_COUNT)])
        for good in range(GOOD_COUNT):
            barrels = _received(state, player, good)
            if barrels > 0:
                state.take_barrels(player, good, barrels)
                kinds |= bit(good)
                if good != CORN:
                    most_of_a_kind = max(most_of_a_kind, barrels)
        _pay_buildings(state, kinds, most_of_a_kind)
        if state.seat == state.chooser:
            state.kinds = kinds
        if state.next_seat():
            begin_turn(state)
        else:
            state.step = FIRST_EXTRA


class Extra(Step):
    """The step at which the chooser takes an extra barrel of a good that it produced (CRA-4).

    A chooser with a library then comes to a second such step (X1-13).
    """

    def offer(self, state: State) -> None:
        state.offer_each(EXTRA, state.kinds & kinds_in(state.goods))
        state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        good = target_of(move)
        if verb_of(move) != EXTRA:
            return None if move == PASS else NOT_OPEN
        if not contains(state.kinds, good):
            return Refusal("not-produced", place=good)
        return None if state.goods[good] > 0 else Refusal("supply-empty", place=good)

    def play(self, state: State, move: i64) -> None:
        state.take_barrels(state.player, target_of(move), 1)
        if state.produced[target_of(move)] > 0:
            _count_extra(state, target_of(move))
        if self is SECOND_EXTRA:
            spend_library(state)
        elif has_library(state.player):
            state.step = SECOND_EXTRA
            return
        self.finish(state)

    def finish(self, state: State) -> None:
        state.kinds = 0
        state.produced = NO_BARRELS
        state.step = PHASE_OVER


PRODUCE: Final = Produce("produce", CRAFTSMAN)
FIRST_EXTRA: Final = Extra("extra", CRAFTSMAN, "craftsman")
SECOND_EXTRA: Final = Extra("second-extra", CRAFTSMAN, "craftsman")
