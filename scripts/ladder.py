"""Measure the ladder of levels: each should win 55% to 70% against two of the one below.

LEVELS are the levels to measure, by default all. The lowest plays two `greedy`, and should win less
than its fair third. To refit the levels, change their figures in pr_cli/coach/levels.py and measure
again, from the top down. Then confirm the result with a --seed that the fitting did not use.
"""

import click

from pr_cli import run_match
from pr_cli.coach.levels import LADDER
from pr_cli.util.tables import table

RIVALS = dict(zip(LADDER, ("greedy", *LADDER), strict=False))


def measured(level: str, games: int, seed: int, jobs: int | None) -> list[object]:
    """Return the row of `level`, from a match of `games` games with `seed` on `jobs` cores."""
    match = run_match([level, *[RIVALS[level]] * 2], games=games, seed=seed, jobs=jobs)
    own, rival = sorted(match["standings"], key=lambda row: row["name"] != level)
    interval = f"{own['win_low'] * 100:.0f}-{own['win_high']:.0%}"
    lead = own["mean_score"] - rival["mean_score"]
    return [
        level,
        rival["name"],
        match["games"],
        f"{own['win_rate']:.0%}",
        interval,
        f"{lead:+.1f}",
    ]


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.Choice(LADDER), metavar="[LEVELS]...")
@click.option("--games", type=click.IntRange(1), default=900, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="By default, one for each core.")
def main(levels: tuple[str, ...], games: int, seed: int, jobs: int | None) -> None:
    rows = [measured(level, games, seed, jobs) for level in levels or LADDER]
    print(table(rows, ["level", "against two", "games", "wins", "95% interval", "lead"], "ll"))


if __name__ == "__main__":
    main()
