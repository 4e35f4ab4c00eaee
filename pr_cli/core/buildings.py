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

# Place ids, in the order of the table below. The tiles come first.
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
PLACE_COUNT: Final[i64] = 53

LARGE_COLUMN: Final = 4


class Building:
    """What is printed on a building. Its column on the board is also its quarry cap."""

    def __init__(
        self,
        name: str,
        cost: int,
        vp: int,
        circles: int,
        column: int,
        copies: int,
        effect: str,
        good: int = NONE,
    ) -> None:
        self.name = name
        self.cost = cost
        self.vp = vp
        self.circles = circles
        self.column = column
        self.spaces = 2 if column == LARGE_COLUMN else 1
        self.copies = copies
        self.effect = effect
        self.good = good


# fmt: off
_TABLE: Final = [
    # name, cost, VP, circles, column, copies, effect, good made
    Building("small-indigo-plant",  1, 1, 1, 1, 4, "makes indigo", INDIGO),
    Building("small-sugar-mill",    2, 1, 1, 1, 4, "makes sugar", SUGAR),
    Building("indigo-plant",        3, 2, 3, 2, 3, "makes up to 3 indigo", INDIGO),
    Building("sugar-mill",          4, 2, 3, 2, 3, "makes up to 3 sugar", SUGAR),
    Building("tobacco-storage",     5, 3, 3, 3, 3, "makes up to 3 tobacco", TOBACCO),
    Building("coffee-roaster",      6, 3, 2, 3, 3, "makes up to 2 coffee", COFFEE),
    Building("small-market",        1, 1, 1, 1, 2, "+1 doubloon a sale"),
    Building("hacienda",            2, 1, 1, 1, 2, "an extra tile from the stack"),
    Building("construction-hut",    2, 1, 1, 1, 2, "may settle a quarry"),
    Building("small-warehouse",     3, 1, 1, 1, 2, "keeps one whole kind"),
    Building("hospice",             4, 2, 1, 2, 2, "a colonist with a settled tile"),
    Building("office",              5, 2, 1, 2, 2, "sells a kind already sold"),
    Building("large-market",        5, 2, 1, 2, 2, "+2 doubloons a sale"),
    Building("large-warehouse",     6, 2, 1, 2, 2, "keeps two whole kinds"),
    Building("factory",             7, 3, 1, 3, 2, "doubloons for kinds produced"),
    Building("university",          8, 3, 1, 3, 2, "a colonist with a new building"),
    Building("harbor",              8, 3, 1, 3, 2, "+1 VP a load"),
    Building("wharf",               9, 3, 1, 3, 2, "a private ship for one kind"),
    Building("guild-hall",         10, 4, 1, 4, 1, "VP for production buildings"),
    Building("residence",          10, 4, 1, 4, 1, "4 to 7 VP for tiles"),
    Building("fortress",           10, 4, 1, 4, 1, "1 VP per 3 colonists"),
    Building("customs-house",      10, 4, 1, 4, 1, "1 VP per 4 chips"),
    Building("city-hall",          10, 4, 1, 4, 1, "1 VP a violet building"),
    Building("aqueduct",            1, 1, 1, 1, 2, "big plants: +1 indigo, sugar"),
    Building("forest-house",        2, 1, 1, 1, 2, "forests: 1 off prices per 2"),
    Building("black-market",        2, 1, 1, 1, 2, "covers 3 missing doubloons"),
    Building("storehouse",          3, 1, 1, 1, 2, "keeps 3 more barrels"),
    Building("guesthouse",          4, 2, 2, 2, 2, "guests move between mayors"),
    Building("trading-post",        5, 2, 1, 2, 2, "a private buyer"),
    Building("church",              5, 2, 1, 2, 2, "up to 2 VP for building"),
    Building("small-wharf",         6, 2, 1, 2, 2, "ships any barrels, 1 VP per 2"),
    Building("lighthouse",          7, 3, 1, 3, 2, "+1 doubloon a load"),
    Building("specialty-factory",   8, 3, 1, 3, 2, "doubloons for one kind in bulk"),
    Building("library",             8, 3, 1, 3, 2, "doubles privileges"),
    Building("union-hall",          9, 3, 1, 3, 2, "1 VP a pair of like barrels"),
    Building("cloister",           10, 4, 1, 4, 1, "VP for sets of 3 like tiles"),
    Building("statue",             10, 8, 0, 4, 1, "its printed VP only"),
    Building("land-office",         2, 1, 1, 1, 2, "buys a tile; noble: sells one"),
    Building("chapel",              3, 1, 1, 1, 2, "1 doubloon; noble: 1 VP"),
    Building("hunting-lodge",       4, 2, 1, 2, 2, "clears a tile; noble: 2 VP"),
    Building("zoning-office",       5, 2, 1, 2, 2, "1 off small; noble: 2 off large"),
    Building("royal-supplier",      6, 2, 1, 2, 2, "a barrel a noble, for 1 VP each"),
    Building("villa",               7, 3, 1, 3, 2, "a noble each mayor phase"),
    Building("jeweler",             8, 3, 1, 3, 2, "1 doubloon a noble"),
    Building("royal-garden",       10, 4, 1, 4, 1, "1 more VP a noble"),
]
# fmt: on

