"""Reading one player of a position."""

from pr_cli.core.bits import contains, set_of
from pr_cli.core.builder import fits
from pr_cli.core.buildings import BUILDING_IDS, BUILDINGS, PLACE_NAMES, SAN_JUAN
from pr_cli.core.components import CITY_SPACES, GOOD_NAMES, ISLAND_SPACES, NOBLES, TILE_NAMES
from pr_cli.core.player import Player
from pr_cli.core.state import State
from pr_cli.util.fields import Field

# Far above what a game reaches, and far below where the core's 64-bit numbers would wrap.
MAX_AMOUNT = 1_000_000
PLAYER_KEYS = ("doubloons", "vp", "goods", "island", "city", "off", "colonists", "nobles")


def read_buildings(field: Field, allowed: int, otherwise: str) -> list[int]:
    """Return the buildings that `field` lists, which must differ and be in the bit set `allowed`.

    `otherwise` ends the error message for a building that is not allowed, as in "harbor is not in
    the player's city".
    """
    names = list(BUILDING_IDS)
    buildings = [BUILDING_IDS[names[index]] for index in field.distinct_ids(names, "building")]
    for building in buildings:
        if not contains(allowed, building):
            field.refuse(f"{PLACE_NAMES[building]} is {otherwise}")
    return buildings


def read_workers(state: State, player: Player, field: Field, noble: bool) -> None:
    """Give `player` the colonists, or if `noble` the nobles, that `field` counts by place."""
    for place, entry in field.entries(PLACE_NAMES, "place").items():
        name = PLACE_NAMES[place]
        most = NOBLES if noble else state.ruleset.colonists + state.ruleset.players
        count = entry.integer(0, most, 0)
        if count and noble and not state.ruleset.nobles:
            entry.refuse("there are no nobles unless rules.nobles is true")
        if count and place in BUILDINGS and not player.owns(place):
            entry.refuse(f"the player does not own {name}")
        wanted = player.workers_on(place) + count
        if place != SAN_JUAN and wanted > player.circles_on(place):
            entry.refuse(f"{wanted} on {name}, which has room for {player.circles_on(place)}")
        player.add_workers(place, count, noble)


def read_player(state: State, player: Player, fields: dict[str, Field]) -> None:
    """Fill in `player`, who owns nothing yet, from `fields`, which has the PLAYER_KEYS."""
    player.doubloons = fields["doubloons"].integer(0, MAX_AMOUNT, 0)
    player.chips = fields["vp"].integer(0, MAX_AMOUNT, 0)
    for good, entry in fields["goods"].entries(GOOD_NAMES, "good").items():
        player.goods[good] = entry.integer(0, state.ruleset.setup.barrels[good], 0)

    for tile, entry in fields["island"].entries(TILE_NAMES, "tile").items():
        player.add_tiles(tile, entry.integer(0, MAX_AMOUNT, 0))
    if player.free_island < 0:
        tiles = ISLAND_SPACES - player.free_island
        fields["island"].refuse(f"{tiles} tiles, but an island has {ISLAND_SPACES} spaces")

    for building in read_buildings(fields["city"], state.in_play, "not in play under these rules"):
        if not fits(player, building):
            fields["city"].refuse(f"the buildings take more than the {CITY_SPACES} spaces")
        player.add_building(building)
    player.off = set_of(read_buildings(fields["off"], player.city, "not in the player's city"))

    read_workers(state, player, fields["colonists"], noble=False)
    read_workers(state, player, fields["nobles"], noble=True)
