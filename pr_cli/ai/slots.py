"""The numbering of the policy's outputs, which are called *slots*.

A move's slot is its own number. The numbers from OFF up are never legal moves that the network
knows, so they are used for two other kinds of slot: jobs on tiles (staffing.py), and bargains. The
weights depend on all these numbers.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.buildings import PRINTED_COST, PRINTED_VP
from pr_cli.core.components import FOREST, NONE
from pr_cli.core.moves import BUILD, OFF, PASS, verb_of
from pr_cli.core.ruleset import Ruleset

# From TILE_SLOTS on, each kind of tile has TILE_NUMBERS slots: one for working the first tile of
# that kind, one for the second, and so on.
TILE_SLOTS: Final[i64] = OFF
TILE_NUMBERS: Final[i64] = 6
_MAX_BARGAIN: Final[i64] = 6
_FIRST_BARGAIN_SLOT: Final[i64] = TILE_SLOTS + FOREST * TILE_NUMBERS
SLOT_LIMIT: Final[i64] = _FIRST_BARGAIN_SLOT + 2 * _MAX_BARGAIN + 1


def slot_of(move: i64) -> i64:
    """Return the slot by which the policy rates `move`.

    A verb that is newer than the network has no slots, so its moves are rated like `pass`. The
    search then tells them apart by the positions that they lead to.
    """
    return move if move < TILE_SLOTS else PASS


def bargain_slot(ruleset: Ruleset, slot: i64) -> i64:
    """Return the *bargain* slot for `slot`, which is the slot of a move that buys a building.

    A bargain slot stands for how much better or worse a buy house rules have made the building.

    The result is NONE if `slot` is no purchase, or if the building is as good a buy as printed. A
    point counts as two doubloons. All buildings share these slots, so what training learns from one
    house rule holds for the others.
    """
    if verb_of(slot) != BUILD:
        return NONE
    building = slot - BUILD
    points = ruleset.vp[building] - PRINTED_VP[building]
    bargain = 2 * points - (ruleset.cost[building] - PRINTED_COST[building])
    if bargain == 0:
        return NONE
    return _FIRST_BARGAIN_SLOT + _MAX_BARGAIN + max(min(bargain, _MAX_BARGAIN), -_MAX_BARGAIN)
