"""Following a game from another process, on a copy that never holds its seed or its stack's order.

A `Feed` stands beside the real game. It gives an *opening*, which is the game as it is now, and
then the *news*: the moves that were chosen and the tiles that were turned up. A `Follower` plays
those on its copy, as a game on a real board is played, whose tiles are told. Compiled, since every
decision of an isolated bot passes through both.
"""

from __future__ import annotations

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.api.base_view import SharedState
from pr_cli.api.game import Game, View, game_as_seen, live_state, set_time_left
from pr_cli.api.notation import CODES
from pr_cli.api.position.writer import write_position
from pr_cli.api.seeds import BotRandom
from pr_cli.core import flow
from pr_cli.core.components import GOOD_NAMES, NONE
from pr_cli.core.recorder import Recorder
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import shuffle_into_stack
from pr_cli.core.visibility import EVERYONE

# The position with everyone's chips, the switches just made in a row, and the history so far.
Opening = tuple[dict[str, Any], int, list[int]]

_CODES: Final = CODES


class Feed:
    """What a follower of one game is sent."""

    def __init__(self, game: Game) -> None:
        """Begin at the present moment of `game`, which a table is recording."""
        recorder = live_state(game).observer
        assert isinstance(recorder, Recorder)
        self._inputs = recorder.inputs
        self._sent = len(recorder.inputs)
        seen = game_as_seen(game, EVERYONE)  # `sample()` needs the chips; a view hides them again
        position = write_position(seen, False)
        self.opening: Opening = position, seen.switches_in_a_row, recorder.history[:]

    def news(self) -> list[int]:
        """Return the moves and tiles since the last call."""
        news = self._inputs[self._sent :]
        self._sent = len(self._inputs)
        return news


class Follower:
    """One seat's copy of game after game."""

    def __init__(self) -> None:
        self._position: object = None
        self._first: State
        self._shared: SharedState
        self._random: BotRandom
        self._recorder: Recorder
        self._seat: i64 = NONE
        self._made_ahead: i64 = 0  # moves that the next news begin with, and that we have made

    def begin(self, opening: Opening, seat: i64, seed: int) -> None:
        """Take up the game at `opening` for `seat`, whose views get their chance from `seed`."""
        from pr_cli.api.position.reader import read_position

        position, switches_in_a_row, history = opening
        # Reading a position is slow, and most games of a match begin alike but for their tiles.
        rest = {key: value for key, value in position.items() if key not in ("face_up", "unseen")}
        if rest != self._position:
            self._first, self._position = read_position(position, 0, True)[0], rest
        state = self._first.copy()
        for good, name in enumerate(GOOD_NAMES):
            state.face_up[good] = position["face_up"].count(name)
        shuffle_into_stack(state, vec[i64]([position["unseen"][name] for name in GOOD_NAMES]))
        state.switches_in_a_row = switches_in_a_row
        state.tiles_are_told = False
        state.observer = self._recorder = Recorder(False)
        self._recorder.history = history
        self._shared = SharedState(state)
        self._random, self._seat, self._made_ahead = BotRandom(seed), seat, 0

    def follow(self, news: list[int]) -> None:
        """Play the moves and tiles in `news`."""
        for index in range(self._made_ahead, len(news)):
            self._make(news[index])
        self._made_ahead = 0

    def view(self, time_left: float | None) -> View:
        """Return the seat's view, for an answer that may take `time_left` seconds."""
        view = View(self._shared, self._seat, self._random, self._recorder.history)
        set_time_left(view, time_left)
        return view

    def play_ahead(self, reply: object) -> bool:
        """Play `reply` if it is one legal move, and return whether the seat then decides again."""
        code: i64 = _CODES.get(reply, NONE) if isinstance(reply, str) else NONE
        if code == NONE or not self._shared.state.is_legal(code):
            return False
        self._make(code)
        self._made_ahead += 1
        state = self._shared.state
        return state.seat == self._seat and state.step is not GAME_OVER and not state.step.is_chance

    def _make(self, code: i64) -> None:
        state = self._shared.state
        if self._shared.views > 0:  # The bot has kept a view, which has to keep its moment.
            self._shared.state = state.copy()
            self._shared = SharedState(state)
        # Only now are tiles told: the copies that a bot searches in turn them up by chance.
        state.tiles_are_told = True
        flow.make(state, code)
        state.tiles_are_told = False
