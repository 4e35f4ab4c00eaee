"""Setting up a new game (PRE-1, PRE-2)."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core import draft, tiles
from pr_cli.core.buildings import NOBLE_BUILDINGS, PLANTS
from pr_cli.core.components import NOBLES
from pr_cli.core.rng import seeded
from pr_cli.core.ruleset import Ruleset
from pr_cli.core.state import State

# Values that `violet` may have instead of a set of buildings.
BY_DRAFT: Final = -1
AT_RANDOM: Final = -2


def lay_out_buildings(state: State, violet: i64) -> None:
    """Put on the board the plants, the `violet` buildings and any of the nobles' (DRA-1, X2-1).

    `violet` is a set of buildings, or AT_RANDOM to draw them, or BY_DRAFT to start a draft. The
    buildings of the nobles' expansion are added only in a game with nobles.
    """
    always = PLANTS | (NOBLE_BUILDINGS if state.ruleset.nobles else 0)
    draft.bring_into_play(state, always & state.ruleset.format.buildings)
    if violet == BY_DRAFT:
        state.step = draft.PICK
    elif violet == AT_RANDOM:
        draft.draft_at_random(state)
    else:
        draft.bring_into_play(state, violet)


def new_state(ruleset: Ruleset, violet: i64, seed: i64, tiles_are_told: bool) -> State:
    """Return a game that is just set up. `flow.advance` takes it to its first decision.

    `violet` is as for `lay_out_buildings`. With `tiles_are_told` the caller names each tile that is
    turned up, instead of the generator.
    """
    setup = ruleset.setup
    state = State(ruleset, seeded(seed))
    state.tiles_are_told = tiles_are_told
    state.colonists = ruleset.colonists
    state.chips = ruleset.chips
    state.quarries = setup.quarries
    state.goods = setup.barrels[:]
    if ruleset.nobles:  # X2-3
        state.noble_ship = 1
        state.nobles = NOBLES - 1
    state.colonist_ship = ruleset.players - state.noble_ship

    plantations = setup.plantations[:]
    for seat in range(ruleset.players):
        player = state.players[seat]
        tile = setup.starting_tiles[seat]
        plantations[tile] -= 1
        player.add_tiles(tile, 1)
        player.doubloons = ruleset.doubloons[seat]
    tiles.shuffle_into_stack(state, plantations)
    lay_out_buildings(state, violet)
    tiles.renew_row(state, state.step)
    return state
