"""The stretch of the game loop in which matches spend their time. It is compiled."""

from collections.abc import Callable
from typing import Any, Final

from pr_cli.core.state import GAME_OVER
from pr_cli.game import Game, play_legal, state_of, view_of
from pr_cli.logs.lines import move_line
from pr_cli.notation import CODES, MOVES
from pr_cli.view import View

_CODES: Final = CODES
_MOVES: Final[dict[int, Any]] = MOVES  # loosely typed, to spare a check of each move's class


def sprint(
    game: Game, deciders: list[Callable[[View], object]], log: Callable[[str], object] | None
) -> object:
    """Play on while each reply is one legal move, spelled as ours.

    Return the first reply that is anything else, unplayed, or None at the end of the game.
    """
    state = state_of(game)
    while state.step is not GAME_OVER:
        seat = state.seat
        reply = deciders[seat](view_of(game, seat))
        code = _CODES.get(reply) if isinstance(reply, str) else None
        if code is None or not state.is_legal(code):
            return reply
        if log is not None:
            log(move_line(state.round, seat, _MOVES[code]))
        play_legal(game, code)
    return None
