"""The settler's phase, and the buildings that act in it.

Those are the hacienda, construction-hut, hospice, forest-house, library and hunting-lodge.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core import tiles
from pr_cli.core.bits import bit
from pr_cli.core.buildings import (
    CONSTRUCTION_HUT,
    FOREST_HOUSE,
    HACIENDA,
    HOSPICE,
    HUNTING_LODGE,
    SAN_JUAN,
)
from pr_cli.core.components import FOREST, QUARRY, SETTLER, kinds_in
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import DRAW, PASS, PLANT, PLANT_FOREST, target_of, verb_of
from pr_cli.core.privilege import has_library, spend_library
from pr_cli.core.refusal import NOT_OPEN, Refusal, unless_active, unless_unused
from pr_cli.core.state import PHASE_OVER, State, Step

LODGE_CHIPS: Final = 2


def begin_turn(state: State) -> None:
    """Start the turn of the seat to act. Guests may move first, unless its island is full."""
    if state.player.free_island > 0:
        guests_then(state, SETTLE)
    else:
        state.step = SETTLE


def may_take_quarry(state: State) -> bool:
    """Return whether the player to act is entitled to a quarry (SET-3).

    That takes being the chooser, or an active construction-hut. Whether a quarry is left is not
    checked here.
    """
    return state.seat == state.chooser or state.player.has(CONSTRUCTION_HUT)


def _offer_tiles(state: State, with_quarry: bool) -> None:
    """Offer each kind of face-up tile and `pass`, and a quarry if `with_quarry` and one is left.

    A player with an active forest-house is also offered each face-up tile as a forest.
    """
    row = kinds_in(state.face_up)
    state.offer_each(PLANT, row)
    if with_quarry and state.quarries > 0:
        state.offer(PLANT + QUARRY)
    if state.player.has(FOREST_HOUSE):  # X1-2
        state.offer_each(PLANT_FOREST, row)
    state.offer(PASS)


def _why_not_tile(state: State, move: i64) -> Refusal | None:
    """Return why the tile of `move` cannot be taken, or None if it can.

    The caller checks whether the player is entitled to a quarry.
    """
    verb, tile = verb_of(move), target_of(move)
    if verb not in (PLANT, PLANT_FOREST):
        return None if move == PASS else NOT_OPEN
    if tile == QUARRY:
        return None if state.quarries > 0 else Refusal("none-left", place=QUARRY)
    if state.face_up[tile] == 0:
        return Refusal("not-face-up", place=tile)
    return unless_active(state.player, FOREST_HOUSE) if verb == PLANT_FOREST else None


def _take_tile(state: State, move: i64) -> i64:
    """Move the tile of `move` from the row or the quarries to the island of the player to act.

    Return the id of the tile as it lies there, which is FOREST if it was taken as a forest.
    """
    if target_of(move) == QUARRY:
        state.quarries -= 1
    else:
        state.face_up[target_of(move)] -= 1
    return tiles.lay(state, move)


class Settle(Step):
    """The step at which a player takes one tile or passes.

    A player with an active hacienda may first draw a tile from the stack.
    """

    def offer(self, state: State) -> None:
        if state.player.free_island == 0:  # SET-1
            return
        if state.player.has_unused(HACIENDA) and tiles.can_draw(state):  # SET-2
            state.offer(DRAW)
        _offer_tiles(state, may_take_quarry(state))

    def why_not(self, state: State, move: i64) -> Refusal | None:
        if move == DRAW:
            return unless_unused(state.player, HACIENDA) or tiles.why_not_draw(state)
        if move == PLANT + QUARRY and not may_take_quarry(state):
            return Refusal("quarry-needs-privilege")
        return _why_not_tile(state, move)

    def play(self, state: State, move: i64) -> None:
        player = state.player
        if move == DRAW:
            player.used |= bit(HACIENDA)
            tiles.draw(state)
            return
        tile = _take_tile(state, move)
        if player.has(HOSPICE):  # SET-4, X1-2
            state.bring_colonist(player, SAN_JUAN if tile == FOREST else tile)
        self.finish(state)

    def finish(self, state: State) -> None:
        if state.next_seat():
            begin_turn(state)
        elif has_library(state.player) and state.player.free_island > 0:
            state.step = SECOND_TILE
        else:
            _begin_hunt(state)


def _may_take_second_quarry(state: State) -> bool:
    """Return whether the player to act may take a quarry as its library's second tile (X1-14)."""
    return state.ruleset.format.second_tile_may_be_quarry and state.player.has(CONSTRUCTION_HUT)


class SecondTile(Step):
    """The step at which a chooser with a library takes a second tile, after the others (X1-14)."""

    def offer(self, state: State) -> None:
        if state.player.free_island > 0:
            _offer_tiles(state, _may_take_second_quarry(state))

    def why_not(self, state: State, move: i64) -> Refusal | None:
        if move == PLANT + QUARRY and not _may_take_second_quarry(state):
            may_ever = state.ruleset.format.second_tile_may_be_quarry
            return Refusal("second-quarry-needs-hut" if may_ever else "second-quarry")
        return _why_not_tile(state, move)

    def play(self, state: State, move: i64) -> None:
        _take_tile(state, move)
        spend_library(state)
        self.finish(state)

    def finish(self, state: State) -> None:
        _begin_hunt(state)


def _begin_hunt(state: State) -> None:
    """Go to the first seat with an active hunting-lodge, starting from the seat to act.

    If the turn comes round to the chooser first, go on to renew the row.
    """
    while not state.player.has(HUNTING_LODGE):
        if not state.next_seat():
            state.step = RENEW_ROW
            return
    state.step = HUNT


def _has_emptiest_island(state: State) -> bool:
    """Return whether the player has more free island spaces than each other player."""
    for seat in range(state.ruleset.players):
        if seat != state.seat and state.players[seat].free_island >= state.player.free_island:
            return False
    return True


class Hunt(Step):
    """The step at which a hunting-lodge acts (X2-8).

    If a colonist occupies it, its owner may discard a tile. If a noble does, its owner gains chips
    for having more free island spaces than each other player.
    """

    def offer(self, state: State) -> None:
        if state.player.colonists_on(HUNTING_LODGE) > 0:
            tiles.offer_discards(state)
            state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        return None if move == PASS else tiles.why_not_discard(state, move)

    def play(self, state: State, move: i64) -> None:
        tiles.discard(state, target_of(move))
        self.finish(state)

    def finish(self, state: State) -> None:
        if state.player.nobles_on(HUNTING_LODGE) > 0 and _has_emptiest_island(state):
            state.award_chips(state.player, LODGE_CHIPS)
        if state.next_seat():
            _begin_hunt(state)
        else:
            state.step = RENEW_ROW


class RenewRow(Step):
    """The step that turns up a new row of plantations and ends the phase."""

    def finish(self, state: State) -> None:
        tiles.renew_row(state, PHASE_OVER)


SETTLE: Final = Settle("settle", SETTLER, "settler")
SECOND_TILE: Final = SecondTile("second-tile", SETTLER, "settler")
HUNT: Final = Hunt("hunt", SETTLER, "hunting-lodge")
RENEW_ROW: Final = RenewRow("renew-row", SETTLER)
