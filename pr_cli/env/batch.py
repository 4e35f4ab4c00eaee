"""Stepping the learner's games, one or many in a call. Compiled, and with nothing of Gymnasium."""

from collections.abc import Callable
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from pr_cli.ai.greedy import greedy_move
from pr_cli.api.game import Game, live_state, play_if_legal
from pr_cli.core import mayor
from pr_cli.core.components import NONE
from pr_cli.core.moves import target_of
from pr_cli.core.state import GAME_OVER
from pr_cli.env.actions import CODE_BY_ACTION
from pr_cli.env.encoding import Rows, cells_of, note_placement
from pr_cli.table.table import Table

_CODE_BY_ACTION: Final = CODE_BY_ACTION


def let_bots_play(table: Table, bots: dict[int, Any], generators: Any) -> None:
    """Until the end, or the turn of a seat with no bot. They draw on `generators` if given."""
    game = table.game
    if generators is not None and not game.over and game.seat in bots:
        with generators:
            let_bots_play(table, bots, None)
    while not game.over and game.seat in bots:
        table.play(game.seat, bots[game.seat].choose(table.view(game.seat)))


class Episode:
    """One game, and the seat from which the learner sees it. Here the learner plays every seat."""

    def __init__(self, game: Game, seat: i64) -> None:
        self.game = game
        self.seat = seat
        self.has_ended = False
        self.cells = vec[u8]()

    def go_on(self) -> None:
        """To the learner's next decision, or to the end."""
        self._let_others_play()
        state = live_state(self.game)
        if state.step is GAME_OVER:
            self.has_ended = True
        else:
            self.seat = state.seat
        self.cells = cells_of(state, self.seat, self.seat)

    def step(self, action: i64) -> None:
        """An illegal action ends the episode, and leaves the game as it was."""
        state, move = live_state(self.game), _CODE_BY_ACTION[action]
        was_placing = state.step is mayor.STAFF
        if not play_if_legal(self.game, move):
            self.has_ended = True
        elif was_placing and state.step is mayor.STAFF and state.seat == self.seat:
            note_placement(self.cells, state.player, target_of(move))  # half of all steps
        else:
            self.go_on()

    def add_to(self, rows: Rows) -> None:
        rows.add(self.cells, live_state(self.game), self.seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return _resumed, (type(self), self._arguments(), self.has_ended)

    def _arguments(self) -> tuple[Any, ...]:
        return self.game, self.seat

    def _let_others_play(self) -> None:
        """There are none."""


def _resumed(kind: Any, arguments: tuple[Any, ...], has_ended: bool) -> Episode:
    """From a copy or a pickle, which can hold neither the cells nor a table."""
    episode: Episode = kind(*arguments)
    episode.has_ended = has_ended
    episode.cells = cells_of(live_state(episode.game), episode.seat, episode.seat)
    return episode


class AgainstGreedy(Episode):
    """It needs no views, and so no table to keep a history."""

    def _let_others_play(self) -> None:
        state = live_state(self.game)
        while state.step is not GAME_OVER and state.seat != self.seat:
            play_if_legal(self.game, greedy_move(state))


class AgainstBots(Episode):
    def __init__(self, game: Game, seat: i64, bots: dict[int, Any], generators: Any) -> None:
        super().__init__(game, seat)
        self._table = Table(game, logged=False)
        self._bots = bots
        self._generators = generators

    def _arguments(self) -> tuple[Any, ...]:
        return self.game, self.seat, self._bots, self._generators

    def _let_others_play(self) -> None:
        let_bots_play(self._table, self._bots, self._generators)


def step_all(
    episodes: list[Episode], numbers: Any, restart: Callable[[int], None], at_once: bool
) -> tuple[Rows, dict[int, Episode]]:
    """The rows after a step of each, and by index the episodes that it has ended.

    `restart` replaces one that has ended: at once, or else in place of its next step.
    """
    actions, rows = vec[i64](numbers), Rows(len(episodes))
    ended: dict[int, Episode] = {}
    for index in range(len(actions)):
        episode = episodes[index]
        is_due = episode.has_ended
        if not is_due:
            episode.step(actions[index])
            if episode.has_ended:
                ended[index], is_due = episode, at_once
        if is_due:
            restart(index)
        episodes[index].add_to(rows)  # now, while its game is in the processor's cache
    return rows, ended


def first_unknown(episodes: list[Episode], numbers: Any) -> i64:
    """The index of a number that stands for no action, or NONE. An ended episode takes any."""
    actions = vec[i64](numbers)
    for index in range(len(actions)):
        if not 0 <= actions[index] < len(_CODE_BY_ACTION) and not episodes[index].has_ended:
            return index
    return NONE


def gathered(episodes: list[Episode]) -> Rows:
    rows = Rows(len(episodes))
    for episode in episodes:
        episode.add_to(rows)
    return rows
