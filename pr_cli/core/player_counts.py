"""The printed figures that depend on the number of players (section 2 of the rules)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import set_of
from pr_cli.core.buildings import Building, by_place
from pr_cli.core.components import CORN, INDIGO, NONE, PROSPECTOR


class Setup:
    """The printed figures for one number of players.

    Each player starts with `doubloons`, and with the tile that `starting_tiles` has for their seat.
    `colonists`, `chips` and `quarries` count the supply. `plantations` and `barrels` have the
    game's total for each good, and `copies` has it for each building. `ships` has the cargo ships'
    sizes, and `row` is the number of face-up plantations.
    """

    def __init__(
        self,
        *,
        starting_tiles: list[int],
        doubloons: int,
        colonists: int,
        chips: int,
        ships: list[int],
        prospectors: int,
        plantations: list[int],
        quarries: int,
        barrels: list[int],
    ) -> None:
        players = len(starting_tiles)
        self.starting_tiles = vec[i64](starting_tiles)
        self.doubloons: i64 = doubloons
        self.colonists: i64 = colonists  # in the supply; those on the ship are extra
        self.chips: i64 = chips
        self.ships = vec[i64](ships)
        self.roles: i64 = set_of(range(PROSPECTOR + prospectors))
        self.roles_a_round: i64 = 6 if players == 2 else players  # TWO-1
        self.plantations = vec[i64](plantations)
        self.row: i64 = players + 1
        self.quarries: i64 = quarries
        self.barrels = vec[i64](barrels)
        self.copies = by_place(lambda building: _copies(building, players))


def _copies(building: Building, players: int) -> int:
    """Return how many copies of `building` a game of `players` has."""
    if players == 2:
        return 1 if building.good == NONE else 2
    return building.copies


_PLANTATIONS: Final = [10, 12, 11, 9, 8]
_BARRELS: Final = [10, 11, 11, 9, 9]

SETUPS: Final = {
    2: Setup(
        starting_tiles=[INDIGO, CORN],
        doubloons=3,
        colonists=40,
        chips=65,
        ships=[4, 6],
        prospectors=1,
        plantations=[7, 9, 8, 6, 5],
        quarries=5,
        barrels=[8, 9, 9, 7, 7],
    ),
    3: Setup(
        starting_tiles=[INDIGO, INDIGO, CORN],
        doubloons=2,
        colonists=55,
        chips=75,
        ships=[4, 5, 6],
        prospectors=0,
        plantations=_PLANTATIONS,
        quarries=8,
        barrels=_BARRELS,
    ),
    4: Setup(
        starting_tiles=[INDIGO, INDIGO, CORN, CORN],
        doubloons=3,
        colonists=75,
        chips=100,
        ships=[5, 6, 7],
        prospectors=1,
        plantations=_PLANTATIONS,
        quarries=8,
        barrels=_BARRELS,
    ),
    5: Setup(
        starting_tiles=[INDIGO, INDIGO, INDIGO, CORN, CORN],
        doubloons=4,
        colonists=95,
        chips=122,
        ships=[6, 7, 8],
        prospectors=2,
        plantations=_PLANTATIONS,
        quarries=8,
        barrels=_BARRELS,
    ),
}
