"""Analysing a game under a progress bar, for `analyze` and `report`."""

from collections.abc import Collection

from tqdm import tqdm

from pr_cli.coach.analysis import DEFAULT_PLAYOUTS, Analysis, analyze_game
from pr_cli.logs.games import LoggedGame


def analyzed(
    game: LoggedGame, seats: Collection[int] | None = None, playouts: int | None = None
) -> Analysis:
    """The bar goes to stderr, and only if that is a terminal."""
    with tqdm(total=len(game.moves), unit="move", leave=False, disable=None) as bar:
        return analyze_game(
            game, lambda done: bar.update(done - bar.n), seats, playouts or DEFAULT_PLAYOUTS
        )
