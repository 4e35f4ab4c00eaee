"""A state's legal moves and switches as `Move`s, for `Game`, `View` and the menus."""

from typing import Any, Final

from pr_cli.api.notation import MOVES, Move
from pr_cli.core.bits import ids_in
from pr_cli.core.flow import switchable
from pr_cli.core.moves import MOVE_LIMIT, OFF, ON
from pr_cli.core.state import State

# Typed loosely, since compiled code would otherwise check the class of each move that it lists.
_MOVE_BY_CODE: Final[list[Any]] = [MOVES.get(code) for code in range(MOVE_LIMIT)]


def legal_moves(state: State) -> list[Move]:
    moves: list[Any] = [None] * state.legal_count
    for index in range(state.legal_count):
        moves[index] = _MOVE_BY_CODE[state.legal_move(index)]
    return moves


def legal_switches(state: State) -> list[Move]:
    """Return the moves with which the deciding seat in `state` can turn a building off or on.

    `off mayor` and `on mayor` are left out, since bots rely on each switch having a `building`.
    """
    codes = [verb + place for verb in (OFF, ON) for place in ids_in(switchable(state, verb))]
    return [MOVES[code] for code in codes]
