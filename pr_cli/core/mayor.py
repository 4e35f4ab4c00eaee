"""The mayor's phase, with the nobles' arrival and the villa.

The steps are OPEN and ARRIVE, then for each seat LIFT followed by STAFF or FILL, and last REFILL.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import contains, first
from pr_cli.core.buildings import ALL_BUILDINGS, SAN_JUAN, VILLA
from pr_cli.core.components import MAYOR, OUT_OF_COLONISTS
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import (
    PASS,
    PLACE,
    PLACE_NOBLE,
    TAKE_COLONIST,
    TAKE_NOBLE,
    target_of,
    verb_of,
)
from pr_cli.core.player import Player
from pr_cli.core.privilege import use_privilege
from pr_cli.core.refusal import NOT_OPEN, Refusal, unless_vacant
from pr_cli.core.state import PHASE_OVER, State, Step

_ALL_PLACES: Final = -1
_ONE: Final[i64] = 1


def begin(state: State) -> None:
    """Start the mayor's phase."""
    guests_then(state, OPEN)


def _take_from_supply(state: State, wanted: i64) -> None:
    """Move `wanted` colonists, or all that are left, from the supply to the player's San Juan."""
    colonists = min(wanted, state.colonists)
    state.colonists -= colonists
    state.player.add_workers(SAN_JUAN, colonists)


def _use_villa(state: State) -> None:
    """Give the player a noble from the supply, or a colonist if no noble is left (X2-11)."""
    if state.nobles > 0:
        state.nobles -= 1
        state.player.add_workers(SAN_JUAN, 1, True)
    else:
        _take_from_supply(state, 1)


class Open(Step):
    """The step that gives out the privilege's colonist and then the villas' workers (MAY-1).

    It first goes round the table, so that every seat can move its guests (X1-7).
    """

    def finish(self, state: State) -> None:
        if state.next_seat():
            guests_then(state, OPEN)
            return
        if not state.player.mayor_is_off:  # OFF-5
            # A library that would add nothing is not spent (TWO-2).
            _take_from_supply(state, use_privilege(state) if state.colonists > 1 else _ONE)
        for _turn in range(state.ruleset.players):
            if state.player.has(VILLA):
                _use_villa(state)
            state.next_seat()
        state.step = ARRIVE


def _deal(state: State, noble: bool) -> None:
    """Give the player a noble or a colonist from the ship, and pass the turn on."""
    if noble:
        state.noble_ship -= 1
    else:
        state.colonist_ship -= 1
    state.player.add_workers(SAN_JUAN, 1, noble)
    state.next_seat()


class Arrive(Step):
    """The step that deals out the colonist ship (MAY-2).

    A player has a choice only while the ship holds both a noble and a colonist (X2-4).
    """

    def offer(self, state: State) -> None:
        if state.noble_ship > 0 and state.colonist_ship > 0:
            state.offer(TAKE_NOBLE)
            state.offer(TAKE_COLONIST)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        return None if move in (TAKE_NOBLE, TAKE_COLONIST) else NOT_OPEN

    def play(self, state: State, move: i64) -> None:
        _deal(state, move == TAKE_NOBLE)

    def finish(self, state: State) -> None:
        while state.noble_ship + state.colonist_ship > 0:
            _deal(state, state.noble_ship > 0)
        state.seat = state.chooser
        state.step = LIFT


class Lift(Step):
    """The step that *lifts* a player's workers: it moves them to San Juan, to be placed anew.

    There is one exception. If the workers are all colonists or all nobles, and are enough to fill
    every circle, they stay where they are, and FILL fills the empty circles.
    """

    def finish(self, state: State) -> None:
        player = state.player
        has_one_sort = player.nobles == 0 or player.nobles == player.workers
        fills_every_circle = player.workers_on(SAN_JUAN) >= player.empty_circles(_ALL_PLACES)
        if has_one_sort and fills_every_circle:  # MAY-3, X2-5
            state.step = FILL
        else:
            state.stood = Player(player)
            state.step = STAFF
            player.lift_workers()


class Staff(Step):
    """The step at which a player places workers from San Juan, one at a time (MAY-3, X2-5)."""

    def offer(self, state: State) -> None:
        player = state.player
        if player.colonists_on(SAN_JUAN) > 0:
            state.offer_each(PLACE, player.vacant)
        if player.nobles_on(SAN_JUAN) > 0:
            state.offer_each(PLACE_NOBLE, player.vacant)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        player, noble = state.player, verb_of(move) == PLACE_NOBLE
        if verb_of(move) != PLACE and not noble:
            return Refusal("must-place") if move == PASS else NOT_OPEN
        refusal = unless_vacant(player, target_of(move))
        if not refusal and not contains(player.places_with(noble), SAN_JUAN):
            return Refusal("no-one-to-place", noble=noble)
        return refusal

    def play(self, state: State, move: i64) -> None:
        state.player.move_workers(SAN_JUAN, target_of(move), 1, verb_of(move) == PLACE_NOBLE)

    def finish(self, state: State) -> None:
        state.stood = None
        state.step = LIFT if state.next_seat() else REFILL


class Fill(Staff):
    """The step that fills every empty circle by forced moves, for a player with enough workers."""

    def offer(self, state: State) -> None:
        player = state.player
        if player.vacant and player.workers_on(SAN_JUAN) > 0:
            verb = PLACE_NOBLE if player.nobles_on(SAN_JUAN) > 0 else PLACE
            state.offer(verb + first(player.vacant))


def _colonists_needed(state: State, empty_circles: i64) -> i64:
    """Return how many colonists the ship needs if the cities have `empty_circles` (MAY-4, X2-3)."""
    return max(empty_circles, state.ruleset.players) - min(state.nobles, 1)


def is_last_phase(state: State) -> bool:
    """Return whether the game ends with this phase, however the workers are placed."""
    if state.taken_count < state.ruleset.setup.roles_a_round:
        return False
    runs_out = state.colonists < _colonists_needed(state, 0)
    return state.endings != 0 or (runs_out and state.ruleset.colonists_end_the_game)


def _load_colonist_ship(state: State) -> None:
    """Load the ship with a worker per empty circle in the cities, and at least one per player.

    One of them is a noble while nobles last (MAY-4, X2-3). If the supply has too few colonists, the
    ship gets those that are left. That triggers the end of the game, if the ruleset says so
    (MAY-5).
    """
    empty_circles: i64 = 0
    for player in state.players:
        empty_circles += player.empty_circles(ALL_BUILDINGS)
    needed = _colonists_needed(state, empty_circles)
    state.noble_ship = min(state.nobles, 1)
    state.nobles -= state.noble_ship
    if state.colonists < needed and state.ruleset.colonists_end_the_game:
        state.trigger(OUT_OF_COLONISTS)
    state.colonist_ship = min(needed, state.colonists)
    state.colonists -= state.colonist_ship


class Refill(Step):
    """The step that loads the colonist ship and ends the phase."""

    def finish(self, state: State) -> None:
        _load_colonist_ship(state)
        state.step = PHASE_OVER


OPEN: Final = Open("open-mayor", MAYOR)
ARRIVE: Final = Arrive("arrive", MAYOR, "arrival")
LIFT: Final = Lift("lift", MAYOR)
STAFF: Final = Staff("staff", MAYOR, "mayor")
FILL: Final = Fill("fill", MAYOR)
REFILL: Final = Refill("refill", MAYOR)
