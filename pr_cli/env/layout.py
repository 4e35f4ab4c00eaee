"""The offset of each field in an observation: a block for the table, then one for each seat.

Trained policies depend on every offset, so none may move when the game gains a rule.
docs/environment.md says what the fields mean.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.buildings import HACIENDA, LAND_OFFICE, SMALL_WHARF, WHARF
from pr_cli.core.components import GOOD_COUNT, TILE_COUNT

DECISIONS: Final = (
    "role",
    "settler",
    "mayor",
    "builder",
    "craftsman",
    "trader",
    "captain",
    "storage",
    "draft",
    "forest",
    "arrival",
    "guest",
    "black-market",
    "land-office",
    "small-wharf",
    "hunting-lodge",
    "royal-supplier",
)
ONCE_A_PHASE: Final = (HACIENDA, WHARF, SMALL_WHARF, LAND_OFFICE)
HIGHEST: Final = 255
# How many of each thing have cells. These stay as they are when the game gains more.
PLACES: Final = 53
BUILDINGS: Final = 45
ROLES: Final = 8
ENDINGS: Final = 4
PAYMENTS: Final = 3
SHIPS: Final = 3
SEATS: Final = 5


class _Block:
    """A counter that gives consecutive fields their offsets."""

    def __init__(self) -> None:
        self.size: i64 = 0

    def field(self, length: i64 = 1) -> i64:
        """Add a field of `length` cells, and return its offset in the block."""
        self.size += length
        return self.size - length


_table = _Block()
RULES: Final = _table.field(3)
ROUND: Final = _table.field()
ENDING: Final = _table.field(ENDINGS)
DECISION: Final = _table.field(len(DECISIONS))
ROLE: Final = _table.field(ROLES)
FREE_ROLES: Final = _table.field(ROLES)
ROLE_DOUBLOONS: Final = _table.field(ROLES)
FACE_UP: Final = _table.field(GOOD_COUNT)
UNSEEN: Final = _table.field(GOOD_COUNT)
DISCARD: Final = _table.field(GOOD_COUNT)
TRADING_HOUSE: Final = _table.field(GOOD_COUNT)
SHIP_SIZES: Final = _table.field(SHIPS)
SHIP_LOADS: Final = _table.field(SHIPS * GOOD_COUNT)
ARRIVING: Final = _table.field(2)
SUPPLY: Final = _table.field(4)
SUPPLY_GOODS: Final = _table.field(GOOD_COUNT)
IN_PLAY: Final = _table.field(BUILDINGS)
COPIES_LEFT: Final = _table.field(BUILDINGS)
DRAWN: Final = _table.field(GOOD_COUNT)
BUYING: Final = _table.field(BUILDINGS)
OWED: Final = _table.field()
PAID_WITH: Final = _table.field(PAYMENTS)
KINDS: Final = _table.field(GOOD_COUNT)
SAVED: Final = _table.field(GOOD_COUNT)
LOADING: Final = _table.field(4)
TABLE_SIZE: Final = _table.size

_seat = _Block()
SEATED: Final = _seat.field()
GOVERNOR: Final = _seat.field()
CHOOSER: Final = _seat.field()
DECIDING: Final = _seat.field()
DOUBLOONS: Final = _seat.field()
VP_KNOWN: Final = _seat.field()
VP: Final = _seat.field()
LIBRARY_SPENT: Final = _seat.field()
USED: Final = _seat.field(len(ONCE_A_PHASE))
GOODS: Final = _seat.field(GOOD_COUNT)
ISLAND: Final = _seat.field(TILE_COUNT)
CITY: Final = _seat.field(BUILDINGS)
WORKERS: Final = _seat.field(PLACES)
NOBLES: Final = _seat.field(PLACES)
SEAT_SIZE: Final = _seat.size

SIZE: Final[i64] = TABLE_SIZE + SEATS * SEAT_SIZE
