"""The options that `match`, `tournament` and `balance` share."""

import click

from pr_cli.arena.executors.choosing import MAX_JOBS
from pr_cli.cli import options
from pr_cli.core.player_counts import SETUPS


def players_option(default: str) -> options.Decorator:
    """Return the `--players` option. `default` is the sentence on its default, for the help."""
    kind = options.WholeNumber(min(SETUPS), max(SETUPS))
    return click.option(
        "--players", type=kind, metavar="N", help=f"The number of players in each game. {default}"
    )


def shared_options(command: options.Command) -> options.Command:
    """Add `--expect`, passed as `expect`, and all the `playing_options` to `command`."""
    return options.together(
        command,
        click.option(
            "--expect",
            multiple=True,
            metavar="'NAME>=0.4'",
            help="Exit with code 1 unless the bot NAME meets this win rate. 'NEW>OLD' asks that "
            "the bot NEW clearly wins more than OLD. May be repeated.",
        ),
        playing_options,
    )


def playing_options_with(*formats: str) -> options.Decorator:
    """Return the options that say how and where a command's games are played.

    The command receives `seed`, `output_format`, `jobs`, `cluster`, `position` and `rules`.
    `formats` are the choices for `--format`.
    """
    return lambda command: options.together(
        command,
        options.seed_option(),
        options.format_option(*formats),
        click.option(
            "--jobs",
            type=options.WholeNumber(1, MAX_JOBS),
            metavar="N",
            help="How many games to play at once; one for each core by default.",
        ),
        click.option(
            "--cluster",
            metavar="ADDRESS",
            help="Play on a Dask cluster, whose scheduler has this address, such as "
            "tcp://127.0.0.1:8786.",
        ),
        options.position_option,
        options.rule_options,
    )


playing_options = playing_options_with("table", "json", "csv")

# The command receives `against`, which is empty for the default field.
against_option: options.Decorator = click.option(
    "--against",
    multiple=True,
    metavar="SEAT",
    help="The bot that fills the other seats: greedy by default. Repeat it for a mix of bots.",
)
