"""Which buildings are in play: the base set, a draft, a random draft or a list (DRA-1 to DRA-4)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import bit, contains, first, ids_in, rest, set_of, size
from pr_cli.core.buildings import (
    BASE_VIOLET,
    FOREST_HOUSE,
    HACIENDA,
    NEW_BUILDINGS,
    PRINTED_COST,
)
from pr_cli.core.components import NONE
from pr_cli.core.moves import DRAFT, target_of, verb_of
from pr_cli.core.refusal import NOT_OPEN, Refusal
from pr_cli.core.state import PHASE_OVER, State, Step

DRAFTABLE: Final[i64] = BASE_VIOLET | NEW_BUILDINGS
_DRAFTABLE_BY_COST: Final = vec[i64](
    [
        set_of([building for building in ids_in(DRAFTABLE) if PRINTED_COST[building] == cost])
        for cost in range(max([int(each) for each in PRINTED_COST]) + 1)
    ]
)


def same_cost(building: i64) -> i64:
    """Return the set of draftable buildings with the printed cost of `building`.

    They compete for the same places on the board.
    """
    return _DRAFTABLE_BY_COST[PRINTED_COST[building]]


def places_for(building: i64) -> i64:
    """Return how many places on the board are for buildings of the printed cost of `building`.

    There is one for each base building of that cost.
    """
    return size(same_cost(building) & BASE_VIOLET)


def places_left(building: i64, chosen: i64) -> i64:
    """Return how many places at the cost of `building` the set `chosen` leaves free."""
    return places_for(building) - size(same_cost(building) & chosen)


def barred_by(chosen: i64) -> i64:
    """Return the set of buildings that may not be drafted together with the set `chosen`.

    The hacienda and the forest-house keep each other out.
    """
    pair = bit(HACIENDA) | bit(FOREST_HOUSE)
    return pair & ~chosen if pair & chosen else 0


def candidates(chosen: i64) -> i64:
    """Return the set of buildings that may be picked after the set `chosen` (DRA-2)."""
    found: i64 = 0
    for buildings in _DRAFTABLE_BY_COST:
        if size(buildings & chosen) < size(buildings & BASE_VIOLET):
            found |= buildings
    return found & ~chosen & ~barred_by(chosen)


def filled_with_base(chosen: i64) -> i64:
    """Return the set `chosen` plus base buildings for the places that it leaves free (DRA-4)."""
    for building in ids_in(BASE_VIOLET):
        if contains(candidates(chosen), building):
            chosen |= bit(building)
    return chosen


def bring_into_play(state: State, buildings: i64) -> None:
    """Put the set `buildings` on the board, each with all its copies."""
    state.in_play |= buildings
    while buildings:
        building = first(buildings)
        state.set_copies_left(building, state.ruleset.copies[building])
        buildings = rest(buildings)


def picks_in(state: State) -> i64:
    """Return the set of buildings that could be drafted next in `state`.

    Buildings that are newer than the game's format are left out. Unlike `on_offer`, this does not
    check that a draft is under way.
    """
    return candidates(state.in_play) & state.ruleset.format.buildings


def draft_at_random(state: State) -> None:
    """Fill the free places on the board with picks drawn by the game's generator (DRA-3)."""
    while picks_in(state):
        picks = ids_in(picks_in(state))
        bring_into_play(state, bit(picks[state.rng.below(len(picks))]))


def is_under_way(state: State) -> bool:
    """Return whether the game is in its draft.

    That includes the wait to be told the first row of tiles, which comes just before the first
    pick.
    """
    return state.step is PICK or state.resume is PICK


def on_offer(state: State) -> i64:
    """Return the set of buildings that may be picked now, which is empty outside the draft."""
    return picks_in(state) if is_under_way(state) else 0


class Pick(Step):
    """The step at which the seats take turns to pick a building, until the board is full."""

    def offer(self, state: State) -> None:
        state.offer_each(DRAFT, on_offer(state))

    def why_not(self, state: State, move: i64) -> Refusal | None:
        building = target_of(move)
        if verb_of(move) != DRAFT:
            return NOT_OPEN
        if contains(state.in_play, building):
            return Refusal("drafted", place=building)
        if contains(barred_by(state.in_play), building):
            return Refusal("barred")
        if places_left(building, state.in_play) == 0:
            return Refusal("no-place", place=building, places=same_cost(building) & state.in_play)
        return (
            None if contains(picks_in(state), building) else Refusal("not-in-play", place=building)
        )

    def play(self, state: State, move: i64) -> None:
        bring_into_play(state, bit(target_of(move)))
        state.next_seat()

    def finish(self, state: State) -> None:
        state.step = PHASE_OVER


PICK: Final = Pick("draft", NONE, "draft")
