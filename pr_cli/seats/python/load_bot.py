"""`load_bot`: a Python bot for a user's own loop, which answers one plain move at a time."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from os import PathLike

from pr_cli.api.game import View, code_of, set_time_left, view_with_chips
from pr_cli.api.notation import CODES, MOVES, SWITCHES, IllegalMove, Move
from pr_cli.api.position.writer import player_of
from pr_cli.core import flow
from pr_cli.core.state import State
from pr_cli.seats.base import Choose
from pr_cli.seats.loading.spec import SHIPPED, SeatSpec, parse_seat, shipped
from pr_cli.seats.python.guest_code import GuestCode
from pr_cli.table.replies import read_reply
from pr_cli.table.shorthands import NOTHING_TO_KEEP, expand
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

# The shipped bots that search less when `view.time_left` is short.
_TIME_AWARE_BOTS = ("champion", "search")


def _decision_key(state: State) -> object:
    """Return a value by which to recognise the decision that `state` is at.

    It is not the whole position, but enough to tell whether a planned move is still due.
    """
    return state.round, state.taken_count, state.seat, state.step.name, player_of(state.player)


class LoadedBot:
    """A bot that answers with one plain move at a time. Load one for each seat and game.

    If the bot replies with several moves, or with a shorthand such as `auto` that stands for
    several, `choose` returns them one by one for as long as the game goes as they expect.
    """

    def __init__(self, choose: Choose) -> None:
        self._choose = choose
        self._plan: deque[tuple[object, Move]] = deque()  # the last reply's remaining moves

    def choose(self, view: View) -> Move:
        """Return a legal move or switch for `view`. Raise IllegalMove if the bot gives none."""
        if view.decision is None:
            raise ValueError(f"seat {view.seat} has nothing to decide in this view")
        if self._plan:
            key, move = self._plan.popleft()
            is_open = move in view.legal or (move.verb in SWITCHES and view.decision is not None)
            if is_open and key == _decision_key(view_with_chips(view)):
                return move
            self._plan.clear()
        # A `keep` that has nothing to keep expands to no move, and the bot is then asked once more.
        moves = self._ask(view) or self._ask(view)
        if not moves:
            raise IllegalMove(NOTHING_TO_KEEP)
        if len(moves) > 1:
            self._remember(view_with_chips(view), moves)
        return moves[0]

    def _ask(self, view: View) -> list[Move]:
        """Ask the bot about `view`, and return its reply as a list of plain moves."""
        reply = self._choose(view)
        if isinstance(reply, str) and reply in view.legal:
            return [MOVES[CODES[reply]]]
        return expand(view_with_chips(view), read_reply(reply).items)

    def _remember(self, trial: State, moves: list[Move]) -> None:
        """Plan all `moves` but the first, playing them on `trial` to learn each one's decision."""
        for made, following in pairwise(moves):
            flow.make(trial, code_of(made))
            self._plan.append((_decision_key(trial), following))


def _off_the_clock(choose: Choose, view: View) -> object:
    """Return `choose(view)`, with the view's `time_left` hidden during the call.

    That time belongs to the user's bot, which has loaded this one and decides how to spend it. So a
    loaded search makes all the playouts that it was asked for.
    """
    time_left = view.time_left
    set_time_left(view, None)
    try:
        return choose(view)
    finally:
        set_time_left(view, time_left)


def python_seat(spec: object, taker: str) -> SeatSpec:
    """Return the `SeatSpec` for the spelling `spec`, which has to be a Python bot.

    Otherwise raise InputError, whose message names `taker` as what needs such a bot. A shipped
    bot's name means that bot, even if a file has the same name.
    """
    seat = shipped(spec) if isinstance(spec, str) and spec in SHIPPED else parse_seat(spec)
    if seat.kind in ("human", "pipe", "cmd"):
        raise InputError(f"{taker} takes a Python bot, which {quoted(seat.spec)} is not")
    return seat


def load_bot(spec: str | PathLike[str] | Callable[..., object]) -> LoadedBot:
    """Load and return the Python bot `spec`, such as "greedy", "bot.py" or "search@playouts=50".

    Raise ValueError if it cannot be loaded. A shipped bot's name means that bot, even if a file has
    the same name.
    """
    seat = python_seat(spec, "load_bot")
    choose = GuestCode(seat).new_bot().choose
    return LoadedBot(partial(_off_the_clock, choose) if seat.target in _TIME_AWARE_BOTS else choose)
