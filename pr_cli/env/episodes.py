"""What the environments share: the spaces, the series of games, the reward and the rendering."""

from typing import Any

import click
import numpy as np
from gymnasium import spaces

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.rules import Rules
from pr_cli.api.seeds import checked_seed, derived_seed
from pr_cli.core.rng import MAX_SEED
from pr_cli.env.actions import ACTIONS
from pr_cli.env.layout import HIGHEST, SIZE
from pr_cli.table.table import Table
from pr_cli.text.board.tables import board
from pr_cli.util.spelling import quoted

RENDER_MODES = ["ansi", "human"]
NO_GAME = "no game is under way: call reset()"


def new_action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(ACTIONS))


def new_observation_space() -> spaces.Space[Any]:
    return spaces.Box(0, HIGHEST, (SIZE,), np.float32)


class HasTable:
    """An environment's table. A copy or a pickle has the game alone, and makes a new table."""

    _table: Table
    _rules: Rules  # of the games that it deals; a position has its own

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


def _position_in(options: dict[str, Any] | None) -> object:
    """Other options are left to whoever they are meant for, as both libraries expect."""
    return (options or {}).get("position")


def checked_reset_seed(seed: Any) -> int:
    """Return `seed` as an int. It may be longer than a game's, as Gymnasium's own are."""
    return seed if isinstance(seed, int) and seed > MAX_SEED else checked_seed(seed)


def next_game(last: Game, rules: Rules, seed: int | None, options: dict[str, Any] | None) -> Game:
    """A new game, or the one at a position in the options.

    With no seed, the last game's decides it: one seed fixes a whole run.
    """
    if seed is None:
        seed = derived_seed("episode", last.seed)
    elif checked_reset_seed(seed) > MAX_SEED:
        seed = derived_seed("reset", seed)
    if (position := _position_in(options)) is None:
        return Game(last.players, seed, rules)
    game = Game.from_position(position, seed)
    if game.players != last.players:
        raise ValueError(f"the position has {game.players} players, and not {last.players}")
    if game.over:
        raise ValueError("the position is of a game that is over")
    return game


def learners_seat(
    game: Game, fixed: int | None, options: dict[str, Any] | None, rng: np.random.Generator
) -> int:
    """Unless it is fixed: a drawn one, or at a position the one that is to decide."""
    drawn = int(rng.integers(game.players))
    if fixed is not None:
        return fixed
    return drawn if _position_in(options) is None else game.seat


def check_has_a_turn(game: Game, seat: int) -> None:
    """Once the opponents have made their first moves."""
    if game.over:
        raise ValueError(f"from this position the game ends before seat {seat} has a decision")


def score_of(game: Game, seat: int) -> Any:
    """A float for all seats if for any, since a vector's info takes the type of its first value."""
    scores = game.scores
    return float(scores[seat]) if float in map(type, scores) else scores[seat]


def reward_of(game: Game, seat: int) -> float:
    """The seat's share of the win, so that the mean reward is the win rate that `match` reports."""
    winners = game.winners
    return 1 / len(winners) if seat in winners else 0.0


class _RenderModeError(ValueError, TypeError):
    """Stable-Baselines3 asks every environment for "rgb_array", and does without on a TypeError."""


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise _RenderModeError(f"render_mode is 'ansi', 'human' or None, not {quoted(mode)}")
    return mode


def render(game: Game, names: list[str], seat: int, mode: str | None) -> str | None:
    """The table as the seat sees it: printed in the mode "human", and otherwise returned."""
    text = click.unstyle(board(game_as_seen(game, seat), names))
    if mode == "human":
        print(text)
        return None
    return text
