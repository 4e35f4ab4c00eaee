"""The stack and the face-up row of plantations, and how a tile reaches or leaves an island.

Turning up a tile is a step of chance. Normally the top of the shuffled stack answers it at once. In
a game whose tiles are *told*, play stops there until the caller names the tile with a `reveal`
move. That is how a copy follows a game that is played elsewhere, without knowing its stack.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from pr_cli.core.bits import bit, contains
from pr_cli.core.buildings import FOREST_HOUSE, SAN_JUAN
from pr_cli.core.components import CORN, FOREST, GOOD_COUNT, NONE, QUARRY, kinds_in, total
from pr_cli.core.moves import DISCARD, PLANT, PLANT_FOREST, REVEAL, target_of, verb_of
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.refusal import NOT_OPEN, Refusal
from pr_cli.core.rng import Rng
from pr_cli.core.state import PHASE_OVER, State, Step

_ALL_CORN: Final = vec[u8]([CORN] * max(total(setup.plantations) for setup in SETUPS.values()))


def sorted_stack(counts: vec[i64]) -> vec[u8]:
    """Return a stack with `counts[good]` plantations of each good, in the order of their ids."""
    stack = _ALL_CORN[: total(counts)]
    index = counts[CORN]
    for good in range(CORN + 1, GOOD_COUNT):
        for _tile in range(counts[good]):
            stack[index] = int(good)
            index += 1
    return stack


def shuffle_into_stack(state: State, counts: vec[i64]) -> None:
    """Replace the stack with a shuffled one of `counts[good]` plantations of each good."""
    stack = sorted_stack(counts)
    state.rng.shuffle(stack)
    state.stack = stack
    state.stack_size = len(stack)


def shuffled(state: State, counts: list[int]) -> list[int]:
    """Replace the stack as `shuffle_into_stack` does, and return it as a list with the top last."""
    shuffle_into_stack(state, vec[i64](counts))
    return [int(tile) for tile in state.stack]


def stack_counts(state: State) -> vec[i64]:
    """Return how many plantations of each good the stack holds.

    That is all that a player may know about the stack (HID-1).
    """
    stack = state.stack
    packed: i64 = 0  # a byte for each kind, which is quicker than an array to count in
    for index in range(state.stack_size):
        packed += 1 << 8 * i64(stack[index])
    counts = vec[i64]([0] * GOOD_COUNT)
    for good in range(GOOD_COUNT):
        counts[good] = packed >> 8 * good & 255
    return counts


def redealt(state: State, rng: Rng) -> State:
    """Return a copy of `state` that uses `rng`, and has its stack reshuffled by it.

    Nothing in the copy depends on the old order of the stack. Its tiles are not told.
    """
    twin = State(state.ruleset, rng, state)
    twin.tiles_are_told = False
    shuffle_into_stack(twin, stack_counts(state))
    return twin


def has_tile_to_turn_up(state: State) -> bool:
    """Return whether a tile is left in the stack, or in the discards that would refill it."""
    return state.stack_size > 0 or total(state.discards) > 0


def _take_from_stack(state: State, tile: i64) -> None:
    """Remove one `tile` from the stack, and tell the observer."""
    top = state.stack_size - 1
    if int(state.stack[top]) != tile:  # The tile was told, so the stack's order is unused.
        counts = stack_counts(state)
        counts[tile] -= 1
        state.stack = sorted_stack(counts)
    state.stack_size = top
    if state.observer:
        state.observer.note_tile_turned_up(tile)


class TurnUp(Step):
    """A step of chance, at which a tile leaves the stack.

    It offers `reveal` moves only in a game whose tiles are told.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name, NONE, "reveal", waits_at=1)
        self.is_chance = True

    def offer(self, state: State) -> None:
        if state.tiles_are_told:
            state.offer_each(REVEAL, kinds_in(stack_counts(state)))

    def why_not(self, state: State, move: i64) -> Refusal | None:
        if verb_of(move) != REVEAL:
            return NOT_OPEN
        tile, kinds = target_of(move), kinds_in(stack_counts(state))
        return None if contains(kinds, tile) else Refusal("not-in-stack", place=tile, places=kinds)

    def finish(self, state: State) -> None:
        """Take tiles from the top of the stack until this step wants no more."""
        while state.step is self:
            tile: i64 = int(state.stack[state.stack_size - 1])
            self.play(state, REVEAL + tile)


