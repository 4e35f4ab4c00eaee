"""`pr-cli tune`: searching a bot's parameters."""

from collections.abc import Mapping
from typing import Any

import click

from pr_cli.api.rules import Rules
from pr_cli.arena.tuning.plan import GAMES, plan_tuning
from pr_cli.arena.tuning.ranges import parse_ranges
from pr_cli.cli import match_options, options, resuming
from pr_cli.seats.conditions import Conditions


@click.command(
    "tune",
    cls=resuming.ResumableCommand,
    epilog=options.examples(
        "tune my_bot.py coin=0.3..3 floor=0..12 style=ship,build",
        "tune my_bot.py@depth=2 coin=0.3..3 --against medium --log tune.jsonl.gz",
    ),
)
@click.argument("bot")
@click.argument("ranges", nargs=-1, metavar="NAME=VALUES...")
@match_options.against_option
@click.option(
    "--games",
    type=options.WholeNumber(min=1),
    metavar="N",
    help=f"The most games to play, for the search and the check together: {GAMES:,} by default.",
)
@match_options.players_option("By default 4.")
@resuming.log_options
@match_options.playing_options_with("table", "json")
@options.bot_options
def command(
    *,
    bot: str,
    ranges: tuple[str, ...],
    against: tuple[str, ...],
    games: int | None,
    players: int | None,
    seed: int | None,
    log: str | None,
    resume: bool,
    output_format: str,
    jobs: int | None,
    cluster: str | None,
    position: Mapping[str, Any] | None,
    rules: Rules,
    conditions: Conditions,
) -> None:
    """Search a bot's parameters for the setting that plays best.

    BOT is a Python bot, and each NAME one of its parameters. VALUES is a range of numbers such as
    0.3..3, a range of whole numbers such as 0..12, or a list of choices such as ship,build.
    Parameters after the bot's @ stay fixed.

    The last fifth of the games checks the best setting against the bot's defaults, on deals that
    the search has not seen. The last line printed is that setting, spelled as a seat.
    """
    with options.needs_extra("tune", "tune", "cmaes", "numpy"):
        from pr_cli.terminal.bots.tune import run

    plan = plan_tuning(
        bot,
        parse_ranges(ranges),
        against,
        conditions,
        games=games,
        players=players,
        seed=seed,
        rules=rules,
        position=position,
        log=log,
        resume=resume,
    )
    run(plan, conditions, resuming.request(log, resume, jobs, cluster, output_format, seed))
