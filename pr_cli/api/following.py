"""Keeping a copy of a game in step in another process, without giving away its seed or its stack.

A bot in a process of its own needs a view for every decision, and sending a position each time
would be slow. So a `Feed` in the game's process sends the *opening* once, which is the game as it
is then, and afterwards only the *news*: the moves that were chosen and the tiles that were turned
up. A `Follower` in the bot's process plays the news on its copy, which is told each tile and so
never needs the real order of the stack.

This module is compiled, since every decision of such a bot passes through both classes.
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

# The position with everyone's chips, the number of switches just made in a row, and the history.
Opening = tuple[dict[str, Any], int, list[int]]

_CODES: Final = CODES


class Feed:
    """The sender's side for one game: its `opening`, and then its `news`."""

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
    """The receiver's side: one seat's copy of a game. It is used again for game after game."""

    def __init__(self) -> None:
        self._position: object = None  # of the last opening, without its tiles
        self._first: State  # what that position was read into
        self._shared: SharedState
        self._random: BotRandom
        self._recorder: Recorder
        self._seat: i64 = NONE
        self._made_ahead: i64 = 0  # how many moves of the next news `play_ahead` has made

    def begin(self, opening: Opening, seat: i64, seed: int) -> None:
        """Start a new copy at `opening`, for `seat`. `seed` seeds the `rng` of its views."""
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
        """Play the moves and tiles in `news`, except those that `play_ahead` has already made."""
        for index in range(self._made_ahead, len(news)):
            self._make(news[index])
        self._made_ahead = 0

    def view(self, time_left: float | None) -> View:
        """Return the seat's view, for an answer that may take `time_left` seconds."""
        view = View(self._shared, self._seat, self._random, self._recorder.history)
        set_time_left(view, time_left)
        return view

    def play_ahead(self, reply: object) -> bool:
        """Play `reply` if it is one legal move, and return whether the seat then decides again.

        The bot can then answer several decisions in a row without waiting for news.
        """
        code: i64 = _CODES.get(reply, NONE) if isinstance(reply, str) else NONE
        if code == NONE or not self._shared.state.is_legal(code):
            return False
        self._make(code)
        self._made_ahead += 1
        state = self._shared.state
        return state.seat == self._seat and state.step is not GAME_OVER and not state.step.is_chance

    def _make(self, code: i64) -> None:
        state = self._shared.state
        if self._shared.views > 0:  # A view that the bot has kept must not change.
            self._shared.state = state.copy()
            self._shared = SharedState(state)
        # Tiles are told only during our own moves, so that a bot's copies draw theirs by chance.
        state.tiles_are_told = True
        flow.make(state, code)
        state.tiles_are_told = False
