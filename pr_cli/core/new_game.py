"""Setting up a new game (PRE-1, PRE-2)."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core import draft, tiles
from pr_cli.core.buildings import NOBLE_BUILDINGS, PLANTS
from pr_cli.core.components import CORN, NOBLES
from pr_cli.core.rng import seeded
from pr_cli.core.state import Options, State

# In place of a set of violet buildings.
BY_DRAFT: Final = -1
AT_RANDOM: Final = -2


def lay_out_buildings(state: State, violet: i64) -> None:
    """DRA-1, X2-1."""
    draft.bring_into_play(state, PLANTS | (NOBLE_BUILDINGS if state.options.nobles else 0))
    if violet == BY_DRAFT:
        state.step = draft.PICK
    elif violet == AT_RANDOM:
        draft.draft_at_random(state)
    else:
        draft.bring_into_play(state, violet)


def new_state(options: Options, violet: i64, seed: i64) -> State:
    """A game just set up, for `flow.advance` to take to its first decision."""
    setup = options.setup
    state = State(options, seeded(seed))
    state.colonists = setup.colonists
    state.chips = setup.chips
    state.quarries = setup.quarries
    state.goods = setup.barrels[:]
    if options.nobles:  # X2-3
        state.noble_ship = 1
        state.nobles = NOBLES - 1
    state.colonist_ship = options.players - state.noble_ship

    plantations = setup.plantations[:]
    for seat in range(options.players):
        player = state.players[seat]
        tile = setup.starting_tiles[seat]
        plantations[tile] -= 1
        player.add_tiles(tile, 1)
        player.doubloons = setup.doubloons
        if options.balanced and tile == CORN:  # BAL-1
            player.doubloons -= 1
    tiles.shuffle_into_stack(state, plantations)
    tiles.renew_row(state)
    lay_out_buildings(state, violet)
    return state
