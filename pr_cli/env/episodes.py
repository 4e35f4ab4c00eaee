"""What both environments share: the spaces, the series of games, the reward and the rendering."""

from typing import Any

import click
import numpy as np
from gymnasium import spaces

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.seeds import derived_seed
from pr_cli.env.actions import ACTIONS
from pr_cli.env.layout import HIGHEST, SIZE
from pr_cli.table.table import Table
from pr_cli.text.board import board
from pr_cli.util.spelling import quoted

RENDER_MODES = ["ansi", "human"]


def new_action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(ACTIONS))


def new_observation_space() -> spaces.Space[Any]:
    return spaces.Box(0, HIGHEST, (SIZE,), np.float32)


class HasTable:
    """An environment's table. A copy or a pickle has the game alone, and makes a new table."""

    _table: Table

    @property
    def game(self) -> Game:
        return self._table.game

    @game.setter
    def game(self, game: Game) -> None:
        self._table = Table(game, logged=False)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_table": None, "game": self.game}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.game = vars(self).pop("game")


def next_game(last: Game, seed: int | None) -> Game:
    """A game like the last. With no seed, the last one's decides it: one seed fixes a whole run."""
    seed = derived_seed("episode", last.seed) if seed is None else seed
    return Game(last.players, seed, last.rules)


def reward_of(game: Game, seat: int) -> float:
    """The seat's share of the win, so that the mean reward is the win rate that `match` reports."""
    winners = game.winners
    return 1 / len(winners) if seat in winners else 0.0


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode is 'ansi', 'human' or None, not {quoted(mode)}")
    return mode


def render(game: Game, names: list[str], seat: int, mode: str | None) -> str | None:
    """The table as the seat sees it: printed in the mode "human", and otherwise returned."""
    text = click.unstyle(board(game_as_seen(game, seat), names))
    if mode == "human":
        print(text)
        return None
    return text
