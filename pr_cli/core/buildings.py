"""The table of buildings. What each one does is written with the role that it changes."""

from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import set_of
from pr_cli.core.components import (
    COFFEE,
    GOOD_COUNT,
    INDIGO,
    NONE,
    SUGAR,
    TILE_COUNT,
    TILE_NAMES,
    TOBACCO,
)

# Place ids. The tiles come first. The order of legal moves, the champion's weights and users'
# policies all depend on them, so none ever changes: a new building takes the next free one.
SMALL_INDIGO_PLANT: Final = 7
SMALL_SUGAR_MILL: Final = 8
INDIGO_PLANT: Final = 9
SUGAR_MILL: Final = 10
TOBACCO_STORAGE: Final = 11
COFFEE_ROASTER: Final = 12
SMALL_MARKET: Final = 13
HACIENDA: Final = 14
CONSTRUCTION_HUT: Final = 15
SMALL_WAREHOUSE: Final = 16
HOSPICE: Final = 17
OFFICE: Final = 18
LARGE_MARKET: Final = 19
LARGE_WAREHOUSE: Final = 20
FACTORY: Final = 21
UNIVERSITY: Final = 22
HARBOR: Final = 23
WHARF: Final = 24
GUILD_HALL: Final = 25
RESIDENCE: Final = 26
FORTRESS: Final = 27
CUSTOMS_HOUSE: Final = 28
CITY_HALL: Final = 29
AQUEDUCT: Final = 30
FOREST_HOUSE: Final = 31
BLACK_MARKET: Final = 32
STOREHOUSE: Final = 33
GUESTHOUSE: Final = 34
TRADING_POST: Final = 35
CHURCH: Final = 36
SMALL_WHARF: Final = 37
LIGHTHOUSE: Final = 38
SPECIALTY_FACTORY: Final = 39
LIBRARY: Final = 40
UNION_HALL: Final = 41
CLOISTER: Final = 42
STATUE: Final = 43
LAND_OFFICE: Final = 44
CHAPEL: Final = 45
HUNTING_LODGE: Final = 46
ZONING_OFFICE: Final = 47
ROYAL_SUPPLIER: Final = 48
VILLA: Final = 49
JEWELER: Final = 50
ROYAL_GARDEN: Final = 51
SAN_JUAN: Final[i64] = 52
PLACE_COUNT: Final[i64] = 53  # written out, so that the compiler can use it as a constant

LARGE_COLUMN: Final = 4


class Building:
    """The figures that are printed on a building.

    `circles` is how many workers it holds. `column` is its column on the board, from 1 to 4, which
    is also the most quarries that count towards its price. `good` is what it processes, or NONE.
    """

    def __init__(
        self,
        id: int,
        name: str,
        cost: int,
        vp: int,
        circles: int,
        column: int,
        copies: int,
        good: int = NONE,
    ) -> None:
        self.id = id
        self.name = name
        self.cost = cost
        self.vp = vp
        self.circles = circles
        self.column = column
        self.spaces = 2 if column == LARGE_COLUMN else 1
        self.copies = copies
        self.good = good


