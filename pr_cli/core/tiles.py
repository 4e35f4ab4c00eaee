"""The stack and the row, and the ways a tile reaches or leaves an island."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from pr_cli.core.bits import bit, contains
from pr_cli.core.buildings import FOREST_HOUSE, SAN_JUAN
from pr_cli.core.components import CORN, FOREST, GOOD_COUNT, NONE, QUARRY, kinds_in, total
from pr_cli.core.moves import DISCARD, PLANT, PLANT_FOREST, target_of, verb_of
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.refusal import (
    NOT_OPEN,
    Refusal,
)
from pr_cli.core.rng import Rng
from pr_cli.core.state import PHASE_OVER, State, Step

_ALL_CORN: Final = vec[u8]([CORN] * max(total(setup.plantations) for setup in SETUPS.values()))


def sorted_stack(counts: vec[i64]) -> vec[u8]:
    stack = _ALL_CORN[: total(counts)]
    index = counts[CORN]
    for good in range(CORN + 1, GOOD_COUNT):
        for _ in range(counts[good]):
            stack[index] = int(good)
            index += 1
    return stack


def shuffle_into_stack(state: State, counts: vec[i64]) -> None:
    """Make a new stack of these plantations."""
    stack = sorted_stack(counts)
    state.rng.shuffle(stack)
    state.stack = stack
    state.stack_size = len(stack)


def stack_counts(state: State) -> vec[i64]:
    """The stack without its order: all that a player may know of it (HID-1)."""
    counts = vec[i64]([0] * GOOD_COUNT)
    for index in range(state.stack_size):
        counts[int(state.stack[index])] += 1
    return counts


def redealt(state: State, rng: Rng) -> State:
    """A copy with new chance and a stack shuffled by it, so that it owes nothing to the old."""
    twin = State(state.options, rng, state)
    shuffle_into_stack(twin, stack_counts(state))
    return twin


def has_tile_to_turn_up(state: State) -> bool:
    return state.stack_size > 0 or total(state.discards) > 0


def _turn_up(state: State) -> i64:
    if state.stack_size == 0:  # SET-6
        shuffle_into_stack(state, state.discards)
        for good in range(GOOD_COUNT):
            state.discards[good] = 0
    if state.observer:
        state.observer.note_tile_turned_up()
    state.stack_size -= 1
    return int(state.stack[state.stack_size])


def renew_row(state: State) -> None:
    """Discard what is left of the row and turn up a new one (SET-5, SET-6)."""
    for good in range(GOOD_COUNT):
        state.discards[good] += state.face_up[good]
        state.face_up[good] = 0
    for _ in range(state.options.setup.row):
        if has_tile_to_turn_up(state):
            tile = _turn_up(state)
            state.face_up[tile] += 1


def can_draw(state: State) -> bool:
    return state.player.free_island > 0 and has_tile_to_turn_up(state)


def why_not_draw(state: State) -> Refusal | None:
    if can_draw(state):
        return None
    return Refusal("island-full" if state.player.free_island == 0 else "no-tile-left")


def draw(state: State) -> None:
    """The player takes the top tile (SET-2, X2-6), then play returns to the present step."""
    tile = _turn_up(state)
    if state.observer:
        state.observer.note_draw(tile)
    if state.player.has(FOREST_HOUSE):  # X1-2
        state.drawn = tile
        state.resume = state.step
        state.step = LAY_DRAWN_TILE
    else:
        state.player.add_tiles(tile, 1)


def lay(state: State, move: i64) -> i64:
    """Put the tile of a `plant` or `forest` move on the island, and return its kind."""
    tile = FOREST if verb_of(move) == PLANT_FOREST else target_of(move)
    state.player.add_tiles(tile, 1)
    return tile


class LayDrawnTile(Step):
    def offer(self, state: State) -> None:
        state.offer(PLANT + state.drawn)
        state.offer(PLANT_FOREST + state.drawn)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        if verb_of(move) not in (PLANT, PLANT_FOREST):
            return NOT_OPEN
        return None if target_of(move) == state.drawn else Refusal("not-drawn", place=state.drawn)

    def play(self, state: State, move: i64) -> None:
        lay(state, move)
        state.drawn = NONE
        state.step = state.resume
        state.resume = PHASE_OVER


LAY_DRAWN_TILE: Final = LayDrawnTile("lay-drawn-tile", NONE, "forest")


def _discardable(state: State) -> i64:
    return kinds_in(state.player.tiles) & ~bit(QUARRY)


def offer_discards(state: State) -> None:
    state.offer_each(DISCARD, _discardable(state))


def why_not_discard(state: State, move: i64) -> Refusal | None:
    tile = target_of(move)
    if verb_of(move) != DISCARD:
        return NOT_OPEN
    return None if contains(_discardable(state), tile) else Refusal("no-such-tile", place=tile)


def discard(state: State, tile: i64) -> None:
    """An empty tile goes first, then one with a colonist, then one with a noble (X2-9)."""
    player = state.player
    if player.workers_on(tile) == player.tiles[tile]:
        player.move_workers(tile, SAN_JUAN, 1, player.colonists_on(tile) == 0)
    player.add_tiles(tile, -1)
    if tile != FOREST:
        state.discards[tile] += 1
