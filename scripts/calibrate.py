"""Check the coach's chances: of the positions that it rates 70%, about 70% should be won.

The champion plays itself, and every seat's chance is noted at every role choice.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import click

from pr_cli import Game
from pr_cli.ai.node import play_all
from pr_cli.api.game import state_of
from pr_cli.coach import advice
from pr_cli.util.tables import table


def forecasts(game: Game, budget: advice.Budget) -> Iterator[tuple[float, float]]:
    """Each chance that was given, with the share of the win that its seat got in the end."""
    state, rated = state_of(game), []
    while not game.over:
        is_rated = game.decision == "role"
        tree = advice.search(state, budget, hasty=not is_rated)
        best = tree.ranking()[0]
        if is_rated:
            rated.append(advice.chances_after(tree, best))
        play_all(state, tree.root.moves(best))
    for chances in rated:
        for seat, chance in enumerate(chances):
            yield chance, (seat in game.winners) / len(game.winners)


@click.command(help=__doc__)
@click.option("--games", default=300, show_default=True)
@click.option("--playouts", default=200, show_default=True)
@click.option("--players", default=4, show_default=True)
@click.option("--first", default=0, show_default=True, help="The first game's seed.")
def main(games: int, playouts: int, players: int, first: int) -> None:
    tenths = defaultdict(list)
    for seed in range(first, first + games):
        for chance, share in forecasts(Game(players, seed), advice.Budget(playouts)):
            tenths[round(chance * 10)].append((chance, share, seed))
    rows = []
    for _, found in sorted(tenths.items()):
        chances, shares, seeds = zip(*found, strict=True)
        rows.append([f"{fmean(chances):.0%}", f"{fmean(shares):.0%}", len(found), len(set(seeds))])
    print(table(rows, ["rated", "won", "positions", "games"], "rrrr"))


if __name__ == "__main__":
    main()