# fmt: off
# id, name, cost, VP, circles, column, copies, good made
_PLANTS: Final = [
    Building( 7, "small-indigo-plant",  1, 1, 1, 1, 4, INDIGO),
    Building( 8, "small-sugar-mill",    2, 1, 1, 1, 4, SUGAR),
    Building( 9, "indigo-plant",        3, 2, 3, 2, 3, INDIGO),
    Building(10, "sugar-mill",          4, 2, 3, 2, 3, SUGAR),
    Building(11, "tobacco-storage",     5, 3, 3, 3, 3, TOBACCO),
    Building(12, "coffee-roaster",      6, 3, 2, 3, 3, COFFEE),
]
_BASE_VIOLET: Final = [
    Building(13, "small-market",        1, 1, 1, 1, 2),
    Building(14, "hacienda",            2, 1, 1, 1, 2),
    Building(15, "construction-hut",    2, 1, 1, 1, 2),
    Building(16, "small-warehouse",     3, 1, 1, 1, 2),
    Building(17, "hospice",             4, 2, 1, 2, 2),
    Building(18, "office",              5, 2, 1, 2, 2),
    Building(19, "large-market",        5, 2, 1, 2, 2),
    Building(20, "large-warehouse",     6, 2, 1, 2, 2),
    Building(21, "factory",             7, 3, 1, 3, 2),
    Building(22, "university",          8, 3, 1, 3, 2),
    Building(23, "harbor",              8, 3, 1, 3, 2),
    Building(24, "wharf",               9, 3, 1, 3, 2),
    Building(25, "guild-hall",         10, 4, 1, 4, 1),
    Building(26, "residence",          10, 4, 1, 4, 1),
    Building(27, "fortress",           10, 4, 1, 4, 1),
    Building(28, "customs-house",      10, 4, 1, 4, 1),
    Building(29, "city-hall",          10, 4, 1, 4, 1),
]
_NEW: Final = [
    Building(30, "aqueduct",            1, 1, 1, 1, 2),
    Building(31, "forest-house",        2, 1, 1, 1, 2),
    Building(32, "black-market",        2, 1, 1, 1, 2),
    Building(33, "storehouse",          3, 1, 1, 1, 2),
    Building(34, "guesthouse",          4, 2, 2, 2, 2),
    Building(35, "trading-post",        5, 2, 1, 2, 2),
    Building(36, "church",              5, 2, 1, 2, 2),
    Building(37, "small-wharf",         6, 2, 1, 2, 2),
    Building(38, "lighthouse",          7, 3, 1, 3, 2),
    Building(39, "specialty-factory",   8, 3, 1, 3, 2),
    Building(40, "library",             8, 3, 1, 3, 2),
    Building(41, "union-hall",          9, 3, 1, 3, 2),
    Building(42, "cloister",           10, 4, 1, 4, 1),
    Building(43, "statue",             10, 8, 0, 4, 1),
]
_NOBLES: Final = [
    Building(44, "land-office",         2, 1, 1, 1, 2),
    Building(45, "chapel",              3, 1, 1, 1, 2),
    Building(46, "hunting-lodge",       4, 2, 1, 2, 2),
    Building(47, "zoning-office",       5, 2, 1, 2, 2),
    Building(48, "royal-supplier",      6, 2, 1, 2, 2),
    Building(49, "villa",               7, 3, 1, 3, 2),
    Building(50, "jeweler",             8, 3, 1, 3, 2),
    Building(51, "royal-garden",       10, 4, 1, 4, 1),
]
# fmt: on

_TABLE: Final = _PLANTS + _BASE_VIOLET + _NEW + _NOBLES
BUILDINGS: Final[dict[int, Building]] = {row.id: row for row in _TABLE}
BUILDING_IDS: Final[dict[str, int]] = {row.name: row.id for row in _TABLE}
_NAMES: Final[dict[int, str]] = {
    **dict(enumerate(TILE_NAMES)),
    **{row.id: row.name for row in _TABLE},
    SAN_JUAN: "san-juan",
}
assert len(_NAMES) == TILE_COUNT + len(_TABLE) + 1, "two places have the same id"
assert sorted(_NAMES) == list(range(PLACE_COUNT)), "place ids must run from 0 to PLACE_COUNT - 1"
assert len(_NAMES) <= 63, "a set of places must fit an i64, and target 63 is the mayor's switch"
PLACE_NAMES: Final[list[str]] = [_NAMES[place] for place in range(PLACE_COUNT)]


def by_place(figure: Callable[[Building], int]) -> vec[i64]:
    """Return an array by place id, with `figure(building)` for each building and 0 elsewhere."""
    return vec[i64]([figure(BUILDINGS[p]) if p in BUILDINGS else 0 for p in range(PLACE_COUNT)])


# House rules can change costs and VP, so the rules read `Ruleset.cost` and `Ruleset.vp`. The draft
# uses the printed cost, to give out the places on the board.
PRINTED_COST: Final = by_place(lambda row: row.cost)
PRINTED_VP: Final = by_place(lambda row: row.vp)
CIRCLES: Final = by_place(lambda row: row.circles)
COLUMN: Final = by_place(lambda row: row.column)
SPACES: Final = by_place(lambda row: row.spaces)


def sets_of_buildings(count: int, belongs: Callable[[int, int], bool]) -> vec[i64]:
    """Return `count` sets of buildings: set `n` has those for which `belongs(building, n)`."""
    return vec[i64]([set_of([b for b in BUILDINGS if belongs(b, n)]) for n in range(count)])


PLANTS_FOR: Final = sets_of_buildings(
    GOOD_COUNT, lambda building, good: BUILDINGS[building].good == good
)
IN_COLUMN: Final = sets_of_buildings(
    LARGE_COLUMN + 1, lambda building, column: COLUMN[building] == column
)

ALL_BUILDINGS: Final[i64] = set_of(BUILDINGS)
PLANTS: Final[i64] = set_of([row.id for row in _PLANTS])
SMALL_PLANTS: Final[i64] = set_of([SMALL_INDIGO_PLANT, SMALL_SUGAR_MILL])
BASE_VIOLET: Final[i64] = set_of([row.id for row in _BASE_VIOLET])
NEW_BUILDINGS: Final[i64] = set_of([row.id for row in _NEW])
NOBLE_BUILDINGS: Final[i64] = set_of([row.id for row in _NOBLES])
PRODUCTION: Final[i64] = PLANTS | set_of([JEWELER])  # X2-12
LARGE: Final[i64] = IN_COLUMN[LARGE_COLUMN]
