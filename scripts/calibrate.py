"""Check the coach's chances: of the positions that it rates 70%, about 70% should be won.

The champion plays itself, and every seat's chance is noted at every role choice.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import click

from pr_cli import Rules
from pr_cli.ai.actions import carry_out
from pr_cli.api.rules import starting_state
from pr_cli.coach import advice
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.state import GAME_OVER, State
from pr_cli.util.tables import table


def forecasts(state: State, budget: advice.Budget) -> Iterator[tuple[float, float]]:
    """Play `state` to its end, and yield a pair for each seat at each role choice.

    The pair is the chance that the search gave the seat, and the share of the win that it got.
    """
    rated = []
    while state.step is not GAME_OVER:
        is_rated = state.step.decision == "role"
        tree = advice.search(state, budget, hasty=not is_rated)
        best = tree.ranking()[0]
        if is_rated:
            rated.append(advice.chances_after(tree, best))
        carry_out(state, tree.moves(best))
    for chances in rated:
        yield from zip(chances, advice.chances(state, budget), strict=True)


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=300, show_default=True)
@click.option(
    "--playouts", type=click.IntRange(1, advice.MAX_PLAYOUTS), default=200, show_default=True
)
@click.option(
    "--players", type=click.IntRange(min(SETUPS), max(SETUPS)), default=4, show_default=True
)
@click.option(
    "--first", type=click.IntRange(0), default=0, show_default=True, help="The first game's seed."
)
def main(games: int, playouts: int, players: int, first: int) -> None:
    tenths = defaultdict(list)
    for seed in range(first, first + games):
        for chance, share in forecasts(
            starting_state(players, seed, Rules()), advice.Budget(playouts)
        ):
            tenths[round(chance * 10)].append((chance, share, seed))
    rows = []
    for _, found in sorted(tenths.items()):
        chances, shares, seeds = zip(*found, strict=True)
        rows.append([f"{fmean(chances):.0%}", f"{fmean(shares):.0%}", len(found), len(set(seeds))])
    print(table(rows, ["rated", "won", "positions", "games"], "rrrr"))


if __name__ == "__main__":
    main()
