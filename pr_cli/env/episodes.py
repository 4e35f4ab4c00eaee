"""What the environments share: the spaces, the series of games, the reward and the rendering."""

from typing import Any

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
    """A base class for environments that play one `game` at a `Table`.

    A table cannot be pickled, so a copy or a pickle holds only the game, and gets a new table.
    """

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
    """Return the position in the `options` of a reset, or None.

    Other options are ignored, as Gymnasium and PettingZoo both expect.
    """
    return (options or {}).get("position")


def checked_reset_seed(seed: Any) -> int:
    """Return `seed` as an int, or raise an error if it is no seed.

    It may be above a game's MAX_SEED, because Gymnasium's own seeds are.
    """
    return seed if isinstance(seed, int) and seed > MAX_SEED else checked_seed(seed)


def next_game(last: Game, rules: Rules, seed: int | None, options: dict[str, Any] | None) -> Game:
    """Return the game that follows `last`: a new one by `rules`, or the position in `options`.

    If `seed` is None, it is derived from the seed of `last`, so that one seed fixes a whole run.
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
    """Return the learner's seat in `game`.

    That is `fixed` if it is given. Otherwise it is the seat to decide if `options` has a position,
    and else one drawn from `rng`.
    """
    drawn = int(rng.integers(game.players))
    if fixed is not None:
        return fixed
    return drawn if _position_in(options) is None else game.seat


def check_has_a_turn(game: Game, seat: int) -> None:
    """Raise a ValueError if the opponents' first moves ended `game` before `seat` could decide."""
    if game.over:
        raise ValueError(f"from this position the game ends before seat {seat} has a decision")


def score_of(game: Game, seat: int) -> Any:
    """Return the score of `seat`, as a float if any seat's score is one.

    A vector environment's info array takes the type of its first value, and an int would cut off a
    later fraction.
    """
    scores = game.scores
    return float(scores[seat]) if float in map(type, scores) else scores[seat]


def reward_of(game: Game, seat: int) -> float:
    """Return the share of the win that `seat` has, so that the mean reward is the win rate."""
    winners = game.winners
    return 1 / len(winners) if seat in winners else 0.0


class _RenderModeError(ValueError, TypeError):
    """The error for an unknown render mode.

    It is a TypeError too, because Stable-Baselines3 asks every environment for "rgb_array", and
    tries again with no mode only after a TypeError.
    """


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise _RenderModeError(f"render_mode is 'ansi', 'human' or None, not {quoted(mode)}")
    return mode


def render(game: Game, names: list[str], seat: int, mode: str | None) -> str | None:
    """Return the board as `seat` sees it, or in the `mode` "human" print it and return None."""
    text = board(game_as_seen(game, seat), names)
    if mode == "human":
        print(text)
        return None
    return text
