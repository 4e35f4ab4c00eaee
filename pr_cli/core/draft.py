"""Which buildings are in play: the base set, a draft, a random draft or a list (DRA-1 to DRA-4)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import bit, contains, first, ids_in, rest, set_of, size
from pr_cli.core.buildings import (
    BASE_VIOLET,
    FOREST_HOUSE,
    HACIENDA,
    HIGHEST_COST,
    NEW_BUILDINGS,
    PRINTED_COST,
)
from pr_cli.core.components import NONE
from pr_cli.core.moves import DRAFT, target_of, verb_of
from pr_cli.core.refusal import (
    NOT_OPEN,
    Refusal,
)
from pr_cli.core.state import PHASE_OVER, State, Step

DRAFTABLE: Final[i64] = BASE_VIOLET | NEW_BUILDINGS
_COSTING: Final = vec[i64](
    [
        set_of([building for building in ids_in(DRAFTABLE) if PRINTED_COST[building] == cost])
        for cost in range(HIGHEST_COST + 1)
    ]
)


def same_cost(building: i64) -> i64:
    """The draftable buildings that compete for the same places on the board."""
    return _COSTING[PRINTED_COST[building]]


def places_for(building: i64) -> i64:
    """The board has a place for each base building, at its printed cost."""
    return size(same_cost(building) & BASE_VIOLET)


def places_left(building: i64, chosen: i64) -> i64:
    return places_for(building) - size(same_cost(building) & chosen)


def barred_by(chosen: i64) -> i64:
    """The hacienda and the forest-house keep each other out."""
    pair = bit(HACIENDA) | bit(FOREST_HOUSE)
    return pair & ~chosen if pair & chosen else 0


def candidates(chosen: i64) -> i64:
    """The buildings that may be picked next (DRA-2)."""
    found: i64 = 0
    for buildings in _COSTING:
        if size(buildings & chosen) < size(buildings & BASE_VIOLET):
            found |= buildings
    return found & ~chosen & ~barred_by(chosen)


def filled_with_base(chosen: i64) -> i64:
    """The chosen buildings, and base buildings in the places left (DRA-4)."""
    for building in ids_in(BASE_VIOLET):
        if contains(candidates(chosen), building):
            chosen |= bit(building)
    return chosen


def bring_into_play(state: State, buildings: i64) -> None:
    state.in_play |= buildings
    while buildings:
        building = first(buildings)
        state.set_copies_left(building, state.options.setup.copies[building])
        buildings = rest(buildings)


def draft_at_random(state: State) -> None:
    """DRA-3."""
    while candidates(state.in_play):
        picks = ids_in(candidates(state.in_play))
        bring_into_play(state, bit(picks[state.rng.below(len(picks))]))


def on_offer(state: State) -> i64:
    return candidates(state.in_play) if state.step is PICK else 0


class Pick(Step):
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
        return None

    def play(self, state: State, move: i64) -> None:
        bring_into_play(state, bit(target_of(move)))
        state.next_seat()

    def finish(self, state: State) -> None:
        state.step = PHASE_OVER


PICK: Final = Pick("draft", NONE, "draft")
