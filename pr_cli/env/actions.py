"""The one action space: every move that can be legal, whatever the rules and the player count.

Trained policies depend on these numbers, so a later move can only be added at the end.
"""

import operator
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.api.notation import CODES, MOVES, SWITCHES, IllegalMove, Move
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.core.components import NONE
from pr_cli.core.moves import MOVE_LIMIT
from pr_cli.env.layout import PLACES
from pr_cli.util.spelling import quoted


def _arrival(move: Move) -> int:
    """The moves of a later building follow all those that were there before it."""
    return max(BUILDING_IDS.get(move.building or "", 0), PLACES - 1)


_ANSWERS = [move for move in MOVES.values() if move.verb not in (*SWITCHES, "reveal")]
ACTIONS: tuple[Move, ...] = tuple(sorted(_ANSWERS, key=_arrival))
CODE_BY_ACTION: vec[i64] = vec[i64]([CODES[move] for move in ACTIONS])
_NUMBERS = {code: number for number, code in enumerate(CODE_BY_ACTION)}
ACTION_BY_CODE: vec[i64] = vec[i64]([_NUMBERS.get(code, NONE) for code in range(MOVE_LIMIT)])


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
