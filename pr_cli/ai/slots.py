"""The policy's outputs. A move's slot is its number, and these come after the moves."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.buildings import PRINTED_COST, PRINTED_VP
from pr_cli.core.components import FOREST, NONE
from pr_cli.core.moves import BUILD, OFF, PASS, verb_of
from pr_cli.core.ruleset import Ruleset

# For each kind of tile, a slot for working the first of them, the second, and so on.
TILE_SLOTS: Final[i64] = OFF
TILE_NUMBERS: Final[i64] = 6
_BEST_BARGAIN: Final[i64] = 6
_BARGAIN_SLOTS: Final[i64] = TILE_SLOTS + FOREST * TILE_NUMBERS
SLOT_LIMIT: Final[i64] = _BARGAIN_SLOTS + 2 * _BEST_BARGAIN + 1


def slot_of(move: i64) -> i64:
    """Return the slot by which the policy rates `move`.

    A verb that is newer than the network has no slots, so its moves are rated like `pass`. The
    search then tells them apart by the positions that they lead to.
    """
    return move if move < TILE_SLOTS else PASS


def bargain_slot(ruleset: Ruleset, slot: i64) -> i64:
    """A slot for how much better or worse a buy than printed a building is, or NONE.

    All buildings share these, so what one house rule teaches holds for the others.
    """
    if verb_of(slot) != BUILD:
        return NONE
    building = slot - BUILD
    points = ruleset.vp[building] - PRINTED_VP[building]
    bargain = 2 * points - (ruleset.cost[building] - PRINTED_COST[building])
    if bargain == 0:
        return NONE
    return _BARGAIN_SLOTS + _BEST_BARGAIN + max(min(bargain, _BEST_BARGAIN), -_BEST_BARGAIN)
