"""The one action space: every move that can be legal, whatever the rules and the player count.

An *action* is an index of ACTIONS, and a *code* is the core's number for the same move. Trained
policies depend on the actions, so a new move can only be added at the end.
"""

import operator
from collections.abc import Sequence
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.api.notation import CODES, MOVES, SWITCHES, IllegalMove, Move
from pr_cli.core.components import NONE
from pr_cli.core.moves import MOVE_LIMIT
from pr_cli.util.spelling import quoted

# The ids of the buildings, roles and verbs that were added after the first actions were numbered,
# oldest first. A single new move may be given in full. Only ever append to this.
ADDITIONS: tuple[str, ...] = ()
_FIRST_ACTIONS = 478


def numbered(moves: Sequence[Move], additions: Sequence[str]) -> tuple[Move, ...]:
    """Return `moves` in the order of their action numbers.

    The original moves come first, and then those of each of `additions` in turn. A new move that
    no addition accounts for would shift the others' numbers, so it raises a RuntimeError.
    """

    def newest_addition(move: Move) -> int:
        words = [move, *move.split()]
        return max([age for age, name in enumerate(additions, 1) if name in words], default=0)

    original = [move for move in moves if newest_addition(move) == 0]
    if len(original) != _FIRST_ACTIONS:
        raise RuntimeError(
            f"the game has {len(original)} moves where {_FIRST_ACTIONS} have action numbers: "
            "append each new building, role or verb to ADDITIONS in pr_cli/env/actions.py"
        )
    return tuple(sorted(moves, key=newest_addition))


_ANSWERS = [move for move in MOVES.values() if move.verb not in (*SWITCHES, "reveal")]
ACTIONS = numbered(_ANSWERS, ADDITIONS)
CODE_BY_ACTION: vec[i64] = vec[i64]([CODES[move] for move in ACTIONS])
_NUMBERS = {code: number for number, code in enumerate(CODE_BY_ACTION)}
ACTION_BY_CODE: vec[i64] = vec[i64]([_NUMBERS.get(code, NONE) for code in range(MOVE_LIMIT)])


def move_of(action: Any) -> Move:
    """Return the move that `action` stands for, or raise IllegalMove if there is none.

    NumPy's and PyTorch's integers are accepted too.
    """
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(ACTIONS):
        raise IllegalMove(
            f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {quoted(action)}"
        )
    return ACTIONS[number]
