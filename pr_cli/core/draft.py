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
from pr_cli.core.refusal import (
    NOT_OPEN,
    Refusal,
)
from pr_cli.core.state import PHASE_OVER, State, Step

DRAFTABLE: Final[i64] = BASE_VIOLET | NEW_BUILDINGS
_COSTING: Final = vec[i64](
    [
        set_of([building for building in ids_in(DRAFTABLE) if PRINTED_COST[building] == cost])
        for cost in range(max([int(each) for each in PRINTED_COST]) + 1)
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
        state.set_copies_left(building, state.ruleset.copies[building])
        buildings = rest(buildings)


def picks_in(state: State) -> i64:
    """The candidates that the game's format knows."""
    return candidates(state.in_play) & state.ruleset.format.buildings


def draft_at_random(state: State) -> None:
    """DRA-3."""
    while picks_in(state):
        picks = ids_in(picks_in(state))
        bring_into_play(state, bit(picks[state.rng.below(len(picks))]))


def is_under_way(state: State) -> bool:
    """It is also while the first row, which comes before it, is being told."""
    return state.step is PICK or state.resume is PICK


def on_offer(state: State) -> i64:
    return picks_in(state) if is_under_way(state) else 0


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
        return (
            None if contains(picks_in(state), building) else Refusal("not-in-play", place=building)
        )

    def play(self, state: State, move: i64) -> None:
        bring_into_play(state, bit(target_of(move)))
        state.next_seat()

    def finish(self, state: State) -> None:
        state.step = PHASE_OVER


PICK: Final = Pick("draft", NONE, "draft")
