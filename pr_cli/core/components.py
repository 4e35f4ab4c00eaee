"""Goods, tiles, roles and endings: their ids, names and figures.

A *place* is anywhere a colonist can stand. Tiles, buildings and San Juan share one range of place
ids, and a good has the id of its plantation.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import with_member

NONE: Final[i64] = -1

CORN: Final = 0
INDIGO: Final = 1
SUGAR: Final = 2
TOBACCO: Final = 3
COFFEE: Final = 4
QUARRY: Final = 5
FOREST: Final[i64] = 6
GOOD_COUNT: Final[i64] = 5
TILE_COUNT: Final[i64] = 7
GOOD_NAMES: Final = ("corn", "indigo", "sugar", "tobacco", "coffee")
TILE_NAMES: Final = (*GOOD_NAMES, "quarry", "forest")
GOOD_PRICE: Final = vec[i64]([0, 1, 2, 3, 4])

SETTLER: Final = 0
MAYOR: Final = 1
BUILDER: Final = 2
CRAFTSMAN: Final = 3
TRADER: Final = 4
CAPTAIN: Final = 5
PROSPECTOR: Final = 6
PROSPECTOR_2: Final = 7
ROLE_NAMES: Final = (
    "settler",
    "mayor",
    "builder",
    "craftsman",
    "trader",
    "captain",
    "prospector",
    "prospector-2",
)
ROLE_COUNT: Final[i64] = len(ROLE_NAMES)

OUT_OF_COLONISTS: Final = 0
OUT_OF_CHIPS: Final = 1
FULL_CITY: Final = 2
ROUND_LIMIT: Final = 3
ENDING_NAMES: Final = ("colonists", "vp", "city", "round-limit")

ISLAND_SPACES: Final[i64] = 12
CITY_SPACES: Final[i64] = 12
TRADING_HOUSE_SPACES: Final = 4
NOBLES: Final = 20
LAST_ROUND: Final = 100


def phase_of(role: i64) -> i64:
    """Return the role whose phase `role` starts: itself, except that the prospectors share one."""
    return PROSPECTOR if role == PROSPECTOR_2 else role


def total(counts: vec[i64]) -> i64:
    result: i64 = 0
    for count in counts:
        result += count
    return result


def kinds_in(counts: vec[i64]) -> i64:
    """Return the bit set of the indices at which `counts` is above zero.

    For barrels counted by good, for example, that is the set of the goods that are held.
    """
    kinds: i64 = 0
    for kind in range(len(counts)):
        kinds = with_member(kinds, kind, counts[kind] > 0)
    return kinds
