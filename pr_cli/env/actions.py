"""The one action space: every move that can be legal, whatever the rules and the player count.

Trained policies depend on these numbers, so a later move can only be added at the end.
"""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pr_cli.api.notation import MOVES, SWITCHES, IllegalMove, Move
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.env.layout import PLACES
from pr_cli.util.spelling import quoted


def _arrival(move: Move) -> int:
    """The moves of a later building follow all those that were there before it."""
    return max(BUILDING_IDS.get(move.building or "", 0), PLACES - 1)


_ANSWERS = [move for move in MOVES.values() if move.verb not in (*SWITCHES, "reveal")]
ACTIONS: tuple[Move, ...] = tuple(sorted(_ANSWERS, key=_arrival))
_NUMBERS = {move: number for number, move in enumerate(ACTIONS)}


def mask_of(legal: Iterable[Move]) -> NDArray[np.int8]:
    """1 for each legal action, in the type that `Discrete.sample` asks for."""
    mask = bytearray(len(ACTIONS))
    for move in legal:
        mask[_NUMBERS[move]] = 1
    return np.frombuffer(mask, np.int8)


def move_of(action: Any) -> Move:
    """The move that an action stands for. NumPy's and PyTorch's integers will do."""
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(ACTIONS):
        raise IllegalMove(
            f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {quoted(action)}"
        )
    return ACTIONS[number]
