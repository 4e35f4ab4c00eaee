"""Analysing games under a progress bar, for `analyze` and `report`."""

from collections.abc import Collection, Sequence

from tqdm import tqdm

from pr_cli.coach.analysis import DEFAULT_PLAYOUTS, Analysis, analyze_game
from pr_cli.logs.games import LoggedGame


def analyzed(
    game: LoggedGame, seats: Collection[int] | None = None, playouts: int | None = None
) -> Analysis:
    return analyzed_in_turn([(game, seats)], playouts or DEFAULT_PLAYOUTS)[0]


def analyzed_in_turn(
    games: Sequence[tuple[LoggedGame, Collection[int] | None]], playouts: int
) -> list[Analysis]:
    """Each game comes with the seats to judge. The bar goes to stderr, if that is a terminal."""
    analyses = []
    moves, earlier = sum(len(game.moves) for game, _ in games), 0
    with tqdm(total=moves, unit="move", leave=False, disable=None) as bar:

        def advance(done: int) -> None:
            bar.update(earlier + done - bar.n)

        for game, seats in games:
            analyses.append(analyze_game(game, advance, seats, playouts))
            earlier += len(game.moves)
    return analyses
