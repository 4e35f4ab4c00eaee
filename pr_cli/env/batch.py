"""Stepping the learner's games, one or many in a call. Compiled, and independent of Gymnasium."""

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
    """Let `bots`, given by seat, play until the game ends or a seat with no bot is to decide.

    `generators` is None, or a context manager that swaps in the bots' own global random generators.
    """
    game = table.game
    if generators is not None and not game.over and game.seat in bots:
        with generators:
            let_bots_play(table, bots, None)
    while not game.over and game.seat in bots:
        table.play(game.seat, bots[game.seat].choose(table.view(game.seat)))


class Episode:
    """One game of a batch, in which the learner plays every seat. Subclasses add opponents.

    `seat` is the seat that the learner sees the game from, and `cells` is its latest observation.
    """

    def __init__(self, game: Game, seat: i64) -> None:
        self.game = game
        self.seat = seat
        self.has_ended = False
        self.cells = vec[u8]()

    def go_on(self) -> None:
        """Play on to the learner's next decision or to the end, and update the observation."""
        self._let_others_play()
        state = live_state(self.game)
        if state.step is GAME_OVER:
            self.has_ended = True
        else:
            self.seat = state.seat
        self.cells = cells_of(state, self.seat, self.seat)

    def step(self, action: i64) -> None:
        """Play the learner's `action`, and go on to its next decision.

        An illegal action ends the episode, and leaves the game as it was.
        """
        state, move = live_state(self.game), _CODE_BY_ACTION[action]
        was_placing = state.step is mayor.STAFF
        if not play_if_legal(self.game, move):
            self.has_ended = True
        elif was_placing and state.step is mayor.STAFF and state.seat == self.seat:
            note_placement(
                self.cells, state.player, target_of(move)
            )  # a shortcut for half of all steps
        else:
            self.go_on()

    def add_to(self, rows: Rows) -> None:
        """Append this episode's observation, mask and seat to `rows`."""
        rows.add(self.cells, live_state(self.game), self.seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return _resumed, (type(self), self._arguments(), self.has_ended)

    def _arguments(self) -> tuple[Any, ...]:
        """Return the arguments of `__init__` with which a copy or a pickle is rebuilt."""
        return self.game, self.seat

    def _let_others_play(self) -> None:
        """Play the opponents' moves until the learner is to decide. This class has no opponents."""


def _resumed(kind: Any, arguments: tuple[Any, ...], has_ended: bool) -> Episode:
    """Rebuild an episode of the class `kind` from a copy or a pickle.

    Neither can hold the observation's cells or a table, so those are made anew.
    """
    episode: Episode = kind(*arguments)
    episode.has_ended = has_ended
    episode.cells = cells_of(live_state(episode.game), episode.seat, episode.seat)
    return episode


class AgainstGreedy(Episode):
    """An episode whose opponents are all `greedy`, which plays faster with no table or views."""

    def _let_others_play(self) -> None:
        state = live_state(self.game)
        while state.step is not GAME_OVER and state.seat != self.seat:
            play_if_legal(self.game, greedy_move(state))


class AgainstBots(Episode):
    """An episode whose opponents are any Python bots. A table gives them views with a history."""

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
    """Step each of `episodes` with its action in `numbers`.

    Return the new rows, and by index the episodes that this step ended. `restart(index)` must
    replace an ended episode in the list. It is called in the same step if `at_once`, and otherwise
    instead of that episode's next step.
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
    """Return the index of the first of `numbers` that is no action, or NONE.

    The numbers for episodes that have ended are not checked, since they are not played.
    """
    actions = vec[i64](numbers)
    for index in range(len(actions)):
        if not 0 <= actions[index] < len(_CODE_BY_ACTION) and not episodes[index].has_ended:
            return index
    return NONE


def gathered(episodes: list[Episode]) -> Rows:
    """Return the present rows of all `episodes`."""
    rows = Rows(len(episodes))
    for episode in episodes:
        episode.add_to(rows)
    return rows