BUILDINGS: Final[dict[int, Building]] = dict(enumerate(_TABLE, TILE_COUNT))
BUILDING_IDS: Final[dict[str, int]] = {row.name: place for place, row in BUILDINGS.items()}
PLACE_NAMES: Final[list[str]] = [*TILE_NAMES, *[row.name for row in _TABLE], "san-juan"]


def _by_place(figures: list[int]) -> vec[i64]:
    """A column of the table as an array that place ids index; tiles and San Juan have 0."""
    return vec[i64]([0] * TILE_COUNT + figures + [0])


# The draft's places go by the printed cost (DRA-2). What a building costs is `Options.cost`.
PRINTED_COST: Final = _by_place([row.cost for row in _TABLE])
VP: Final = _by_place([row.vp for row in _TABLE])
CIRCLES: Final = _by_place([row.circles for row in _TABLE])
COLUMN: Final = _by_place([row.column for row in _TABLE])
SPACES: Final = _by_place([row.spaces for row in _TABLE])

HIGHEST_COST: Final[i64] = max(row.cost for row in _TABLE)


def sets_of_buildings(count: int, belongs: Callable[[int, int], bool]) -> vec[i64]:
    """For each number below `count`, the set of the buildings that belong with it."""
    return vec[i64]([set_of([b for b in BUILDINGS if belongs(b, n)]) for n in range(count)])


PLANTS_FOR: Final = sets_of_buildings(
    GOOD_COUNT, lambda building, good: BUILDINGS[building].good == good
)
IN_COLUMN: Final = sets_of_buildings(
    LARGE_COLUMN + 1, lambda building, column: COLUMN[building] == column
)

ALL_BUILDINGS: Final[i64] = set_of(BUILDINGS)
PLANTS: Final[i64] = set_of(range(SMALL_INDIGO_PLANT, COFFEE_ROASTER + 1))
SMALL_PLANTS: Final[i64] = set_of([SMALL_INDIGO_PLANT, SMALL_SUGAR_MILL])
BASE_VIOLET: Final[i64] = set_of(range(SMALL_MARKET, CITY_HALL + 1))
NEW_BUILDINGS: Final[i64] = set_of(range(AQUEDUCT, STATUE + 1))
NOBLE_BUILDINGS: Final[i64] = set_of(range(LAND_OFFICE, ROYAL_GARDEN + 1))
PRODUCTION: Final[i64] = PLANTS | set_of([JEWELER])  # X2-12
LARGE: Final[i64] = IN_COLUMN[LARGE_COLUMN]