def _restock(state: State) -> None:
    """Shuffle the discards into a new stack if the stack is empty (SET-6)."""
    if state.stack_size == 0:
        shuffle_into_stack(state, state.discards)
        for good in range(GOOD_COUNT):
            state.discards[good] = 0


def _turn_up(state: State, step: Step, then: Step) -> None:
    """Go to `step`, which turns up tiles, and note `then` as the step that follows it.

    Unless the game's tiles are told, `step` is run at once.
    """
    _restock(state)
    state.step, state.resume = step, then
    if not state.tiles_are_told:
        step.finish(state)


def _resume(state: State) -> None:
    """Go back to the step that was interrupted."""
    state.step = state.resume
    state.resume = PHASE_OVER


def missing_from_row(state: State) -> i64:
    """Return how many more tiles will be turned up for the row (SET-6)."""
    room = state.ruleset.setup.row - total(state.face_up)
    return min(room, state.stack_size + total(state.discards))


class FillRow(TurnUp):
    """The step that turns up tiles until the row is full or none is left."""

    def play(self, state: State, move: i64) -> None:
        _take_from_stack(state, target_of(move))
        state.face_up[target_of(move)] += 1
        if total(state.face_up) < state.ruleset.setup.row and has_tile_to_turn_up(state):
            _restock(state)
        else:
            _resume(state)


def renew_row(state: State, then: Step) -> None:
    """Discard what is left of the row, turn up a new one, and go to `then` (SET-5, SET-6)."""
    for good in range(GOOD_COUNT):
        state.discards[good] += state.face_up[good]
        state.face_up[good] = 0
    if has_tile_to_turn_up(state):
        _turn_up(state, FILL_ROW, then)
    else:
        state.step = then


def can_draw(state: State) -> bool:
    """Return whether the player to act has a free island space, and a tile is left to draw."""
    return state.player.free_island > 0 and has_tile_to_turn_up(state)


def why_not_draw(state: State) -> Refusal | None:
    if can_draw(state):
        return None
    return Refusal("island-full" if state.player.free_island == 0 else "no-tile-left")


def draw(state: State) -> None:
    """Give the player the top tile, and then return to the present step (SET-2, X2-6)."""
    _turn_up(state, DRAW_TILE, state.step)


class DrawTile(TurnUp):
    """The step that turns up one tile for the player's island."""

    def play(self, state: State, move: i64) -> None:
        tile = target_of(move)
        _take_from_stack(state, tile)
        if state.observer:
            state.observer.note_draw(tile)
        if state.player.has(FOREST_HOUSE):  # X1-2
            state.drawn = tile
            state.step = LAY_DRAWN_TILE
        else:
            state.player.add_tiles(tile, 1)
            _resume(state)


def lay(state: State, move: i64) -> i64:
    """Put the tile of `move`, a `plant` or `forest` move, on the island of the player to act.

    Return the id of the tile as it lies there, which is FOREST for a `forest` move.
    """
    tile = FOREST if verb_of(move) == PLANT_FOREST else target_of(move)
    state.player.add_tiles(tile, 1)
    return tile


class LayDrawnTile(Step):
    """The step at which a forest-house's owner lays a drawn tile as a plantation or a forest."""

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
        _resume(state)


FILL_ROW: Final = FillRow("fill-row")
DRAW_TILE: Final = DrawTile("draw-tile")
LAY_DRAWN_TILE: Final = LayDrawnTile("lay-drawn-tile", NONE, "forest")


def _discardable(state: State) -> i64:
    """Return the set of tiles that the player may discard: any it has but quarries."""
    return kinds_in(state.player.tiles) & ~bit(QUARRY)


def offer_discards(state: State) -> None:
    """Offer a `discard` move for each kind of tile on the player's island, except quarries."""
    state.offer_each(DISCARD, _discardable(state))


def why_not_discard(state: State, move: i64) -> Refusal | None:
    tile = target_of(move)
    if verb_of(move) != DISCARD:
        return NOT_OPEN
    return None if contains(_discardable(state), tile) else Refusal("no-such-tile", place=tile)


def discard(state: State, tile: i64) -> None:
    """Remove one `tile` from the island of the player to act. A worker on it goes to San Juan.

    Among tiles of that kind, an empty one is taken first, then one with a colonist, and then one
    with a noble (X2-9).
    """
    player = state.player
    if player.workers_on(tile) == player.tiles[tile]:
        player.move_workers(tile, SAN_JUAN, 1, player.colonists_on(tile) == 0)
    player.add_tiles(tile, -1)
    if tile != FOREST:
        state.discards[tile] += 1
