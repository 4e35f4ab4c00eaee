"""Where each figure stands in an observation: the table's block, then five blocks of seats.

Trained policies depend on every offset. docs/environment.md says what the fields mean.
"""

from pr_cli.core.builder import PAYMENT_NAMES
from pr_cli.core.buildings import HACIENDA, LAND_OFFICE, SMALL_WHARF, WHARF
from pr_cli.core.components import ENDING_NAMES, GOOD_COUNT, ROLE_COUNT, TILE_COUNT
from pr_cli.core.player_counts import SETUPS

DECISIONS = (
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
ONCE_A_PHASE = (HACIENDA, WHARF, SMALL_WHARF, LAND_OFFICE)
SHIPS = max(len(setup.ships) for setup in SETUPS.values())
HIGHEST = 255
# The ids that have cells. A later building needs fields of its own, after all of these.
PLACES = 53
BUILDINGS = 45


class Block:
    """Fields laid end to end."""

    def __init__(self, **lengths: int) -> None:
        self.lengths = lengths
        self.start: dict[str, int] = {}
        self.size = 0
        for name, length in lengths.items():
            self.start[name] = self.size
            self.size += length


TABLE = Block(
    rules=3,
    round=1,
    ending=len(ENDING_NAMES),
    decision=len(DECISIONS),
    role=ROLE_COUNT,
    free_roles=ROLE_COUNT,
    role_doubloons=ROLE_COUNT,
    face_up=GOOD_COUNT,
    unseen=GOOD_COUNT,
    discard=GOOD_COUNT,
    trading_house=GOOD_COUNT,
    ship_sizes=SHIPS,
    ship_loads=SHIPS * GOOD_COUNT,
    arriving=2,
    supply=4,
    supply_goods=GOOD_COUNT,
    in_play=BUILDINGS,
    copies_left=BUILDINGS,
    drawn=GOOD_COUNT,
    buying=BUILDINGS,
    owed=1,
    paid_with=len(PAYMENT_NAMES),
    kinds=GOOD_COUNT,
    saved=GOOD_COUNT,
    loading=4,
)
SEAT = Block(
    seated=1,
    governor=1,
    chooser=1,
    deciding=1,
    doubloons=1,
    vp_known=1,
    vp=1,
    library_spent=1,
    used=len(ONCE_A_PHASE),
    goods=GOOD_COUNT,
    island=TILE_COUNT,
    city=BUILDINGS,
    workers=PLACES,
    nobles=PLACES,
)
SIZE = TABLE.size + max(SETUPS) * SEAT.size
