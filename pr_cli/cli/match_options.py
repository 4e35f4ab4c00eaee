"""The options that `match`, `tournament` and `balance` share."""

import click

from pr_cli.arena.executors.choosing import MAX_JOBS
from pr_cli.cli import options
from pr_cli.core.player_counts import SETUPS


def players_option(default: str) -> options.Decorator:
    kind = options.WholeNumber(min(SETUPS), max(SETUPS))
    return click.option("--players", type=kind, metavar="N", help=f"Seats at a table. {default}")


def shared_options(command: options.Command) -> options.Command:
    """Pass `expect`, and what `playing_options` does."""
    return options.together(
        command,
        click.option(
            "--expect",
            multiple=True,
            metavar="'NAME>=0.4'",
            help="Exit with 1 unless a bot's win rate meets this, or with 'NEW>OLD' is clearly "
            "above another's. May be repeated.",
        ),
        playing_options,
    )


def playing_options(command: options.Command) -> options.Command:
    """Pass `seed`, `output_format`, `jobs`, `cluster`, `position` and `rules`."""
    return options.together(
        command,
        options.seed_option(),
        options.format_option("table", "json", "csv"),
        click.option(
            "--jobs",
            type=options.WholeNumber(1, MAX_JOBS),
            metavar="N",
            help="Worker processes. By default one for each core.",
        ),
        click.option(
            "--cluster", metavar="ADDRESS", help="Play on the Dask cluster of this scheduler."
        ),
        options.position_option,
        options.rule_options,
    )
