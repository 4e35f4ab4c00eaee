"""The stretch of the game loop in which matches spend their time. It is compiled."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from pr_cli.api.game import Game, play_legal, state_of, view_of
from pr_cli.api.notation import CODES, MOVES
from pr_cli.api.view import View
from pr_cli.core.moves import MOVE_LIMIT
from pr_cli.core.state import GAME_OVER
from pr_cli.logs.lines import CACHED_MOVE_LINES, move_line

_CODES: Final = CODES
_LINES: Final[dict[int, str]] = {}


def _line(round: i64, seat: i64, code: i64) -> str:
    """The same lines come up game after game, and a number is the quickest key for them."""
    key: int = (round * 8 + seat) * MOVE_LIMIT + code
    line = _LINES.get(key)
    if line is None:
        if len(_LINES) == CACHED_MOVE_LINES:
            _LINES.clear()
        line = _LINES[key] = move_line(round, seat, MOVES[code])
    return line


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
            log(_line(state.round, seat, code))
        play_legal(game, code)
    return None
