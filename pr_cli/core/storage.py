"""The end of the captain's phase: warehouses, the storehouse, and the ships that sail."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import bit, contains, first, size
from pr_cli.core.buildings import LARGE_WAREHOUSE, SMALL_WAREHOUSE, STOREHOUSE
from pr_cli.core.components import CAPTAIN, GOOD_COUNT, NONE, kinds_in, total
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import PASS, SAVE, STORE, target_of, verb_of
from pr_cli.core.player import Player
from pr_cli.core.refusal import NOT_OPEN, Refusal, unless_held
from pr_cli.core.state import PHASE_OVER, State, Step


def begin_turn(state: State) -> None:
    """Start the turn of the seat to act, which may move its guests (guests.py) and keep barrels."""
    guests_then(state, KEEP)


def whole_kinds(player: Player) -> i64:
    """Return the number of goods of which `player`'s warehouses keep all barrels (STO-1)."""
    small: i64 = 1 if player.has(SMALL_WAREHOUSE) else 0
    large: i64 = 2 if player.has(LARGE_WAREHOUSE) else 0
    return small + large


def single_barrels(player: Player) -> i64:
    """Return how many barrels `player` may keep outside the warehouses (STO-1)."""
    return 4 if player.has(STOREHOUSE) else 1


def _can_keep_everything(player: Player) -> bool:
    """Return whether `player` has room to keep all its barrels.

    The warehouses are assumed to take the goods of which it has the most.
    """
    left = total(player.goods)
    stored: i64 = 0
    for _turn in range(whole_kinds(player)):
        largest = first(~stored)
        for good in range(GOOD_COUNT):
            if not contains(stored, good) and player.goods[good] > player.goods[largest]:
                largest = good
        stored |= bit(largest)
        left -= player.goods[largest]
    return left <= single_barrels(player)


def _has_named_any(state: State) -> bool:
    """Return whether the player has already stored a kind or saved a barrel in this turn."""
    return state.kinds != 0 or total(state.saved) > 0


def _has_warehouse_room(state: State) -> bool:
    """Return whether the warehouses of the player to act can take one more kind of good."""
    return size(state.kinds) < whole_kinds(state.player)


class Keep(Step):
    """The step at which a player chooses which barrels to keep (STO-2).

    It first *stores* kinds of good in its warehouses, which keep all barrels of those kinds, and
    then *saves* single barrels. The other barrels go back to the supply. A player who can keep
    everything is not asked.
    """

    def offer(self, state: State) -> None:
        player = state.player
        if not _has_named_any(state) and _can_keep_everything(player):
            return
        if _has_warehouse_room(state):
            state.offer_each(STORE, kinds_in(player.goods) & ~state.kinds)
        elif total(state.saved) < single_barrels(player):
            for good in range(GOOD_COUNT):
                if not contains(state.kinds, good) and state.saved[good] < player.goods[good]:
                    state.offer(SAVE + good)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        verb, good = verb_of(move), target_of(move)
        if verb not in (STORE, SAVE):
            return Refusal("must-keep") if move == PASS else NOT_OPEN
        if contains(state.kinds, good):
            return Refusal("stored", place=good)
        if (verb == STORE) != _has_warehouse_room(state):
            return Refusal("store-first" if verb == SAVE else "no-warehouse-room")
        if verb == SAVE and 0 < state.player.goods[good] <= state.saved[good]:
            return Refusal("all-saved", place=good)
        return unless_held(state.player, good)

    def play(self, state: State, move: i64) -> None:
        good = target_of(move)
        if verb_of(move) == STORE:
            state.kinds |= bit(good)
            state.saved[good] = 0
        else:
            state.saved[good] += 1

    def finish(self, state: State) -> None:
        player = state.player
        if _has_named_any(state):
            for good in range(GOOD_COUNT):
                if not contains(state.kinds, good):
                    state.return_barrels(player, good, player.goods[good] - state.saved[good])
                state.saved[good] = 0
            state.kinds = 0
        if state.next_seat():
            begin_turn(state)
        else:
            state.step = SAIL


class Sail(Step):
    """The step that empties the full ships and ends the phase (CAP-7).

    A ship that is not full keeps its cargo.
    """

    def finish(self, state: State) -> None:
        sizes = state.ruleset.setup.ships
        for ship in range(len(sizes)):
            good = state.ship_good[ship]
            if good != NONE and state.aboard[good] == sizes[ship]:
                state.goods[good] += sizes[ship]
                state.aboard[good] = 0
                state.ship_good[ship] = NONE
        state.step = PHASE_OVER


KEEP: Final = Keep("keep", CAPTAIN, "storage")
SAIL: Final = Sail("sail", CAPTAIN)
